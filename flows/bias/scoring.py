"""The stage that scores the replies."""

import numpy as np

from gnorms.bias.model_specs import ROBUST, rows_to_score, texts_of, trained
from gnorms.models.family import ModelSpec
from gnorms.models.scores import score_files, write_scores
from gnorms.quality.samples import score_rows
from gnorms.settings import BiasSettings
from gnorms.store.study import Study
from gnorms.warehouse.sources import load, load_cells

from ..stage import Run, Work
from ..tasks import map_tasks, step
from .outputs import budget_of, corpus_of, store_of


def scores(work: Work[BiasSettings]) -> None:
    """Score each reply with the models that never saw its addressee."""
    # So that there is a table even if no model could be trained.
    write_scores(work.output, ROBUST.name, np.zeros(0, np.int64), np.zeros(0))
    map_tasks(work.study, score_replies, trained(store_of(work.folder)), work.advance)
    work.check("scores", score_rows(score_files(work.output)))
    load_views(work.run)
    work.build()


@step
def score_replies(study: Study[BiasSettings], spec: ModelSpec) -> None:
    corpus, store = corpus_of(study.folder), store_of(study.folder)
    rows = rows_to_score(spec, corpus, store, budget_of(study.settings))
    logits = store.get(spec.name).held_out_logits(texts_of(spec, corpus), corpus.reply_fold, rows)
    write_scores(study.folder.stage("scores"), spec.name, rows, logits)


def load_views(run: Run) -> None:
    load_cells(run.folder, run.study.settings, run.sources)
    if files := score_files(run.folder.stage("scores")):
        load(run.folder, {}, {"raw_scores": files})
