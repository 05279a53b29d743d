"""The stage that scores the replies."""

import numpy as np

from gnorms.bias.scoring import score_replies
from gnorms.bias.variants import Variant
from gnorms.quality.bias import profile_scores
from gnorms.settings import BiasSettings
from gnorms.store.study import Study

from ..spreading import spread
from ..stage import Work, stage, step
from .outputs import budget_of, corpus_of, scored_of, shelf_of


@stage
def scores(work: Work[BiasSettings]) -> None:
    """Score each reply with the models that never saw its addressee."""
    folder = work.run.folder
    spread(work.run.study, score_variant, shelf_of(folder).trained(), work.advance)
    scored = scored_of(folder)
    work.check(profile_scores(scored.corpus, scored.shelf, scored.scores))


@step
def score_variant(study: Study[BiasSettings], variant: Variant) -> None:
    folder = study.folder
    logits = score_replies(corpus_of(folder), shelf_of(folder), variant, budget_of(study.settings))
    np.save(folder.stage("scores") / f"{variant.name}.npy", logits)
