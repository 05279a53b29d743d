"""The stage that trains or loads word vectors."""

import shutil
from pathlib import Path

from gnorms.models.sequences import Sequences
from gnorms.models.skipgram import SkipGram
from gnorms.models.vocabulary import Vocabulary
from gnorms.norms.vectors import WordVectors, learn_vectors, read_pretrained
from gnorms.progress import progress_bar
from gnorms.quality.norms import profile_vectors
from gnorms.settings import NormsSettings
from gnorms.store.study import Study, StudyFolder
from gnorms.warehouse import connection

from ..spreading import spread
from ..stage import Work, stage, step


def vector_profiles(settings: NormsSettings) -> tuple[str, ...]:
    return () if settings.effort == "quick" else ("robust", "paper")


@stage
def vectors(work: Work[NormsSettings]) -> None:
    """Each profile's word vectors: the paper's from the earlier year alone."""
    folder, settings = work.run.folder, work.run.study.settings
    profiles = vector_profiles(settings)
    if profiles and settings.vectors.path:
        pretrained = read_pretrained(folder.resolve(settings.vectors.path))
        for profile in profiles:
            pretrained.save(work.output / profile)
    else:
        for profile in profiles:
            _write_corpus(folder, profile)
        spread(work.run.study, learn, profiles, work.advance, lambda profile: True, in_turn=True)
        for profile in profiles:
            shutil.rmtree(_corpus_folder(folder, profile))
    work.check(
        profile_vectors({profile: WordVectors.load(work.output / profile) for profile in profiles})
    )


def _corpus_folder(folder: StudyFolder, profile: str) -> Path:
    return folder.stage("vectors") / f"{profile}-corpus"


def _write_corpus(folder: StudyFolder, profile: str) -> None:
    """As ids on disk, so that memory does not grow with it. All rare words are one."""
    frequent = connection.query(folder, "frequent_words", profile, SkipGram().min_count)
    vocabulary, to = Vocabulary.of(frequent["word"].to_pylist()), _corpus_folder(folder, profile)
    vocabulary.save(to)
    batches = connection.stream(folder, "vector_texts", profile)
    Sequences.write((vocabulary.encode(batch["tokens"]) for batch in batches), to / "texts")


@step
def learn(study: Study[NormsSettings], profile: str) -> None:
    settings, corpus = study.settings, _corpus_folder(study.folder, profile)
    vocabulary, texts = Vocabulary.load(corpus), Sequences.mapped(corpus / "texts")
    with progress_bar(f"  {profile}") as advance:
        learnt = learn_vectors(
            vocabulary, texts, settings.vectors.trainer, SkipGram(seed=settings.seed), advance
        )
    learnt.save(corpus.parent / profile)
