"""What a norms study puts in the warehouse, and its dates."""

import unicodedata
from datetime import timedelta
from pathlib import Path

import pyarrow as pa

from gnorms.norms.counts import Counts
from gnorms.norms.shelf import Catalogue
from gnorms.norms.window import Window
from gnorms.settings import NormsSettings
from gnorms.store.study import StudyFolder
from gnorms.text.lexicon import Lexicon
from gnorms.text.pack import Pack
from gnorms.warehouse.connection import opened, read_model
from gnorms.warehouse.sources import load

_TEXTS = pa.list_(pa.string())


def load_settings(
    folder: StudyFolder, settings: NormsSettings, pack: Pack, lexicon: Lexicon
) -> None:
    first_day, last_day = settings.window or (None, None)
    gaps = {
        first + timedelta(n)
        for first, last in settings.gaps
        for n in range((last - first).days + 1)
    }
    hashtags = [unicodedata.normalize("NFC", tag).lower().lstrip("#") for tag in settings.hashtags]
    values = {
        "event": (settings.event, pa.date32()),
        "first_day": (first_day, pa.date32()),
        "last_day": (last_day, pa.date32()),
        "unit": (settings.unit, pa.string()),
        "min_tokens": (settings.tokens[0], pa.int32()),
        "max_tokens": (settings.tokens[1], pa.int32()),
        "seed": (settings.seed, pa.int32()),
        "languages": ([code.lower() for code in pack.grammar.codes], _TEXTS),
        "object_pronouns": (list(pack.grammar.object_pronouns or ()), _TEXTS),
        "all_pronouns": (pack.grammar.all_pronouns, _TEXTS),
        "pronoun_prefixes": (pack.grammar.pronoun_prefixes, _TEXTS),
        "function_words": (pack.function_words, _TEXTS),
        "event_hashtags": (hashtags, _TEXTS),
        "declared_gaps": (sorted(gaps), pa.list_(pa.date32())),
        "treated": (settings.comparison and settings.comparison.treated, _TEXTS),
        "control": (settings.comparison and settings.comparison.control, _TEXTS),
        "detect_gaps": (settings.detect_gaps, pa.bool_()),
    }
    row = pa.table({name: pa.array([value], kind) for name, (value, kind) in values.items()})
    load(
        folder, {"raw_settings": row, "raw_pronouns": lexicon.pronouns, "raw_masks": lexicon.masks}
    )


def load_scores(folder: StudyFolder, catalogue: Catalogue, scores: Path) -> None:
    models = [
        {
            "model": trial.recipe.name,
            "profile": trial.recipe.profile,
            "scorer": catalogue.scorer(trial.recipe),
            "series": trial.recipe.series,
            "selected": trial.recipe.name in catalogue.selected,
            "threshold": trial.thresholds.accuracy,
            "balanced_threshold": trial.thresholds.balanced,
        }
        for trial in catalogue.trials
    ]
    load(
        folder,
        {"raw_models": pa.Table.from_pylist(models)},
        {"raw_scores": sorted(scores.glob("scores-*.parquet"))},
    )


def read_window(folder: StudyFolder) -> Window:
    with opened(folder) as connection:
        return Window(*connection.table("norms_window").fetchall()[0])


def read_counts(folder: StudyFolder) -> Counts:
    return Counts(read_model(folder, "norms_flow"))
