"""Opening the model behind a norms study's verdict."""

from functools import partial
from pathlib import Path

from gnorms.errors import InputError
from gnorms.models.scorer import TrainedStudy
from gnorms.norms.shelf import Shelf
from gnorms.results import Results
from gnorms.text.lexicon import Lexicon


def open_trained(results: Results, folder: Path) -> TrainedStudy:
    shelf = Shelf(folder)
    chosen = shelf.catalogue().chosen("robust")
    if chosen is None or chosen.auc is None:
        raise InputError("The study had too few posts to train a model, so it cannot score text.")
    classifier = shelf.get(chosen.recipe)
    folds = (partial(classifier.logits, fold=fold) for fold in range(len(classifier.folds)))
    return TrainedStudy(results, Lexicon.load(folder).apply, shelf.vocabulary, [*folds])
