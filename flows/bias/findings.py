"""Stages from scores to the published report."""

from dataclasses import asdict

import pandas as pd
from pydantic import TypeAdapter

from gnorms.bias.evaluation import transfer_quality
from gnorms.bias.verdict import Finding
from gnorms.files import write_json
from gnorms.ingest.user_tables import read_labelled
from gnorms.quality.profiles import profile_estimates
from gnorms.report.bias.edition import edition_of, private_tables
from gnorms.report.bias.material import Material
from gnorms.settings import BiasSettings
from gnorms.store.frames import read_frames, write_frames
from gnorms.store.study import Study
from gnorms.text.word_lists import Category, read_categories
from gnorms.warehouse import connection
from gnorms.warehouse.bias import read_counts, with_texts, write_private_scores

from ..publishing import publishing
from ..stage import Work, stage
from .outputs import scored_of


@stage
def estimates(work: Work[BiasSettings]) -> None:
    """The gap and the verdict, the models' quality, and the words behind the scores."""
    folder, settings = work.run.folder, work.run.study.settings
    lexicons, labelled = read_extras(work.run.study)
    scored = scored_of(folder)
    finding = scored.finding()
    write_json(work.output / "finding.json", asdict(finding))
    frames = scored.aggregates(connection.read_model(folder, "bias_words"), lexicons, settings.seed)
    if len(transfer := transfer_quality(scored.shelf, labelled)):
        frames["transfer"] = transfer
    write_frames(frames, work.output)
    work.check(profile_estimates(finding.estimates))


@stage
def report(work: Work[BiasSettings]) -> None:
    """Publish the report, tables, figures and data, all at once."""
    folder, scored = work.run.folder, scored_of(work.run.folder)
    material = Material(
        work.run.study.settings,
        read_counts(folder),
        TypeAdapter(Finding).validate_json(
            (folder.stage("estimates") / "finding.json").read_bytes()
        ),
        scored.shelf.headline(),
        read_frames(folder.stage("estimates")),
    )
    with publishing(work, edition_of(material), scored.shelf.folder):
        write_private_scores(folder, scored.scores)
        ranked, examples = (
            with_texts(folder, rows) for rows in (scored.ranked_replies(), scored.examples())
        )
        for table in private_tables(ranked, examples):
            table.write(folder.private)


def read_extras(
    study: Study[BiasSettings],
) -> tuple[dict[str, list[Category]], dict[str, pd.DataFrame]]:
    """The user's lexicons and labelled files, each under the name that the report gives it."""
    folder, settings = study.folder, study.settings
    lexicons = [read_categories(folder.resolve(path)) for path in settings.lexicons]
    labelled = [read_labelled(folder.resolve(one.path), one) for one in settings.transfer]
    # A file's own name may be an account's.
    names = [one.name or f"labelled file {n}" for n, one in enumerate(settings.transfer, 1)]
    return (
        {f"lexicon {number}": one for number, one in enumerate(lexicons, 1)},
        dict(zip(names, labelled, strict=True)),
    )
