"""The stage that finds the corpus's texts."""

from gnorms.settings import NormsSettings
from gnorms.text.lexicon import Lexicon
from gnorms.text.study_masks import pack_and_masks
from gnorms.warehouse.corpus import load_corpus_settings

from ..stage import Work


def texts(work: Work[NormsSettings]) -> None:
    """Blank the pronoun, mask gendered words, and deal the calendar weeks into folds."""
    pack, masks = pack_and_masks(work.study)
    lexicon = Lexicon.of(pack, masks)
    lexicon.save(work.output)
    load_corpus_settings(work.folder, work.study.settings, pack, lexicon)
    work.build()
    work.check_model("texts", "norms_texts")
