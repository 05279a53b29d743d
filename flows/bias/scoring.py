"""The stage that scores the replies."""

from gnorms.bias.scoring import score_replies
from gnorms.quality.bias import profile_scores
from gnorms.settings import BiasSettings

from ..stage import Work, stage
from .outputs import budget_of, corpus_of, shelf_of


@stage
def scores(work: Work[BiasSettings]) -> None:
    """Score each reply with the models that never saw its addressee."""
    corpus, shelf = corpus_of(work.run.folder), shelf_of(work.run.folder)
    scored = score_replies(corpus, shelf, budget_of(work.run.study.settings), work.advance)
    scored.to_parquet(work.output / "scores.parquet")
    work.check(profile_scores(corpus, shelf, scored))
