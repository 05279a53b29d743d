"""The platforms whose exports need no mapping."""

from collections.abc import Sequence

from gnorms.ingest.platforms import others, twitter, youtube
from gnorms.ingest.platforms.platform import Platform, Record

_PLATFORMS = (*others.PLATFORMS, *twitter.PLATFORMS, *youtube.PLATFORMS)


def platform_of(record: Record) -> Platform | None:
    for platform in _PLATFORMS:
        if platform.knows(record):
            return platform
    return None


def flat_platform(header: Sequence[str]) -> Platform | None:
    record = dict.fromkeys(header)
    return next((one for one in _PLATFORMS if one.flat and one.knows(record)), None)
