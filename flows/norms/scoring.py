"""The stage that scores the sample."""

from gnorms.norms.scoring import write_scores
from gnorms.settings import NormsSettings
from gnorms.warehouse import connection
from gnorms.warehouse.norms import load_scores

from ..stage import Work, stage
from .training import shelf_of


@stage
def scores(work: Work[NormsSettings]) -> None:
    """Score each text with the models that were not trained on it."""
    folder, path = work.run.folder, work.output / "scores.parquet"
    shelf = shelf_of(folder)
    catalogue = shelf.catalogue()
    models = [shelf.get(trial.recipe) for trial in catalogue.trials]
    write_scores(
        models, shelf.topics(), shelf.vocabulary, connection.stream(folder, "texts_to_score"), path
    )
    load_scores(folder, catalogue, path)
    work.check(connection.profile(folder, "norms_scores"))
