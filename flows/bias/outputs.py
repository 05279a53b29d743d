"""Where each stage finds what the earlier ones made."""

from gnorms.bias.corpus import Corpus
from gnorms.bias.fitting import Budget
from gnorms.bias.pairs import Matching
from gnorms.models.store import ModelStore
from gnorms.settings import BiasSettings
from gnorms.store.study import StudyFolder


def budget_of(settings: BiasSettings) -> Budget:
    return Budget(settings.effort != "quick", settings.max_training_posts, settings.seed)


def corpus_of(folder: StudyFolder) -> Corpus:
    return Corpus.load(folder.stage("sample"))


def matching_of(folder: StudyFolder, profile: str) -> Matching:
    return Matching.load(folder.stage("matching") / f"{profile}.safetensors")


def store_of(folder: StudyFolder) -> ModelStore:
    return ModelStore(folder.stage("classifiers") / "models")
