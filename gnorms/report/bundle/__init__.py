"""A replication package: aggregates, and a script that needs no gnorms."""

import json
import zipfile
from pathlib import Path

from gnorms.errors import InputError
from gnorms.files import replacing
from gnorms.report.anonymous import without_paths
from gnorms.report.rendering import render
from gnorms.results import Results
from gnorms.store.frames import read_frames

_MARK = b"gnorms bundle"


def write_bundle(results: Results, to: Path) -> None:
    if to.exists() and not _is_bundle(to):
        raise InputError(f"{to} exists, and is not a bundle. Name another file with --to.")
    # Results that an earlier release published still hold their paths.
    content = results.content | {
        "settings": without_paths(results.content["settings"]),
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
