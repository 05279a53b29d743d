"""Opening a study that was stored in format 1.

Every step can be repeated, and the format's number changes last, so a kill loses nothing.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace

from gnorms.errors import InputError
from gnorms.files import read_json, write_json
from gnorms.ingest import manifest
from gnorms.ingest.columns import plain_name
from gnorms.settings import BiasSettings, NormsSettings, Settings, read_settings
from gnorms.store import publish
from gnorms.store.study import FORMAT, Study, StudyFolder

# What format 1 published. It kept no list, so any other file in `out/` is the user's.
_PUBLISHED = re.compile(
    r"report\.html|quality\.html|results\.json"
    r"|tables/(table_(\d+|[AB]\d|split)(_newey_west|_sizes)?|estimates|sample_flow|event_hashtags"
    r"|models|by|by_topic|false_dates|specifications|length_filter|leak_audit|confounds|retention"
    r"|balance|words(_test|_train)?|polarity|lexicons|probe)\.(csv|tex)"
    r"|figures/(figure_B?\d|separation|adherence|vocabulary_drift|event_study|false_dates"
    r"|specifications|addressee_scores|balance_plot)\.(svg|pdf|txt)"
    r"|data/(series|periods|paper_days|hashtag_volume|turnover|event_study|sets|quality"
    r"|addressee_scores|gap_sums)\.parquet"
)


def open_folder(location: str | os.PathLike[str]) -> StudyFolder:
    folder = StudyFolder.at(location)
    if folder.stored_format() < FORMAT:
        with folder.locked(wait=True), folder.lock("manifest"):
            if folder.stored_format() < FORMAT:  # another process may have come first
                _migrate(folder)
    return folder


def open_study(location: str | os.PathLike[str]) -> Study[Settings]:
    return Study.open(open_folder(location).root)


def _migrate(folder: StudyFolder) -> None:
    _list_published_files(folder)
    _convert_model(folder)
    _describe_stored_columns(folder)
    _move_erased_keys(folder)
    # Working files, which the next run makes anew.
    for name in ("cleaned.json", "stages", "dbt", "warehouse.duckdb", "warehouse.duckdb.wal"):
        publish.remove(folder.store / name)
    write_json(folder.store / "format.json", {"format": FORMAT})


def _list_published_files(folder: StudyFolder) -> None:
    out = folder.out
    if not (out / "results.json").exists():
        return
    # Where the study has been copied, `out/` is no longer a link that names its edition.
    results = (out / "results.json").read_bytes()
    editions = (
        file.parents[1].name
        for file in folder.editions.glob("*/out/results.json")
        if file.read_bytes() == results
    )
    ours = [file for file in out.rglob("*") if _PUBLISHED.fullmatch(str(file.relative_to(out)))]
    publish.write_contents(out, next(editions, "none"), ours)


def _move_erased_keys(folder: StudyFolder) -> None:
    """The erasure is also done again, as format 1 could leave posts and rejected cells behind."""
    if (listed := folder.store / "erased.json").exists():
        content = {"keys": read_json(listed), "handles": []}
        write_json(folder.store / "erased" / "format-1.json", content)
        (folder.store / "erasing").touch()
        listed.unlink()


def _convert_model(folder: StudyFolder) -> None:
    """The verdict's model goes into a model store. Nothing reads the others any more."""
    import pyarrow.parquet as pq
    from safetensors.numpy import load_file, save_file

    edition = publish.published(folder)
    if not (edition and (shelf := edition / "shelf").is_dir()):
        return
    results, draft = read_json(folder.out / "results.json"), edition / "converting"
    [chosen] = (model for model in results["models"] if model["selected"])
    name = chosen["model"]
    if not (edition / "models").exists():
        publish.remove(draft)
        publish.link_files(shelf, draft, ("vocabulary.json", "vectors-robust.*", "*.parquet"))
        if results["study"] == "norms":
            pronouns = pq.ParquetFile(shelf / "pronouns.parquet").read()
            (draft / "pronouns.parquet").unlink()
            pq.write_table(pronouns.rename_columns({"series": "pair"}), draft / "pronouns.parquet")
            arrays = load_file(shelf / f"{name}.safetensors")
            folds = read_json(shelf / f"{name}.json") if chosen["validation_auc"] else []
        else:
            files = sorted(shelf.glob(f"{name}-*.safetensors"))
            arrays = {
                f"{fold}/0/{key}": values
                for fold, file in enumerate(files)
                for key, values in load_file(file).items()
            }
            folds = [[{"slope": 1.0, "intercept": 0.0}] for _ in files]
        for member in (member for fold in folds for member in fold):
            config = {key: member.pop(key) for key in ("design", "width") if key in member}
            # Both linear families are stored alike.
            member |= {"family": config["design"]["family"] if config else "logistic"}
            member |= {"config": config}
        with suppress(FileNotFoundError):
            (draft / "vectors-robust.safetensors").rename(draft / "vectors.safetensors")
        save_file(arrays, draft / f"{name}.safetensors")
        write_json(draft / f"{name}.json", folds)
        draft.rename(edition / "models")
    publish.remove(shelf)


def _describe_stored_columns(folder: StudyFolder) -> None:
    """A part held only the columns that the settings named, which its reader's hash covered."""
    sources = manifest.stored_sources(folder)
    for settings in _settings_used(folder):
        if isinstance(settings, BiasSettings):
            columns = {f"trait_{n}": trait for n, trait in enumerate(settings.traits)}
        else:
            cohort = settings.group and settings.group.column
            named = {"cohort": cohort, "stratum": "".join(settings.by_columns)}
            columns = {field: heading for field, heading in named.items() if heading}
        for number, source in enumerate(sources):
            if source.reader != manifest.reader_of(settings, source.role, columns):
                continue
            sources[number] = replace(source, reader=manifest.reader_of(settings, source.role))
            if manifest.has_part(folder, source):
                summary = manifest.summary(folder, source)
                for field, heading in columns.items():
                    column = re.sub(r"trait_(\d+)", lambda n: f"traits[{int(n[1]) + 1}]", field)
                    summary.kept[plain_name(heading)] = column if field in summary.filled else None
                write_json(manifest.summary_path(folder, source.part), asdict(summary))
    manifest.commit(folder, sources)


def _settings_used(folder: StudyFolder) -> Iterator[Settings]:
    """study.toml may have been edited since the files were read."""
    if (results := folder.out / "results.json").exists():
        given = read_json(results)["settings"]
        kind = NormsSettings if given["study"] == "norms" else BiasSettings
        yield kind.checked(given, results)
    with suppress(InputError):
        yield read_settings(folder.root / "study.toml")
