"""The stage that scores the sample."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from gnorms.files import replacing
from gnorms.norms.scoring import score_batch
from gnorms.settings import NormsSettings
from gnorms.store.study import Study, StudyFolder
from gnorms.warehouse import connection
from gnorms.warehouse.norms import load_scores

from ..spreading import spread
from ..stage import Work, stage, step
from .training import shelf_of


@stage
def scores(work: Work[NormsSettings]) -> None:
    """Score each text with the models that were not trained on it."""
    folder, shards = work.run.folder, []
    for number, batch in enumerate(connection.stream(folder, "texts_to_score")):
        shards.append(work.output / f"texts-{number}.parquet")
        pq.write_table(pa.table(batch), shards[-1])
    spread(work.run.study, score_shard, shards, work.advance)
    for shard in shards:
        shard.unlink()
    show_scores(folder)
    work.check(connection.profile(folder, "norms_scores"))


@step
def score_shard(study: Study[NormsSettings], shard: Path) -> None:
    shelf = shelf_of(study.folder)
    models = [shelf.get(trial.recipe) for trial in shelf.catalogue().trials]
    [texts] = pq.ParquetFile(shard).read().combine_chunks().to_batches()
    with replacing(shard.with_name(shard.name.replace("texts", "scores"))) as path:
        pq.write_table(score_batch(models, shelf.topics(), shelf.vocabulary, texts), path)


def show_scores(folder: StudyFolder) -> None:
    """To the warehouse, whose view holds absolute paths although the folder may have moved."""
    load_scores(folder, shelf_of(folder).catalogue(), folder.stage("scores"))
