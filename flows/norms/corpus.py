"""The stage that finds the corpus's texts."""

from dataclasses import replace

from gnorms.settings import NormsSettings
from gnorms.text.known_words import known_words
from gnorms.text.lexicon import Lexicon
from gnorms.text.study_masks import pack_and_masks
from gnorms.warehouse import connection
from gnorms.warehouse.corpus import load_corpus_settings

from ..stage import Work


def texts(work: Work[NormsSettings]) -> None:
    """Blank the pronoun, mask names and gendered words, and deal the calendar weeks into folds."""
    pack, masks = pack_and_masks(work.study)
    lexicon = Lexicon.of_robust(pack, masks)
    load_corpus_settings(work.folder, work.study.settings, pack, lexicon, known_words(pack, masks))
    work.build()
    kinds = connection.select(work.folder, "norms_word_kinds", "*", "word")
    replace(lexicon, word_kinds=kinds).save(work.output)
    work.check_model("texts", "norms_texts")
