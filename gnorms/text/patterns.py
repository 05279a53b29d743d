"""Regular expressions that SQL applies to a text before it is tokenised."""

import re
from collections.abc import Iterable

from gnorms.text.pack import Pack, abbreviations


def mention_pattern(forms: Iterable[str]) -> str:
    """Matches every text that has one of these tokens, and few others."""
    stems = sorted({re.escape(form.split("'")[0]) for form in forms})
    return rf"(?i)(?:^|\PL)(?:{'|'.join(stems)})(?:\PL|$)"


def abbreviation_pattern(*packs: Pack) -> str:
    """Matches a full stop that ends no sentence, with the word before it."""
    listed = sorted({re.escape(word) for pack in packs for word in abbreviations(pack)})
    # A single letter is an initial, unless it is the English I.
    return rf"((?:^|[\s.(])(?:{'|'.join([*listed, '[a-hj-z]'])})\.) "
