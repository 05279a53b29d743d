"""Where each stage finds what the earlier ones made."""

import pandas as pd

from gnorms.bias.analysis import Scored
from gnorms.bias.corpus import Corpus
from gnorms.bias.fitting import Budget
from gnorms.bias.pairs import Matching
from gnorms.bias.shelf import Shelf
from gnorms.settings import BiasSettings
from gnorms.store.frames import read_frame
from gnorms.store.study import StudyFolder


def budget_of(settings: BiasSettings) -> Budget:
    return Budget(settings.effort != "quick", settings.max_training_posts, settings.seed)


def corpus_of(folder: StudyFolder) -> Corpus:
    return Corpus.load(folder.stage("sample"))


def matching_of(folder: StudyFolder, profile: str) -> Matching:
    return Matching.load(folder.stage("matching") / f"{profile}.safetensors")


def shelf_of(folder: StudyFolder) -> Shelf:
    return Shelf(folder.stage("classifiers") / "shelf")


def scored_of(folder: StudyFolder) -> Scored:
    corpus = corpus_of(folder)
    scores = read_frame(folder.stage("scores") / "scores.parquet")
    scores = scores.reindex(pd.RangeIndex(len(corpus.replies), name="reply"))
    matchings = (matching_of(folder, "robust"), matching_of(folder, "paper"))
    return Scored(corpus, *matchings, shelf_of(folder), scores)
