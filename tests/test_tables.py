import csv
import shutil
import subprocess

import pandas as pd
import pytest

from gnorms.ingest.manifest import Source
from gnorms.ingest.summary import Summary
from gnorms.report.quality import Quality
from gnorms.report.table import Content, Table
from gnorms.store.stages import StageRecord
from tests.corpora import MARKUP

AWKWARD = [
    *MARKUP.split(),
    "[x]",
    "*",
    "50% & $5 #1 a_b ~^",
    "två ❤️ 🤷🏽‍♀️ привет",
    "@a",
    "-1+1",
    '"|<>',
]
TABLE = Table("awkward", MARKUP, Content(pd.DataFrame({"word": AWKWARD, "n": -0.5}), MARKUP))


def compile_latex(file, scratch):
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    call = [
        "pdflatex",
        "-halt-on-error",
        "-draftmode",
        "-no-shell-escape",
        shutil.copy(file, scratch / "t.tex").name,
    ]
    result = subprocess.run(call, cwd=scratch, input=b"", capture_output=True, check=False)
    assert result.returncode == 0, (file.name, result.stdout[-600:])


def test_text_stays_text_in_latex(tmp_path):
    TABLE.write(tmp_path)
    assert "\\input{x}" not in (tmp_path / "awkward.tex").read_text()
    compile_latex(tmp_path / "awkward.tex", tmp_path)


def test_text_stays_text_in_a_spreadsheet(tmp_path):
    TABLE.write(tmp_path)
    rows = list(csv.DictReader((tmp_path / "awkward.csv").read_text("utf-8-sig").splitlines()))
    assert [row["word"].removeprefix("'") for row in rows] == AWKWARD
    assert not any(row["word"].startswith(tuple("=+-@")) for row in rows)
    assert rows[0]["n"] == "-0.5"


def test_text_stays_text_in_html():
    check = {
        "passed": False,
        "stops": True,
        **dict.fromkeys(("description", "found", "remedy"), MARKUP),
    }
    source = (Source(MARKUP, "timeline", [], ""), Summary(notices=[MARKUP]))
    quality = Quality([StageRecord(MARKUP, "", checks=[check])], {MARKUP: []}, [source])

    from gnorms.report.rendering import _environment

    table = _environment(False).get_template("parts.html").module.table(TABLE)
    for page in (table, quality.page()):
        assert "<script" not in page
        assert "&lt;/script&gt;" in page
