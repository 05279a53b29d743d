"""Gathering what the quality report shows."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from gnorms.errors import InputError
from gnorms.files import replacing
from gnorms.quality.history import past_runs, profile_path
from gnorms.quality.suites import write_data_docs
from gnorms.report.anonymous import numbered
from gnorms.report.quality import Quality, is_our_page
from gnorms.report.table import write_csv
from gnorms.store.frames import read_frame
from gnorms.store.publish import remove, require_ours
from gnorms.store.stages import StageRecord, finished
from gnorms.warehouse.connection import read_model

if TYPE_CHECKING:
    from .stage import Run


def write_quality_page(run: "Run", records: Sequence[StageRecord], to: Path) -> Path:
    folder, kind = run.folder, run.study.settings.study
    sampled = any(record.name == "sample" for record in records)
    quality = Quality(
        records,
        {record.name: past_runs(folder, record.name) for record in records},
        run.summaries(),
        import_module(f"gnorms.warehouse.{kind}").read_counts(folder).table() if sampled else None,
        read_model(folder, "norms_volume") if sampled and kind == "norms" else None,
    )
    if (to / "quality.html").exists() and not is_our_page(to / "quality.html"):
        raise InputError(f"gnorms writes to {to / 'quality.html'}, but did not make it. Move it.")
    paths = [(name, source.path) for name, (source, _) in numbered(quality.sources).items()]
    write_csv(pd.DataFrame(paths, columns=["file", "path"]), folder.private / "files.csv")
    with replacing(to / "quality.html") as temporary:
        temporary.write_text(quality.page(), encoding="utf-8")
    return to / "quality.html"


def review(run: "Run", data_docs: bool) -> None:
    """With the later stages too, where their results still stand."""
    folder, later = run.folder, list(run.keys)[len(run.records) :]
    records = [
        *run.records,
        *filter(None, (finished(folder, name, run.keys[name]) for name in later)),
    ]
    write_quality_page(run, records, folder.root)
    if data_docs:
        site = folder.root / "data-docs"
        require_ours(site, "index.html")
        for name in ("index.html", "expectations", "validations", "static"):
            remove(site / name)
        profiles = {
            record.name: read_frame(profile_path(folder, record.name)) for record in records
        }
        write_data_docs(run.study.settings.study, profiles, site)
