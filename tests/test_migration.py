"""Studies that format 1 stored. `stored/write_format_1.py` says how they were made."""

import itertools
import json
import os
import shutil
import tarfile
from pathlib import Path

import pandas as pd
import pytest

import gnorms
from gnorms.ingest import manifest
from gnorms.migration import open_study


def unpack(folder, kind):
    with tarfile.open(Path(__file__).parent / "stored" / "format_1.tar.xz") as archive:
        archive.extractall(folder, filter="tar")
    return folder / kind


def assert_scores_as_before(study):
    before = json.loads(study.with_name(f"{study.name}-scores.json").read_text())
    scores = gnorms.load(study).score(list(before))["score"]
    assert list(scores) == pytest.approx(list(before.values()), abs=1e-12)


@pytest.mark.parametrize("kind", ["norms", "bias"])
@pytest.mark.parametrize("copied", [False, True])
def test_its_model_still_scores(tmp_path, kind, copied):
    study = unpack(tmp_path, kind)
    if copied:  # as zipping does, which turns the link into a folder
        shutil.copytree(study / "out", study / "real")
        (study / "out").unlink()
        (study / "real").rename(study / "out")
    assert_scores_as_before(study)
    assert gnorms.bundle(study).exists()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["norms", "bias"])
def test_a_kill_at_any_step_loses_nothing(tmp_path, kind, monkeypatch):
    for step in itertools.count():
        study, steps = unpack(tmp_path / str(step), kind), itertools.count()

        def dying(real, steps=steps, step=step):
            def call(*arguments, **options):
                if next(steps) >= step:
                    raise KeyboardInterrupt
                return real(*arguments, **options)

            return call

        with monkeypatch.context() as patch:
            for name in ("replace", "rename", "link", "rmdir"):
                patch.setattr(os, name, dying(getattr(os, name)))
            try:
                open_study(study)
                break
            except KeyboardInterrupt:
                pass
        assert_scores_as_before(study)
        assert len(manifest.current_sources(open_study(study))) == (2 if kind == "norms" else 3)
    assert step > 8


@pytest.mark.parametrize("kind", ["norms", "bias"])
def test_it_runs_whole_without_its_lost_file_or_its_erased_author(server, tmp_path, kind):
    study = unpack(tmp_path, kind)
    before = json.loads((study / "out" / "results.json").read_text())
    (study / "out" / "tables" / "mine.csv").write_text("mine")
    results = gnorms.run(study)
    assert {key: results.counts[key] for key in before["counts"]} == before["counts"]
    assert [file.name for file in (study / "out").rglob("*(yours*")] == []
    assert (study / "out" / "tables" / "mine.csv").read_text() == "mine"
    same = "robust.gap" if kind == "bias" else "paper.baseline"
    estimates = pd.DataFrame(before["estimates"]).set_index("id")["estimate"]
    # The bias verdict's model has since stopped reading the masks for people.
    tolerance = 0.01 if kind == "bias" else 1e-6
    assert results[same].estimate == pytest.approx(estimates[same], abs=tolerance)
    if kind == "bias":
        assert results.content["design"]["traits_held"] == ["op_category"]
    else:
        groups = (
            {row["value"]: row["posts"] for row in one["by"]} for one in (before, results.content)
        )
        assert next(groups) == next(groups) != {}
        settings = study / "study.toml"
        settings.write_text(settings.read_text().replace("forum", "desk"))
        with pytest.raises(gnorms.InputError, match=r"early\.csv has gone, and its column `desk`"):
            gnorms.run(study)
