"""Stages from scores to the published report."""

import pandas as pd

from gnorms import sql
from gnorms.files import replacing
from gnorms.norms.analysis import Analysis, analyse_paper, analyse_robust
from gnorms.norms.audit import audit, proposals
from gnorms.norms.diagnostics import diagnose
from gnorms.norms.vectors import WordVectors
from gnorms.quality.profiles import profile_estimates
from gnorms.report.norms.edition import edition_of
from gnorms.report.norms.material import AGGREGATES, Material
from gnorms.report.norms.word_tables import examples_table
from gnorms.settings import NormsSettings
from gnorms.store.frames import read_frames, write_frames
from gnorms.text.accepted import propose
from gnorms.warehouse import connection
from gnorms.warehouse.build import run_dbt
from gnorms.warehouse.norms import read_counts, read_window

from ..publishing import publishing
from ..stage import Work, stage
from .scoring import show_scores
from .training import shelf_of


@stage
def daily(work: Work[NormsSettings]) -> None:
    """Aggregate scores by day and week, and into the paper's panel and tables."""
    folder = work.run.folder
    show_scores(folder)
    run_dbt(folder, "run", "--select", "tag:daily")
    work.check(connection.profile(folder, "norms_daily"))


@stage
def estimates(work: Work[NormsSettings]) -> None:
    """Both profiles' differences in differences, and the verdict."""
    folder = work.run.folder
    window, has_group = read_window(folder), bool(work.run.study.settings.comparison)
    cells = pd.concat(
        connection.read_model(folder, name) for name in ("norms_periods", "norms_side_checks")
    )
    analysis = Analysis(
        analyse_robust(cells[cells["stratum"].isna()], window, has_group),
        analyse_paper(connection.read_model(folder, "norms_panel"), window),
    )
    analysis.save(work.output / "analysis.json")
    stem = folder.stage("vectors") / "robust"
    vectors = WordVectors.load(stem) if stem.with_suffix(".json").exists() else None
    audited = audit(connection.read_model(folder, "norms_predictors"), vectors)
    write_frames(diagnose(cells, analysis.robust.layout) | {"audit": audited}, work.output)
    work.check(profile_estimates(analysis.estimates.values()))


@stage
def report(work: Work[NormsSettings]) -> None:
    """Publish the report, tables, figures and data, all at once."""
    run, folder = work.run, work.run.folder
    shelf = shelf_of(folder)
    show_scores(folder)
    material = Material(
        run.study.settings,
        read_counts(folder),
        shelf.catalogue(),
        Analysis.load(folder.stage("estimates") / "analysis.json"),
        {name: connection.read_model(folder, f"norms_{name}") for name in AGGREGATES}
        | read_frames(folder.stage("estimates")),
    )
    with publishing(work, edition_of(material), shelf.folder):
        with (
            replacing(folder.private / "scores.parquet") as path,
            connection.opened(folder) as warehouse,
        ):
            warehouse.execute(sql.macro("private_scores"), {"path": str(path)})
        examples_table(connection.query(folder, "private_examples").to_pandas()).write(
            folder.private
        )
        propose(folder.masks, proposals(material.aggregates["audit"]))
