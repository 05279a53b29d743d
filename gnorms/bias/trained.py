"""Opening the model behind a bias study's verdict."""

from pathlib import Path

from gnorms.bias.shelf import Shelf
from gnorms.bias.variants import ROBUST
from gnorms.errors import InputError
from gnorms.models.scorer import TrainedStudy
from gnorms.results import Results
from gnorms.text.substitutions import Substitutions


def open_trained(results: Results, folder: Path) -> TrainedStudy:
    shelf = Shelf(folder)
    folds = [model.logits for model in shelf.get(ROBUST)]
    if not folds:
        raise InputError(
            "The study matched too few replies to train a model, so it cannot score text."
        )
    return TrainedStudy(results, Substitutions.load(folder).apply, shelf.vocabulary, [*folds])
