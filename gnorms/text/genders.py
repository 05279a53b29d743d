"""What the values of a gender column mean. One that could mean either gender is never guessed."""

from collections.abc import Iterable, Mapping

from gnorms.text.pack import Pack, table_words

MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "unknown", "?", "-", "."})
# M is a woman in Spanish and Portuguese, beside H or V. F is a man in Hungarian, beside N.
_MEN_BESIDE_MUJER, _WOMEN_BESIDE_FERFI = {"h", "v"}, {"n", "nő"}


def gender_groups(
    values: Iterable[str], declared: Mapping[str, str] | None = None, pack: Pack | None = None
) -> dict[str, str]:
    """Map each lower-case value to `woman`, `man`, or itself as a group of its own.

    `declared` has the user's word for some. Values that mean "unknown" are left out.
    """
    codes = {code: gender for gender in ("woman", "man") for code in table_words(gender, pack)}
    present = set(values) - MISSING
    meant = {(codes | dict(declared or {})).get(value) for value in present}
    if "woman" not in meant or present & _MEN_BESIDE_MUJER:
        del codes["m"]
    if "man" not in meant and present & _WOMEN_BESIDE_FERFI:
        del codes["f"]
    codes |= declared or {}
    return {value: codes.get(value, value) for value in present}
