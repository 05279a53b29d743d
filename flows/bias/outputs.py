"""Where each stage finds what the earlier ones made."""

import numpy as np
import pandas as pd

from gnorms.bias.analysis import Scored
from gnorms.bias.corpus import Corpus
from gnorms.bias.fitting import Budget
from gnorms.bias.pairs import Matching
from gnorms.bias.shelf import Shelf
from gnorms.settings import BiasSettings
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
    files = {
        one.name: folder.stage("scores") / f"{one.name}.npy" for one in shelf_of(folder).trained()
    }
    replies = pd.RangeIndex(len(corpus.replies), name="reply")
    scores = pd.DataFrame(
        {name: np.load(file) for name, file in files.items()}, replies, copy=False
    )
    matchings = (matching_of(folder, "robust"), matching_of(folder, "paper"))
    return Scored(corpus, *matchings, shelf_of(folder), scores)
