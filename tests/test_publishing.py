"""`out/` changes all at once, on any file system, and what a user saves there stays."""

import errno
import os
import shutil
from pathlib import Path

import pytest

import gnorms
from gnorms.store import publish
from gnorms.store.study import StudyFolder
from tests.corpora import RAW_ID, SETTINGS, copy_study, write_study


@pytest.fixture
def without_links(monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EPERM, os.strerror(errno.EPERM))

    monkeypatch.setattr(os, "symlink", refuse)
    monkeypatch.setattr(os, "link", refuse)


def publish_text(folder, text):
    with publish.new_edition(folder) as edition:
        (edition / "out" / "report.html").write_text(text)


def contents(out):
    return {file.name: file.read_text() for file in out.rglob("[!.]*") if file.is_file()}


@pytest.mark.parametrize("links", [True, False])
def test_saved_and_edited_files_outlive_every_edition(tmp_path, request, links):
    if not links:
        request.getfixturevalue("without_links")
    folder = StudyFolder.at(write_study(tmp_path, None))
    publish_text(folder, "first")
    (folder.out / "notes").mkdir()
    (folder.out / "notes" / "draft.txt").write_text("mine")
    (folder.out / "report.html").write_text("first, with my remarks")
    for text in ("second", "third"):
        publish_text(folder, text)
    own = {"draft.txt": "mine", "report (yours 1).html": "first, with my remarks"}
    assert contents(folder.out) == own | {"report.html": "third"}
    publish.withdraw(folder)
    assert contents(folder.out) == own


def test_a_kill_between_the_two_renames(tmp_path, without_links, monkeypatch):
    folder = StudyFolder.at(write_study(tmp_path, None))
    publish_text(folder, "first")
    with monkeypatch.context() as patch:
        patch.setattr(StudyFolder, "finish_publishing", lambda self: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            publish_text(folder, "second")
    assert contents(StudyFolder.at(tmp_path).out) == {"report.html": "second"}


def test_an_unpacked_study_is_private_again_and_runs_without_links(
    quick_study, tmp_path, without_links
):
    study = Path(shutil.copytree(quick_study, tmp_path / "unpacked"))
    secrets = [study / ".gnorms", study / ".gnorms" / "key", study / "private"]
    for path in secrets:
        path.chmod(0o755)
    assert len(gnorms.load(study).score(["she sings"])) == 1
    assert [path.stat().st_mode & 0o077 for path in secrets] == [0, 0, 0]
    (study / "out" / "tables" / "mine.csv").write_text("mine")
    assert gnorms.run(write_study(study, None, SETTINGS + "seed = 3")).content["seed"] == 3
    assert len(gnorms.load(study).score(["she sings"])) == 1
    assert (study / "out" / "tables" / "mine.csv").read_text() == "mine"


def test_erasure_and_tidying_spare_the_users_files(quick_study, tmp_path):
    from gnorms.ingest.parts import sweep

    study = copy_study(quick_study, tmp_path)
    own = [study / name for name in ("out/a.txt", "private/table_2.xlsx", "private/rejected/a.txt")]
    for file in own:
        file.write_text("mine")
    sweep(StudyFolder.at(study))
    gnorms.erase(study, RAW_ID)
    assert all(map(Path.exists, own))
    assert contents(study / "out") == {"a.txt": "mine"}
