"""The stage that draws the he/she sample."""

from gnorms.norms.counts import Counts
from gnorms.settings import NormsSettings
from gnorms.text.lexicon import Lexicon
from gnorms.text.study_masks import pack_and_masks
from gnorms.warehouse import connection
from gnorms.warehouse.build import run_dbt
from gnorms.warehouse.norms import load_settings, read_window

from ..stage import Work, stage


@stage
def sample(work: Work[NormsSettings]) -> None:
    """Blank the pronoun, mask gendered words, and assign folds and splits."""
    folder, settings = work.run.folder, work.run.study.settings
    pack, masks = pack_and_masks(work.run.study)
    lexicon = Lexicon.of(pack, masks, placebo=settings.effort != "quick")
    lexicon.save(work.output)
    load_settings(folder, settings, pack, lexicon)
    run_dbt(folder, "run", "--select", "tag:sample")
    read_window(folder).check()
    Counts(connection.read_model(folder, "norms_flow")).require_sample(bool(settings.comparison))
    work.check(connection.profile(folder, "norms_sample"))
