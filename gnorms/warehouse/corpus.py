"""What the norms study puts in the warehouse to make its texts, whatever is asked of them."""

import pyarrow as pa

from gnorms.settings import NormsSettings
from gnorms.settings.norms import PAPER_LENGTHS
from gnorms.store.study import StudyFolder
from gnorms.text.lexicon import Lexicon
from gnorms.text.pack import Pack
from gnorms.text.patterns import abbreviation_pattern, mention_pattern
from gnorms.warehouse.sources import TEXTS, load, settings_row


def load_corpus_settings(
    folder: StudyFolder, settings: NormsSettings, pack: Pack, lexicon: Lexicon, known: pa.Table
) -> None:
    row = {
        "unit": (settings.unit, pa.string()),
        "lengths": (list(settings.lengths), pa.list_(pa.int32())),
        "paper_lengths": (list(settings.tokens or PAPER_LENGTHS), pa.list_(pa.int32())),
        "capitals_mark_names": (pack.grammar.capitals_mark_names, pa.bool_()),
        "seed": (settings.seed, pa.int32()),
        "languages": ([code.lower() for code in pack.grammar.codes], TEXTS),
        "object_pronouns": (list(pack.grammar.object_pronouns or ()), TEXTS),
        "all_pronouns": (pack.grammar.all_pronouns, TEXTS),
        "pronoun_prefixes": (pack.grammar.pronoun_prefixes, TEXTS),
        "function_words": (pack.function_words, TEXTS),
        "pronoun_pattern": (mention_pattern(lexicon.pronouns["token"].to_pylist()), pa.string()),
        "abbreviation_pattern": (abbreviation_pattern(pack), pa.string()),
    }
    tables = {
        "raw_pronouns": lexicon.pronouns,
        "raw_masks": lexicon.masks,
        "raw_known_words": known,
    }
    load(folder, tables | {"raw_corpus_settings": pa.table(settings_row(row))})
