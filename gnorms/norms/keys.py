"""What each stage depends on. It imports nothing heavy, so a run with nothing new ends at once."""

from pathlib import Path

from gnorms.errors import InputError
from gnorms.files import file_hash, fingerprint
from gnorms.ingest.manifest import Source
from gnorms.store.stages import code_version, versions
from gnorms.store.study import Study
from gnorms.text.pack import Pack, find_pack, numbered_lines

_TOKENISER = ("dbt/macros/text.sql", "dbt/models/staging")
_CODE = {
    "sample": "dbt/models/marts/sample dbt/macros/calendar.sql dbt/macros/draws.sql "
    "dbt/macros/masks.sql dbt/macros/privacy.sql gnorms/text gnorms/warehouse flows/sampling.py",
    "vectors": "dbt/macros/training.sql gnorms/models gnorms/norms/vectors.py "
    "gnorms/norms/vocabulary.py flows/vectors.py",
    "classifiers": "gnorms/norms/examples.py gnorms/norms/recipes.py gnorms/norms/classifiers.py "
    "gnorms/norms/shelf.py flows/training.py",
    "scores": "gnorms/norms/scoring.py flows/scoring.py",
    "daily": "dbt",
    "estimates": "gnorms flows expectations",
}


def tokeniser_version() -> str:
    return fingerprint(code_version(*_TOKENISER), versions()["duckdb"])


def stage_keys(study: Study, sources: list[Source]) -> dict[str, str]:
    """In the order of the stages. Each key covers the one before it."""
    settings = study.settings
    pack = find_pack(settings.language, study.folder)
    Pack.read(pack)
    sample_settings = settings.model_dump(
        exclude={
            "input",
            "effort",
            "vectors",
            "max_training_posts",
            "language",
            "names",
            "surnames",
        }
    )
    depends_on: dict[str, list[object]] = {
        "ingest": [sorted(source.part for source in sources), settings.input.max_rejected],
        "clean": [tokeniser_version()],
        "sample": [
            sample_settings,
            settings.effort == "quick",
            [file_hash(file) for file in sorted(pack.iterdir()) if file.is_file()],
            [line for _, line in numbered_lines(study.folder.masks)],
            [_named_file(study, "names", path) for path in settings.names],
            [_named_file(study, "surnames", path) for path in settings.surnames],
            versions(),
        ],
        "vectors": [
            settings.vectors.trainer,
            settings.vectors.path and _named_file(study, "vectors.path", settings.vectors.path),
        ],
        "classifiers": [settings.effort, settings.max_training_posts],
        "scores": [],
        "daily": [],
        "estimates": [],
        "report": [settings.model_dump(), [source.path for source in sources]],
    }
    keys, previous = {}, ""
    for stage, inputs in depends_on.items():
        code = code_version(*_CODE.get(stage, "").split())
        keys[stage] = previous = fingerprint(previous, inputs, code)
    return keys


def _named_file(study: Study, setting: str, path: str) -> str:
    file: Path = study.folder.resolve(path)
    if not file.is_file():
        raise InputError(
            f"`{setting}` names {file}, which is not a file. Correct it in study.toml."
        )
    return file_hash(file)
