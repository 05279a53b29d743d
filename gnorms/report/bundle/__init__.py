"""A replication package: aggregates, and a script that needs no gnorms."""

import json
import zipfile
from pathlib import Path
from typing import Any

from gnorms.errors import InputError
from gnorms.files import replacing
from gnorms.report.rendering import render
from gnorms.results import Results
from gnorms.store.frames import read_frames

# A path can hold a user name, and a file is often named after an account.
_PATH_SETTINGS = {
    "paths",
    "posts",
    "replies",
    "addressees",
    "names",
    "surnames",
    "lexicons",
    "path",
}
_MARK = b"gnorms bundle"


def write_bundle(results: Results, to: Path) -> None:
    if to.exists() and not _is_bundle(to):
        raise InputError(f"{to} exists, and is not a bundle. Name another file with --to.")
    content = results.content | {
        "settings": _without_paths(results.content["settings"]),
        "inputs": [{"sha256": one["sha256"]} for one in results.content["inputs"]],
        "notices": [],
    }
    frames = read_frames(results.out / "data")
    with replacing(to) as path, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.comment = _MARK
        bundle.writestr("README.txt", render("bundle.txt", results=content, tables=sorted(frames)))
        bundle.writestr("results.json", json.dumps(content, indent=1, ensure_ascii=False))
        bundle.write(Path(__file__).with_name(f"reproduce_{content['study']}.py"), "reproduce.py")
        for name, frame in frames.items():
            bundle.writestr(
                f"data/{name}.csv", frame.drop(columns="title", errors="ignore").to_csv(index=False)
            )


def _is_bundle(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as existing:
        return existing.comment == _MARK


def _without_paths(settings: Any) -> Any:
    if isinstance(settings, list):
        return [*map(_without_paths, settings)]
    if not isinstance(settings, dict):
        return settings
    kept = {
        key: _without_paths(value) for key, value in settings.items() if key not in _PATH_SETTINGS
    }
    if isinstance(language := kept.get("language"), str):
        kept["language"] = Path(language).name
    return kept
