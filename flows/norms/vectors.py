"""The stage that trains or loads word vectors."""

from gnorms.models.skipgram import SkipGram
from gnorms.norms.vectors import WordVectors, learn_vectors, read_pretrained
from gnorms.quality.norms import profile_vectors
from gnorms.settings import NormsSettings
from gnorms.warehouse import connection

from ..stage import Work, stage


def vector_profiles(settings: NormsSettings) -> tuple[str, ...]:
    return () if settings.effort == "quick" else ("robust", "paper")


@stage
def vectors(work: Work[NormsSettings]) -> None:
    """Each profile's word vectors: the paper's from the earlier year alone."""
    folder, settings = work.run.folder, work.run.study.settings
    profiles = vector_profiles(settings)
    if profiles and settings.vectors.path:
        trained = dict.fromkeys(profiles, read_pretrained(folder.resolve(settings.vectors.path)))
    else:
        trained = {profile: _learn(work, profile) for profile in profiles}
    for profile, learnt in trained.items():
        learnt.save(work.output / profile)
    work.check(profile_vectors(trained))


def _learn(work: Work[NormsSettings], profile: str) -> WordVectors:
    folder, settings = work.run.folder, work.run.study.settings
    options = SkipGram(seed=settings.seed)
    frequent = connection.query(folder, "frequent_words", profile, options.min_count)
    texts = (batch["tokens"] for batch in connection.stream(folder, "vector_texts", profile))

    def advance(fraction: float) -> None:
        work.advance((fraction + (profile == "paper")) / 2)

    words = frequent["word"].to_pylist()
    return learn_vectors(words, texts, work.output, settings.vectors.trainer, options, advance)
