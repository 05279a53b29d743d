"""Which of a file's columns holds which field."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gnorms.errors import InputError
from gnorms.settings import Settings

# Most specific first.
_OBVIOUS = {
    "text": "extended_tweet.full_text full_text text content body message tweet tweet_text "
    "post_text rawcontent comment post",
    "time": "created_at created_utc timestamp datetime date_time posted_at published_at "
    "publish_date tweet_time created time date",
    "author": "author_id user_id user.id_str user.id author.id account_id author user "
    "username screen_name handle account speaker",
    "id": "id_str id tweet_id post_id status_id",
    "repost": "repost is_repost is_retweet retweet retweeted_status.id_str retweeted_status.id "
    "referenced_tweets.retweeted.id",
    "language": "language lang tweet_language",
    "label": "label",
    "topic": "topic",
    "control": "control",
    "score": "score probability",
}
_OTHER_REMEDIES = {"stratum": "Correct `by`.", "cohort": "Correct `comparison.column`."}


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).lower())


@dataclass(frozen=True)
class Wanted:
    """The fields to read from a file."""

    named: Mapping[str, str | None]  # each field, with the column that the user named for it
    required: tuple[str, ...]
    remedy: str  # for a missing column; {field} is filled in

    @classmethod
    def for_posts(cls, settings: Settings) -> "Wanted":
        remedy = 'Name the right one under [input]: columns = {{ {field} = "..." }}.'
        named = settings.input.columns.model_dump() | {
            "stratum": settings.by,
            "cohort": settings.comparison and settings.comparison.column,
        }
        return cls(named, ("text", "time"), remedy)

    @property
    def fields(self) -> list[str]:
        return [*self.named, "date"]

    def match(self, names: Sequence[str]) -> dict[str, int]:
        """Each field's position among `names`, for the fields that are there."""
        plain = [_plain(name) for name in names]
        found: dict[str, int] = {}
        for field, named in self.named.items():
            if named in names:
                found[field] = names.index(named)
                continue
            candidates = map(_plain, [named] if named else _OBVIOUS.get(field, "").split())
            position = next((plain.index(name) for name in candidates if name in plain), None)
            if position is not None:
                found[field] = position
        # Some exports give the date and the time of day in a column each.
        if "time" in found and plain[found["time"]] == "time" and "date" in plain:
            found["date"] = plain.index("date")
        return found

    def missing(self, names: Sequence[str]) -> list[str]:
        found = self.match(names)
        needed = [field for field, named in self.named.items() if named or field in self.required]
        return [field for field in needed if field not in found]

    def require(self, path: Path, names: Sequence[str]) -> dict[str, int]:
        for field in self.missing(names):
            named = self.named[field]
            problem = f"no column `{named}`" if named else f"no obvious {field} column"
            shown = ", ".join(name[:40] for name in names[:30]) or "none"
            remedy = _OTHER_REMEDIES.get(field) or self.remedy.format(field=field)
            raise InputError(f"{path} has {problem}. Its columns are: {shown}. {remedy}")
        return self.match(names)
