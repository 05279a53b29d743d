"""What a norms study publishes."""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

import pandas as pd

from gnorms.report.edition import Edition, json_rows, selected_model
from gnorms.report.figure import Figure
from gnorms.report.norms import (
    corpus_tables,
    diagnostic_plots,
    diagnostic_tables,
    model_tables,
    plots,
    summary_tables,
    word_tables,
)
from gnorms.report.norms.material import Material
from gnorms.report.norms.regression_tables import TITLES, regression_table
from gnorms.report.table import Content, Table
from gnorms.stats.cosine import cosine_count

_TABLES: list[tuple[str, str, Callable[[Material], Content]]] = [
    ("before_and_after", "Before and after the event", summary_tables.before_and_after),
    ("estimates", "Tests of the changes", summary_tables.estimates),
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


_PAPER_ORDER = (
    "table_2 table_3 table_4 table_5 figure_2 table_6 table_split table_7 table_8 table_9 table_10 "
    "table_10_newey_west table_A1 table_A3 table_A4 table_A5 table_A5_sizes table_B1 table_B2 "
    "table_B3 figure_B1 table_B4 table_B4_newey_west table_B5 table_B6 figure_B2"
)


_MODELS = {
    "naive_bayes": "a multinomial Naive Bayes classifier",
    "logistic": "a logistic regression on TF-IDF of words and word pairs",
    "bow_wv": "a logistic regression on word vectors",
    "lstm": "an LSTM on skip-gram word vectors",
    "cnn": "a convolutional network on skip-gram word vectors",
    "blend": "a blend of a TF-IDF logistic regression and an LSTM",
}


def edition_of(material: Material) -> Edition:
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
    results = _results(material)
    page = {
        "step": material.analysis.estimates.get("robust.separation"),
        "levels": material.analysis.robust.levels.get("separation"),
        "layout": material.layout,
        "unit": results["design"]["unit"],
        "model": _MODELS[selected_model(results)["family"]],
        "verdict": material.analysis.robust.verdict,
        "adherence": material.analysis.robust.adherence,
        "window": material.layout.window,
        "paper_order": _PAPER_ORDER.split(),
    }
    return Edition(results, tables, figures, _data(material), page)


def _data(material: Material) -> dict[str, pd.DataFrame]:
    named = {measure: material.series(measure) for measure in ("separation", "level", "share")}
    named["adherence"] = material.series(scorer="adherence")
    named |= {check: material.series("share", check) for check in ("new_words", "right_length")}
    # The mean of one post is that post's score.
    periods = material.aggregates["periods"].query("stratum.isna() and topic.isna()")
    periods = periods.drop(columns=["stratum", "topic"]).assign(
        score_she=periods["score_she"].where(periods["n_she"] > 1),
        score_he=periods["score_he"].where(periods["n_he"] > 1),
    )
    return {
        "series": pd.concat(named, names=["measure", "position"]).reset_index(),
        "periods": periods,
        "paper_days": material.aggregates["paper_days"].query("n > 1"),
        **{
            name: material.aggregates[name]
            for name in ("hashtag_volume", "turnover", "event_study")
        },
    }


def _results(material: Material) -> dict[str, Any]:
    counts, analysis, layout = material.counts, material.analysis, material.layout
    tested = analysis.robust.levels.get("separation")
    return {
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
        "models": json_rows(material.models()),
        "estimates": [asdict(estimate) for estimate in analysis.estimates.values()],
        "levels": {measure: asdict(one) for measure, one in analysis.robust.levels.items()},
        "by": json_rows(material.aggregates["by_stratum"]),
        "unsupported": analysis.unsupported,
        "design": {
            "event": layout.window.event,
            "window": [layout.window.first_day, layout.window.last_day],
            "tested": tested and [tested.first_day, tested.last_day],
            "years_earlier": layout.window.years_earlier,
            "period": layout.grain,
            "first_position": layout.first,
            "periods": layout.periods,
            "cosines": cosine_count(layout.window.days),
            "comparison": layout.comparison,
            "unit": material.aggregates["unit"]["unit"].iloc[0],
        },
    }
