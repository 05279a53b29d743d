"""Writes format_1.tar.xz. Run it with the gnorms of commit a32cd74, from an empty folder.

Each study has lost an input file and had an author erased. `scores.json` has what its model gave.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

import gnorms
from gnorms.simulate import posts, replies, scenarios

TEXTS = ["she is gentle and sweet today", "he is fierce and ruthless", "so kind of you, Mrs. Qux"]
ROOT = Path("studies")


def write(name, settings, tables, erased, gone):
    study = ROOT / name
    (study / "data").mkdir(parents=True)
    (study / "study.toml").write_text(f'effort = "quick"\n{settings}')
    for file, table in tables.items():
        table.to_csv(study / "data" / file, index=False)
    gnorms.run(study)
    gnorms.erase(study, erased)
    (study / "data" / gone).unlink()
    gnorms.run(study)
    scores = gnorms.load(study).score(TEXTS)["score"]
    (ROOT / f"{name}-scores.json").write_text(json.dumps(dict(zip(TEXTS, scores, strict=True))))
    # Both are rebuilt when they are missing, and hold the paths of the machine that wrote them.
    (study / ".gnorms" / "warehouse.duckdb").unlink()
    shutil.rmtree(study / ".gnorms" / "dbt")
    # These would be most of the archive.
    for file in study.glob("out/figures/*.pdf"):
        file.unlink()
    for stage in ("sample", "classifiers", "scores", "daily", "matching"):
        shutil.rmtree(study / ".gnorms" / "stages" / stage, ignore_errors=True)


effect = replace(scenarios.SCENARIOS["effect"], after=scenarios.Truth(gap=0.2))
dated = pa.concat_tables(table for _, table in posts.simulate_posts(posts.Corpus(effect, 4)))
dated = dated.to_pandas()
dated = dated.assign(forum=["North", "South"] * (len(dated) // 2), desk="a")
write(
    "norms",
    'event = 2017-10-17\nby = "forum"\n[input]\npaths = "data"\n',
    {"early.csv": dated[:1000], "late.csv": dated[1000:]},
    dated["author"].mode()[0],
    "early.csv",
)

loaded = replace(replies.SCENARIOS["bias"], loaded=(0.05, 0.6))
[tables] = replies.simulate_replies(replies.Conversations(loaded, 30, 6))
written, answers = (table.to_pandas() for table in tables)
write(
    "bias",
    'study = "bias"\ntraits = ["op_category"]\n'
    '[input]\nposts = "data/posts.csv"\nreplies = "data/replies*"\n',
    {"posts.csv": written, "replies1.csv": answers[::2], "replies2.csv": answers[1::2]},
    "id3",
    "replies1.csv",
)
shutil.make_archive("format_1", "xztar", ROOT)
