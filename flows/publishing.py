"""The end of both studies: an edition is written, checked and published."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from prefect.artifacts import create_markdown_artifact

from gnorms.quality.profiles import profile_report
from gnorms.report import pages
from gnorms.report.edition import Edition, Provenance
from gnorms.results import Results
from gnorms.store.publish import link_files, new_edition

from .stage import Work


@contextmanager
def publishing(work: Work, edition: Edition, shelf: Path) -> Iterator[None]:
    """The block runs once the edition has passed its checks, and before anyone can see it."""
    run, folder = work.run, work.run.folder
    provenance = Provenance(
        run.study.settings, run.summaries, run.finished_before("report"), run.keys["report"]
    )
    with new_edition(folder) as draft:
        edition.write(draft / "out", provenance)
        authors = [count for part in edition.tables for count in part.content.authors]
        work.check(profile_report(draft / "out", authors))
        (draft / "out" / "quality.html").write_text(
            pages.quality_page(work.records, run.summaries), "utf-8"
        )
        link_files(shelf, draft / "shelf")
        yield
    pages.remove_quality_page(folder.root / "quality.html")
    create_markdown_artifact(pages.summary_markdown(Results.read(folder.out)), key="gnorms-verdict")
