"""Each suite passes a real stage's output, and rejects that output once it is damaged."""

import json
import shutil

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from gnorms import sql
from gnorms.norms.examples import Examples
from gnorms.norms.shelf import Shelf
from gnorms.norms.vectors import WordVectors
from gnorms.quality import profiles
from gnorms.quality.norms import profile_classifiers, profile_vectors
from gnorms.quality.suites import run_suite, suite_files
from gnorms.results import Results


def failures(stage, profile):
    return " | ".join(
        check.description for check in run_suite("norms", stage, profile) if not check.passed
    )


def test_every_stage_ran_its_suite(quick_study):
    markers = list(quick_study.glob(".gnorms/stages/*/done.json"))
    assert {m.parent.name for m in markers} == set(suite_files("norms"))
    assert all(json.loads(marker.read_text())["checks"] for marker in markers)


def replace_view(name, query):
    return f"create table copied as {query}; drop view {name}; alter table copied rename to {name}"


@pytest.mark.parametrize(
    ("stage", "damage", "message"),
    [
        ("ingest", "update raw_parts set records = records + 1", "stored or rejected"),
        (
            "ingest",
            replace_view("raw_posts", "select * replace (null::date as day) from raw_posts"),
            "has a time",
        ),
        (
            "ingest",
            replace_view("raw_posts", "select * replace (1 as place) from raw_posts"),
            "stored twice",
        ),
        ("clean", "delete from stg_posts where place = 5", "exactly those"),
        ("clean", "update stg_posts set tokens = 'a  b' where place = 5", "token is empty"),
        ("sample", "delete from norms_flow where outcome = 'repost'", "Records read"),
        ("sample", "update norms_sample set masked = '___ she' where text_id = 1", "must guess"),
        ("sample", "update norms_sample set masked = '___ mum' where text_id = 1", "unmasked"),
        ("sample", "update norms_sample set masked = 'ran' where text_id = 1", "has a blank"),
        ("sample", "update norms_sample set text_id = 2 where text_id = 1", "id of its own"),
        ("sample", "update norms_sample set fold = fold + 1 where text_id = 1", "both years"),
        ("sample", "update norms_candidates set drop_reason = null", "sample twice"),
        ("scores", replace_view("raw_scores", "from raw_scores where text_id != 1"), "has a score"),
        (
            "scores",
            replace_view("raw_scores", "from raw_scores union all from raw_scores"),
            "scored twice",
        ),
        (
            "scores",
            replace_view("raw_scores", "select * replace ('nan'::double as score) from raw_scores"),
            "between 0",
        ),
        ("scores", "update norms_sample set paper_split = 'train'", "trained on"),
        (
            "daily",
            "update norms_periods set n_he = n_he + 1 where grain = 'all'",
            "every kept post",
        ),
        ("daily", "delete from norms_periods where grain = 'day' and position = 3", "add up"),
        ("daily", "update norms_periods set auc = 1.2", "AUC lies"),
        ("daily", "update norms_panel set follow_norms = n + 1", "correct guesses"),
    ],
)
def test_damage_in_the_warehouse(quick_study, tmp_path, stage, damage, message):
    with sql.connect(
        shutil.copy(quick_study / ".gnorms" / "warehouse.duckdb", tmp_path)
    ) as warehouse:
        warehouse.execute(damage)
        name = stage if stage in ("ingest", "clean") else f"norms_{stage}"
        assert message in failures(stage, warehouse.sql(sql.macro(f"profile_{name}")).df())


@pytest.mark.parametrize(
    ("words", "table", "message"),
    [
        (["a"], [[np.nan, 0]], "finite"),
        (["a"], [[3, 4]], "length 1"),
        (["a", "a"], np.eye(2), "one word"),
    ],
)
def test_damaged_vectors(words, table, message):
    assert failures("vectors", profile_vectors({"robust": WordVectors(["a"], np.eye(1))})) == ""
    assert message in failures(
        "vectors", profile_vectors({"robust": WordVectors(words, np.array(table))})
    )


def test_damaged_classifiers(quick_study, tmp_path, monkeypatch):
    stage = shutil.copytree(quick_study / ".gnorms" / "stages" / "classifiers", tmp_path / "stage")
    shelf, examples = Shelf(stage / "shelf"), Examples.load(stage / "gender-masked.safetensors")
    catalogue = shelf.catalogue()
    path = shelf.folder / f"{catalogue.selected[0]}.safetensors"
    save_file(load_file(path) | {"0/0/bias": np.array([np.inf])}, path)
    catalogue.selected.clear()
    shelf.put_catalogue(catalogue)
    splits = Examples.splits
    monkeypatch.setattr(Examples, "splits", lambda self, profile: splits(self, profile)[::-1])
    failed = failures("classifiers", profile_classifiers(shelf, examples))
    assert all(words in failed for words in ("is finite", "Exactly one", "sees the fold"))


def test_damaged_estimates(quick_study):
    good = Results.read(quick_study / "out").estimates[0]
    bad = type(good)(**vars(good) | {"estimate": np.nan, "se": 0.0, "p": 2.0, "low": 9.0})
    assert len(failures("estimates", profiles.profile_estimates([good, bad])).split("|")) == 5


def test_damaged_report(quick_study, tmp_path):
    out = shutil.copytree(quick_study / "out", tmp_path / "out")
    results = json.loads((out / "results.json").read_text())
    results["counts"]["kept"] += 1
    (out / "results.json").write_text(json.dumps(results | {"models": []}))
    (out / "report.html").write_text('<img src="https://example.org/pixel.png">')
    assert len(failures("report", profiles.profile_report(out, [50, 9])).split("|")) == 4
