"""The stage that draws the he/she sample."""

from gnorms.settings import NormsSettings
from gnorms.store.study import Study
from gnorms.text.lexicon import Lexicon
from gnorms.text.study_masks import pack_and_masks
from gnorms.warehouse import connection
from gnorms.warehouse.build import run_dbt
from gnorms.warehouse.norms import load_settings, read_counts, read_window

from ..stage import Work, stage


@stage
def sample(work: Work[NormsSettings]) -> None:
    """Blank the pronoun, mask gendered words, and assign folds and splits."""
    folder = work.run.folder
    draw_sample(work.run.study).save(work.output)
    read_window(folder).check()
    read_counts(folder).require_sample(bool(work.run.study.settings.comparison))
    work.check(connection.profile(folder, "norms_sample"))


def draw_sample(study: Study[NormsSettings]) -> Lexicon:
    pack, masks = pack_and_masks(study)
    lexicon = Lexicon.of(pack, masks, placebo=study.settings.effort != "quick")
    load_settings(study.folder, study.settings, pack, lexicon)
    run_dbt(study.folder, "run", "--select", "tag:sample")
    return lexicon
