"""Stages from scores to the published report."""

import pandas as pd
from prefect.artifacts import create_markdown_artifact

from gnorms import sql
from gnorms.files import replacing
from gnorms.norms.analysis import Analysis, analyse_paper, analyse_robust
from gnorms.norms.audit import audit, proposals
from gnorms.norms.counts import Counts
from gnorms.norms.diagnostics import diagnose, read_frame
from gnorms.norms.vectors import WordVectors
from gnorms.quality.profiles import profile_estimates, profile_report
from gnorms.report import pages
from gnorms.report.edition import write_edition
from gnorms.report.material import AGGREGATES, Material
from gnorms.report.word_tables import examples_table
from gnorms.store.publish import new_edition
from gnorms.text.accepted import propose
from gnorms.warehouse import connection, sources
from gnorms.warehouse.build import run_dbt

from .stage import Work, stage
from .training import shelf_of


@stage
def daily(work: Work) -> None:
    """Aggregate scores by day and week, and into the paper's panel and tables."""
    folder = work.run.folder
    sources.load_scores(
        folder, shelf_of(folder).catalogue(), folder.stage("scores") / "scores.parquet"
    )
    run_dbt(folder, "run", "--select", "tag:daily")
    work.check(connection.profile(folder, "daily"))


@stage
def estimates(work: Work) -> None:
    """Both profiles' differences in differences, and the verdict."""
    folder = work.run.folder
    window, has_group = connection.read_window(folder), bool(work.run.study.settings.comparison)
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
    for name, frame in (diagnose(cells, analysis.robust.layout) | {"audit": audited}).items():
        frame.to_parquet(work.output / f"{name}.parquet", index=False)
    work.check(profile_estimates(analysis.estimates.values()))


@stage
def report(work: Work) -> None:
    """Publish the report, tables, figures and data, all at once."""
    run, folder = work.run, work.run.folder
    shelf = shelf_of(folder)
    sources.load_scores(folder, shelf.catalogue(), folder.stage("scores") / "scores.parquet")
    material = Material(
        run.study.settings,
        run.sources,
        run.keys["report"],
        run.finished_before("report"),
        Counts(connection.read_model(folder, "norms_flow")),
        shelf.catalogue(),
        Analysis.load(folder.stage("estimates") / "analysis.json"),
        {name: connection.read_model(folder, f"norms_{name}") for name in AGGREGATES}
        | {file.stem: read_frame(file) for file in folder.stage("estimates").glob("*.parquet")},
    )
    with new_edition(folder) as edition:
        tables = write_edition(material, edition / "out")
        work.check(
            profile_report(edition / "out", [n for table in tables for n in table.content.authors])
        )
        (edition / "out" / "quality.html").write_text(pages.quality_page(work.records), "utf-8")
        shelf.link_into(edition / "shelf")
        with (
            replacing(folder.private / "scores.parquet") as path,
            connection.opened(folder) as warehouse,
        ):
            warehouse.execute(sql.macro("private_scores"), {"path": str(path)})
        examples_table(connection.query(folder, "private_examples").to_pandas()).write(
            folder.private
        )
    propose(folder.masks, proposals(material.aggregates["audit"]))
    pages.remove_quality_page(folder.root / "quality.html")
    create_markdown_artifact(pages.summary_markdown(material), key="gnorms-verdict")
