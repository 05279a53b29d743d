"""What leaves a study: its pages and its bundle."""

import json
import re
import subprocess
import sys
import zipfile

import pandas as pd
import pytest

import gnorms
from tests.corpora import (
    HANDLE,
    MARKUP,
    RARE_PHRASE,
    RAW_ID,
    SETTINGS,
    command,
    planted_posts,
    published_text,
    write_study,
)

WITHOUT_GNORMS = (
    "import runpy, sys; sys.modules['gnorms'] = None; runpy.run_path(sys.argv[1], "
    "run_name='__main__')"
)


@pytest.fixture(scope="module")
def marked_study(server, tmp_path_factory):
    """Markup in many authors' posts, and as a value of the `by` column, which the report shows."""
    posts = planted_posts().assign(
        forum=[MARKUP, "plain"] * (len(planted_posts()) // 2)
        + ["plain"] * (len(planted_posts()) % 2)
    )
    posts.loc[:299, "text"] = [f"she said {MARKUP.split()[0]} {n}" for n in range(300)]
    study = write_study(
        tmp_path_factory.mktemp("marked"), None, SETTINGS + 'by = "forum"\ntokens = [10, 30]'
    )
    posts.to_csv(study / "data" / "posts.csv", index=False)
    gnorms.run(study)
    return study


@pytest.fixture(params=["marked_study", "bias_study"])
def study(request):
    return request.getfixturevalue(request.param)


def test_nothing_planted_is_published_or_bundled(study, tmp_path):
    with zipfile.ZipFile(gnorms.bundle(study, tmp_path / "bundle.zip")) as bundle:
        bundled = {name: bundle.read(name).decode() for name in bundle.namelist()}
    key = (study / ".gnorms" / "key").read_text()
    for name, text in [*published_text(study), *bundled.items()]:
        assert not [
            secret for secret in (HANDLE, RAW_ID, *RARE_PHRASE.split(), key) if secret in text
        ], name
        assert not re.search(r"(posts|responses|labelled)\.[ct]sv|data/\*", text), name
    assert "data/posts.csv" in (study / "private" / "files.csv").read_text()
    assert (
        RARE_PHRASE
        in (study / "data" / ("responses.csv" if "x=1" in study.name else "posts.csv")).read_text()
    )


def test_the_bundle_reproduces_the_estimates_without_gnorms(study, tmp_path):
    assert command("bundle", study, "--to", tmp_path / "bundle.zip").returncode == 0
    zipfile.ZipFile(tmp_path / "bundle.zip").extractall(tmp_path)

    def reproduce():
        call = [sys.executable, "-c", WITHOUT_GNORMS, tmp_path / "reproduce.py"]
        return subprocess.run(call, capture_output=True, text=True, check=False)

    assert f"{gnorms.run(study).estimates[0].estimate:+.6f}" in reproduce().stdout
    assert reproduce().returncode == 0
    results = json.loads((tmp_path / "results.json").read_text())
    results["estimates"][0]["se"] *= 1.01
    (tmp_path / "results.json").write_text(json.dumps(results))
    assert "differs" in reproduce().stderr
    with pytest.raises(gnorms.InputError, match="not a bundle"):
        gnorms.bundle(study, tmp_path / "README.txt")


def test_pages_load_alone_fit_a_phone_and_keep_markup_inert(study, browser_page):
    page = browser_page
    page.on("dialog", lambda dialog: (page.problems.append(dialog.message), dialog.dismiss()))
    for name in ("quality.html", "report.html"):
        for width in (375, 1200):
            page.set_viewport_size({"width": width, "height": 800})
            page.goto((study / "out" / name).resolve().as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.locator("script").count() == 0
    assert page.problems == []
    assert MARKUP.lower() in page.locator("main").text_content().lower()
    results, methods = gnorms.run(study), page.locator("#methods-paragraph").inner_text()
    assert f"kept {results.counts['kept']:,}" in methods
    assert results.verdict in methods


def test_no_cell_of_a_table_is_a_formula(study):
    for file in [*study.glob("out/tables/*.csv"), *study.glob("private/*.csv")]:
        cells = pd.read_csv(file).select_dtypes("str").stack().dropna()
        assert not [cell for cell in cells if cell.startswith(tuple("=+@"))], file
