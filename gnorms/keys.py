"""What each stage depends on. It imports nothing heavy, so a run with nothing new ends at once."""

from pathlib import Path

from gnorms.errors import InputError
from gnorms.files import file_hash, fingerprint
from gnorms.ingest.manifest import Source
from gnorms.settings import BiasSettings, NormsSettings, Settings
from gnorms.store.stages import code_version, versions
from gnorms.store.study import Study
from gnorms.text.pack import Pack, find_pack, numbered_lines

_TOKENISER = (
    "dbt/macros/text.sql",
    "dbt/macros/addressees.sql",
    "dbt/macros/cleaning.sql",
    "dbt/models/staging",
)
_SAMPLING = (
    "dbt/macros/draws.sql dbt/macros/masks.sql dbt/macros/privacy.sql "
    "dbt/models/marts/duplicate_posts.sql gnorms/text gnorms/warehouse"
)
_EVERYTHING = "gnorms flows expectations dbt"
# By stage: the places of its code, and what else it reads.
Dependencies = dict[str, tuple[str, list[object]]]


def tokeniser_version() -> str:
    return fingerprint(code_version(*_TOKENISER), versions()["duckdb"])


def ingest_key(study: Study[Settings], sources: list[Source]) -> str:
    return fingerprint(sorted(source.part for source in sources), study.settings.input.max_rejected)


def monitor_key(study: Study[NormsSettings]) -> str:
    """What a frozen model's texts depend on. Neither new posts nor an upgrade may thaw it."""
    chosen = study.settings.model_dump(include={"unit", "tokens", "comparison", "seed", "timezone"})
    return fingerprint(chosen, _masking(study))


def stage_keys(study: Study[Settings], sources: list[Source]) -> dict[str, str]:
    """In the order of the stages. Each key covers the one before it."""
    settings = study.settings
    stages: Dependencies = {
        "clean": ("", [tokeniser_version()]),
        **(_norms(study, settings) if settings.study == "norms" else _bias(study, settings)),
        "report": (_EVERYTHING, [settings.model_dump(), [source.path for source in sources]]),
    }
    keys = {"ingest": ingest_key(study, sources)}
    previous = keys["ingest"]
    for stage, (code, inputs) in stages.items():
        keys[stage] = previous = fingerprint(previous, inputs, code_version(*code.split()))
    return keys


def _norms(study: Study, settings: NormsSettings) -> Dependencies:
    elsewhere = {
        "input",
        "monitor",
        "effort",
        "vectors",
        "max_training_posts",
        "language",
        "names",
        "surnames",
    }
    vectors = settings.vectors
    return {
        "sample": (
            f"{_SAMPLING} dbt/models/marts/norms/sample dbt/macros/calendar.sql "
            "flows/norms/sampling.py",
            [
                settings.model_dump(exclude=elsewhere),
                settings.effort == "quick",
                _masking(study),
                versions(),
            ],
        ),
        "vectors": (
            "dbt/macros/training.sql gnorms/models gnorms/norms/vectors.py flows/norms/vectors.py",
            [vectors.trainer, vectors.path and _named_file(study, "vectors.path", vectors.path)],
        ),
        "classifiers": (
            "gnorms/norms/examples.py gnorms/norms/recipes.py gnorms/norms/classifiers.py "
            "gnorms/norms/shelf.py flows/norms/training.py",
            [settings.effort, settings.max_training_posts],
        ),
        "scores": ("gnorms/norms/scoring.py flows/norms/scoring.py", []),
        "daily": ("dbt", []),
        "estimates": (_EVERYTHING, []),
    }


def _bias(study: Study, settings: BiasSettings) -> Dependencies:
    named = [("lexicons", path) for path in settings.lexicons]
    named += [("transfer.path", transfer.path) for transfer in settings.transfer]
    return {
        "sample": (
            f"{_SAMPLING} dbt/models/marts/bias dbt/macros/replies.sql gnorms/bias/corpus.py "
            "gnorms/models/vocabulary.py flows/bias/sampling.py",
            [settings.genders, settings.traits, settings.seed, _masking(study), versions()],
        ),
        "matching": (
            "gnorms/models gnorms/stats/matching.py gnorms/bias/propensity.py "
            "gnorms/bias/pairs.py gnorms/bias/fitting.py flows/bias/training.py",
            [settings.effort == "quick", settings.max_training_posts],
        ),
        "classifiers": ("gnorms/bias/variants.py gnorms/bias/shelf.py", []),
        "scores": ("gnorms/bias/scoring.py flows/bias/scoring.py", []),
        "estimates": (
            _EVERYTHING,
            [settings.model_dump(), [_named_file(study, *one) for one in named]],
        ),
    }


def _masking(study: Study) -> list[object]:
    settings = study.settings
    pack = find_pack(settings.language, study.folder)
    Pack.read(pack)
    return [
        [file_hash(file) for file in sorted(pack.iterdir()) if file.is_file()],
        [line for _, line in numbered_lines(study.folder.masks)],
        [_named_file(study, "names", path) for path in settings.names],
        [_named_file(study, "surnames", path) for path in settings.surnames],
    ]


def _named_file(study: Study, setting: str, path: str) -> str:
    file: Path = study.folder.resolve(path)
    if not file.is_file():
        raise InputError(
            f"`{setting}` names {file}, which is not a file. Correct it in study.toml."
        )
    return file_hash(file)
