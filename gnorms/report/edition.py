"""Writing all that a run publishes."""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

import pandas as pd

from gnorms.files import write_json
from gnorms.models.device import best_device, describe
from gnorms.report import (
    corpus_tables,
    diagnostic_plots,
    diagnostic_tables,
    model_tables,
    plots,
    summary_tables,
    word_tables,
)
from gnorms.report.figure import Figure
from gnorms.report.material import Material
from gnorms.report.pages import report_page
from gnorms.report.regression_tables import TITLES, regression_table
from gnorms.report.table import Content, Table
from gnorms.results import FORMAT
from gnorms.store.stages import versions

_TABLES: list[tuple[str, str, Callable[[Material], Content]]] = [
    ("estimates", "Changes at the event", summary_tables.estimates),
    ("sample_flow", "What became of every record", summary_tables.sample_flow),
    ("event_hashtags", "Event hashtags and their correlates", summary_tables.event_hashtags),
    ("models", "Model quality", summary_tables.models),
    ("by", "Results for each value of the chosen column", diagnostic_tables.by_stratum),
    ("by_topic", "Changes by topic", diagnostic_tables.by_topic),
    ("false_dates", "False event dates", diagnostic_tables.false_dates),
    ("specifications", "Other reasonable specifications", diagnostic_tables.specifications),
    (
        "length_filter",
        "Does the length filter keep the same share?",
        diagnostic_tables.length_filter,
    ),
    ("leak_audit", "Words that give the pronoun away", diagnostic_tables.leak_audit),
    ("table_2", word_tables.EXAMPLES_TITLE, word_tables.examples_pointer),
    ("table_3", "Table 3. Sets and sample sizes", corpus_tables.sets),
    ("table_4", "Table 4. Models on the test set", model_tables.test_set_quality),
    (
        "table_5",
        "Table 5. Frequent words by score",
        partial(word_tables.word_colours, balanced=False),
    ),
    ("table_8", "Table 8. Change in accuracy by word", word_tables.word_changes),
    ("table_A1", "Table A1. The two series", corpus_tables.series_sizes),
    ("table_A3", "Table A3. Masked words", corpus_tables.masks),
    ("table_A4", "Table A4. Validation results", model_tables.validation_summary),
    (
        "table_A5",
        "Table A5. Search over imbalance and vectors",
        partial(model_tables.search_round, first=True),
    ),
    (
        "table_A5_sizes",
        "Search over size and dropout",
        partial(model_tables.search_round, first=False),
    ),
    ("table_B1", "Table B1. Collection gaps", corpus_tables.gaps),
    ("table_B2", "Table B2. Class imbalance", corpus_tables.class_imbalance),
    (
        "table_B3",
        "Table B3. Frequent words by score, in a balanced sample",
        partial(word_tables.word_colours, balanced=True),
    ),
]


def write_edition(material: Material, out: Path) -> list[Table]:
    tables = [
        Table.attempt(name, title, partial(build, material)) for name, title, build in _TABLES
    ]
    tables += [
        Table.attempt(
            f"table_{name}", title, partial(regression_table, material.analysis.paper, name)
        )
        for name, title in TITLES.items()
    ]
    figures = [
        Figure.attempt(name, title, partial(draw, material))
        for name, title, draw in (*plots.PLOTS, *diagnostic_plots.PLOTS)
    ]
    for table in tables:
        table.write(out / "tables")
    for figure in figures:
        figure.write(out / "figures")
    _write_data(material, out / "data")
    write_json(out / "results.json", _results(material))
    (out / "report.html").write_text(report_page(material, tables, figures), encoding="utf-8")
    return tables


def _write_data(material: Material, folder: Path) -> None:
    folder.mkdir()
    named = {measure: material.series(measure) for measure in ("separation", "level", "share")}
    named["adherence"] = material.series(scorer="adherence")
    named |= {check: material.series("share", check) for check in ("new_words", "right_length")}
    pd.concat(named, names=["measure", "position"]).reset_index().to_parquet(
        folder / "series.parquet"
    )
    # The mean of one post is that post's score.
    periods = material.aggregates["periods"].query("stratum.isna() and topic.isna()")
    periods = periods.drop(columns=["stratum", "topic"]).assign(
        score_she=periods["score_she"].where(periods["n_she"] > 1),
        score_he=periods["score_he"].where(periods["n_he"] > 1),
    )
    periods.to_parquet(folder / "periods.parquet", index=False)
    material.aggregates["paper_days"].query("n > 1").to_parquet(
        folder / "paper_days.parquet", index=False
    )
    for name in ("hashtag_volume", "turnover", "event_study"):
        material.aggregates[name].to_parquet(folder / f"{name}.parquet")


def _records(frame: pd.DataFrame) -> list[dict[str, object]]:
    return json.loads(frame.to_json(orient="records", double_precision=15))


def _results(material: Material) -> dict[str, object]:
    counts, analysis, layout = material.counts, material.analysis, material.layout
    return {
        "format": FORMAT,
        "study": "norms",
        "verdict": analysis.robust.verdict.name,
        "summary": analysis.robust.verdict.sentence,
        "adherence": analysis.robust.adherence.name,
        "adherence_summary": analysis.robust.adherence.sentence,
        "counts": {
            "read": int(counts.flow["posts"].sum()),
            "kept": counts.kept,
            "dropped": counts.dropped,
            "by_period": json.loads(counts.by_period().to_json()),
        },
        "models": _records(material.models()),
        "estimates": [asdict(estimate) for estimate in analysis.estimates.values()],
        "by": _records(material.aggregates["by_stratum"]),
        "unsupported": analysis.unsupported,
        "design": {
            "event": layout.window.event,
            "window": [layout.window.first_day, layout.window.last_day],
            "period": layout.grain,
            "comparison": layout.comparison,
            "unit": material.aggregates["unit"]["unit"].iloc[0],
        },
        "settings": material.settings.model_dump(mode="json"),
        "inputs": [{"path": source.path, "sha256": source.sha256} for source in material.sources],
        "versions": versions(),
        "device": describe(best_device()),
        "seed": material.settings.seed,
        "stages": [
            {"name": stage.name, "seconds": stage.seconds, "peak_memory_mb": stage.peak_memory_mb}
            for stage in material.stages
        ],
        "run": material.key,
    }
