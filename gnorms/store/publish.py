"""Publishing a run's results all at once, by swapping a symbolic link."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gnorms.errors import InputError
from gnorms.files import flush_to_disk, read_json
from gnorms.store.study import StudyFolder


def check_out_is_ours(folder: StudyFolder) -> None:
    out = folder.out
    if out.is_symlink():
        ours = ".gnorms" in out.readlink().parts
    else:
        ours = not out.exists() or (out / "results.json").exists() or _is_empty_folder(out)
    if not ours:
        raise InputError(f"{out} is where results go, but gnorms did not make it. Move it away.")


def require_ours(folder: Path, mark: str) -> None:
    """Before writing in a folder of the study, which is ours if it holds the file `mark`."""
    if folder.exists() and not (folder / mark).exists() and not _is_empty_folder(folder):
        raise InputError(f"gnorms writes to {folder}, but did not make it. Move it away.")


def _is_empty_folder(path: Path) -> bool:
    return path.is_dir() and not any(path.iterdir())


def is_current(folder: StudyFolder, key: str) -> bool:
    """Whether `out/` holds the results of the run with this key."""
    results = folder.out / "results.json"
    whole = results.exists() and (folder.out / "report.html").exists() and folder.out.is_symlink()
    return whole and read_json(results).get("run") == key


def published(folder: StudyFolder) -> Path:
    """The edition behind `out/`, which also holds what is not for sharing."""
    return folder.out.resolve().parent


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def link_files(source: Path, folder: Path) -> None:
    """Give an edition its own hold on files that a later run may replace."""
    shutil.copytree(source, folder, copy_function=os.link)


@contextmanager
def new_edition(folder: StudyFolder) -> Iterator[Path]:
    """Yield a folder whose `out` subfolder becomes the study's `out/` if the block ends well."""
    editions = folder.store / "editions"
    edition = editions / secrets.token_hex(8)
    (edition / "out").mkdir(parents=True)
    try:
        yield edition
        for file in filter(Path.is_file, edition.rglob("*")):
            flush_to_disk(file)
    except BaseException:
        shutil.rmtree(edition)
        raise
    if folder.out.is_dir() and not folder.out.is_symlink():
        # Copying or zipping a study turns the link into a real folder.
        folder.out.rename(folder.store / f"out-before-{edition.name}")
    link = editions / f"{edition.name}.link"
    link.symlink_to((edition / "out").relative_to(folder.root))
    link.replace(folder.out)
    for old in editions.iterdir():
        if old != edition:
            remove(old)
