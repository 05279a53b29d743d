"""The stage that tokenises the parts that the warehouse has not seen."""

import shutil
from pathlib import Path

from gnorms import sql
from gnorms.errors import CheckError
from gnorms.files import read_json, replacing, write_json
from gnorms.keys import tokeniser_version
from gnorms.store import stages
from gnorms.store.study import Study, StudyFolder
from gnorms.warehouse import connection
from gnorms.warehouse.build import run_dbt
from gnorms.warehouse.sources import load, load_parts

from .spreading import spread
from .stage import Run, Work, stage, step


def open_warehouse(run: Run) -> None:
    """Show it the run's parts. Views hold absolute paths, and the folder may have moved."""
    folder = run.folder
    if not folder.warehouse.exists():
        _marker(folder).unlink(missing_ok=True)
        for name in ("clean", "sample", "daily"):
            stages.forget(folder, name)
    with connection.opened(folder) as warehouse:
        load_parts(warehouse, folder, run.sources, _cleaned_parts(folder))


@stage
def clean(work: Work) -> None:
    """Tokenise the parts that the warehouse has not seen."""
    study, folder = work.run.study, work.run.folder
    live, cleaned = {source.part for source in work.run.sources}, _cleaned_parts(folder)
    options = [] if cleaned else ["--full-refresh"]
    # Parts that are about to leave the table must not count as being in it.
    _record(folder, cleaned & live)
    if study.settings.cluster and live - cleaned:
        files = spread(study, tokenise_part, sorted(live - cleaned), work.advance)
        load(folder, {}, {"raw_tokenised": files})
        options += ["--vars", "tokenised_by_workers: true"]
    run_dbt(folder, "run", "--select", "stg_posts", *options)
    shutil.rmtree(work.output / "tokens", ignore_errors=True)
    try:
        work.check(connection.profile(folder, "clean"))
    except CheckError:
        _record(folder, set())  # the next run starts from nothing
        raise
    _record(folder, live)


@step
def tokenise_part(study: Study, part: str) -> Path:
    file = study.folder.stage("clean") / "tokens" / f"{part}.parquet"
    with sql.connect() as database, replacing(file) as path:
        sql.parquet_files(database, [study.folder.part(part)]).create_view("posts")
        database.sql(sql.macro("clean_posts", "posts")).write_parquet(str(path))
    return file


def _marker(folder: StudyFolder) -> Path:
    return folder.store / "cleaned.json"


def _cleaned_parts(folder: StudyFolder) -> set[str]:
    """Those that this tokeniser has put in the warehouse, and that have passed their checks."""
    marker = read_json(_marker(folder)) if _marker(folder).exists() else {}
    return set(marker["parts"]) if marker.get("tokeniser") == tokeniser_version() else set()


def _record(folder: StudyFolder, parts: set[str]) -> None:
    write_json(_marker(folder), {"tokeniser": tokeniser_version(), "parts": sorted(parts)})
