"""The tables that dbt starts from. Settings go in as data, so a user's text never becomes SQL."""

import glob
import unicodedata
from collections import Counter
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path

import pyarrow as pa

from gnorms.ingest import manifest
from gnorms.ingest.manifest import Source
from gnorms.norms.shelf import Catalogue
from gnorms.settings import Settings
from gnorms.store.study import StudyFolder
from gnorms.text.lexicon import Lexicon
from gnorms.text.pack import Pack
from gnorms.warehouse.connection import opened

_TEXTS = pa.list_(pa.string())


def load_parts(folder: StudyFolder, sources: list[Source]) -> None:
    files = Counter(source.part for source in sources)
    summaries = {source.part: manifest.summary(folder, source) for source in sources}
    parts = [
        {
            "part": part,
            "files": files[part],
            "records": one.records,
            "rejected": one.records - one.posts,
        }
        for part, one in summaries.items()
    ]
    rejections: Counter[str] = Counter()
    for source in sources:
        rejections.update(summaries[source.part].rejected)
    reasons = {
        "reason": pa.array(rejections, pa.string()),
        "records": pa.array(rejections.values(), pa.int64()),
    }
    _load(
        folder,
        tables={"raw_parts": pa.Table.from_pylist(parts), "raw_rejections": pa.table(reasons)},
        views={"raw_posts": [folder.part(part) for part in files]},
    )


def load_settings(folder: StudyFolder, settings: Settings, pack: Pack, lexicon: Lexicon) -> None:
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
        "function_words": (pack.function_words, _TEXTS),
        "event_hashtags": (hashtags, _TEXTS),
        "declared_gaps": (sorted(gaps), pa.list_(pa.date32())),
        "treated": (settings.comparison and settings.comparison.treated, _TEXTS),
        "control": (settings.comparison and settings.comparison.control, _TEXTS),
        "detect_gaps": (settings.detect_gaps, pa.bool_()),
    }
    row = pa.table({name: pa.array([value], kind) for name, (value, kind) in values.items()})
    _load(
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
    _load(folder, {"raw_models": pa.Table.from_pylist(models)}, {"raw_scores": [scores]})


def _load(
    folder: StudyFolder,
    tables: Mapping[str, pa.Table],
    views: Mapping[str, list[Path]] | None = None,
) -> None:
    with opened(folder) as connection:
        for name, table in tables.items():
            connection.execute(f"drop table if exists {name}")
            connection.from_arrow(table).create(name)
        for name, paths in (views or {}).items():
            files = [glob.escape(str(path)) for path in paths]
            connection.read_parquet(files, hive_partitioning=False).create_view(name)
