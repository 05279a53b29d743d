"""The stage that joins replies to their posts and addressees."""

from dataclasses import replace

from gnorms.settings import BiasSettings
from gnorms.text.known_words import known_words
from gnorms.text.study_masks import pack_and_masks
from gnorms.text.substitutions import Substitutions
from gnorms.warehouse import connection
from gnorms.warehouse.bias import load_settings, read_counts, write_corpus
from gnorms.warehouse.filters import require_filter_values

from ..stage import Work
from .extras import read_extras


def sample(work: Work[BiasSettings]) -> None:
    """Link replies to posts, substitute gendered words and names, and deal the addressees."""
    folder = work.folder
    read_extras(work.study)  # a mistake in these should show before the training, not after
    pack, masks = pack_and_masks(work.study)
    substitutions = Substitutions.of(pack, masks)
    known = known_words(pack, masks, spared=pack.grammar.titles)  # a title takes its name with it
    load_settings(work.study, work.run.sources, pack, substitutions, known)
    work.build()
    kinds = connection.select(folder, "bias_word_kinds", "*", "word")
    replace(substitutions, word_kinds=kinds).save(work.output)
    require_filter_values(work.study)
    read_counts(folder).require_both_genders(connection.query(folder, "genders_found").to_pandas())
    work.check_model("replies", "bias_replies")
    write_corpus(folder, work.study.settings, pack, work.output)
