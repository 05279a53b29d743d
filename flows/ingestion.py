"""Stages from the user's files to tokenised posts."""

from gnorms.files import read_json, write_json
from gnorms.ingest.parts import commit_sources, ingest_source, require_named_columns
from gnorms.keys import tokeniser_version
from gnorms.warehouse import connection, sources
from gnorms.warehouse.build import run_dbt

from .stage import Work, stage, step

read_file = step(ingest_source).with_options(name="read file")


@stage
def ingest(work: Work) -> None:
    """Write a Parquet part for each new or changed file."""
    run = work.run
    for done, source in enumerate(run.sources, 1):
        read_file(run.study, source)
        work.advance(done / len(run.sources))
    require_named_columns(run.study, run.sources)
    sources.load_parts(run.folder, run.sources)
    work.check(connection.profile(run.folder, "ingest"))
    commit_sources(run.folder, run.sources)


@stage
def clean(work: Work) -> None:
    """Tokenise the parts that the warehouse has not seen."""
    folder = work.run.folder
    marker, current = folder.store / "tokeniser.json", tokeniser_version()
    unchanged = marker.exists() and read_json(marker) == current
    run_dbt(folder, "run", "--select", "stg_posts", *([] if unchanged else ["--full-refresh"]))
    # Until the check passes, the next run starts from nothing.
    marker.unlink(missing_ok=True)
    work.check(connection.profile(folder, "clean"))
    write_json(marker, current)
