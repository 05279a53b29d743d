"""What a whole run depends on. It imports nothing heavy, so a run with nothing new ends at once."""

from pathlib import Path

from gnorms.errors import SettingsError
from gnorms.files import file_hash, fingerprint
from gnorms.ingest.manifest import Source
from gnorms.settings import BiasSettings
from gnorms.store.code_version import library_versions, product_version
from gnorms.store.study import Study
from gnorms.text.pack import Pack, find_pack, numbered_lines


def run_key(study: Study, sources: list[Source]) -> str:
    return fingerprint(
        sorted((source.role, source.path, source.part) for source in sources),
        study.settings.model_dump(),
        masking_files(study),
        other_files(study),
        product_version(),
        library_versions(),
    )


def masking_files(study: Study) -> list[object]:
    """Hashes of the language pack, the accepted masks and the registers of names."""
    settings = study.settings
    pack = find_pack(settings.language, study.folder)
    Pack.read(pack)
    return [
        [file_hash(file) for file in sorted(pack.iterdir()) if file.is_file()],
        [line for _, line in numbered_lines(study.folder.masks)],
        [_named_file(study, "names", path) for path in settings.names],
        [_named_file(study, "surnames", path) for path in settings.surnames],
    ]


def other_files(study: Study) -> list[str]:
    """Hashes of the word vectors, or of the lexicons and labelled files, that the settings name."""
    settings = study.settings
    if isinstance(settings, BiasSettings):
        named = [("lexicons", path) for path in settings.lexicons]
        named += [("transfer.path", transfer.path) for transfer in settings.transfer]
    else:
        named = [("vectors.path", settings.vectors.path)] if settings.vectors.path else []
    return [_named_file(study, *one) for one in named]


def _named_file(study: Study, setting: str, path: str) -> str:
    file: Path = study.folder.resolve(path)
    if not file.is_file():
        raise SettingsError(
            f"`{setting}` names {file}, which is not a file. Correct it in study.toml."
        )
    return file_hash(file)
