"""First names from Faker and Mimesis, and names from a user's register."""

import csv
import importlib
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from gnorms.errors import InputError
from gnorms.files import open_text
from gnorms.text.pack import Pack, table_words

_HEADER_LINES = 10


def packaged_first_names(
    pack: Pack, faker: Sequence[str], mimesis: Sequence[str] = ()
) -> list[str]:
    """The first names of these locales."""
    from mimesis import Person
    from mimesis.exceptions import LocaleError

    names: list[str] = []
    try:
        for locale in faker:
            provider = importlib.import_module(f"faker.providers.person.{locale}").Provider
            names += provider.first_names
        for locale in mimesis:
            # Mimesis has no public way to list its names, only to draw one.
            by_gender = Person(locale)._extract(["names"])
            names += [name for listed in by_gender.values() for name in listed]
    except (ModuleNotFoundError, LocaleError) as error:
        raise InputError(
            f"{pack.folder / 'pack.toml'}: there are no names for the locale `{locale}`."
        ) from error
    return names


def word_test(pack: Pack) -> Callable[[str], bool]:
    """Whether the pack's dictionaries have a lower-case word."""
    from simplemma.strategies.dictionaries import DEFAULT_DICTIONARY_FACTORY as factory

    try:
        dictionaries = [factory.get_dictionary(code) for code in pack.grammar.names.dictionaries]
    except ValueError as error:
        raise InputError(f"{pack.folder / 'pack.toml'}: `dictionaries`: {error}.") from error
    return lambda word: any(word in dictionary for dictionary in dictionaries)


def read_register(path: Path, pack: Pack | None = None) -> list[str]:
    """The column headed `name` (or the like), or else the first."""
    with open_text(path) as stream:
        lines = stream.read().splitlines()
    head = "".join(lines[:100])
    rows = list(csv.reader(lines, delimiter=max(",;\t|", key=head.count), skipinitialspace=True))
    headings = table_words("name_headings", pack)
    headers = (
        (number + 1, position)
        for number, row in enumerate(rows[:_HEADER_LINES])
        for position, cell in enumerate(row)
        if re.sub(r"[\s_]|s$", "", cell.strip().lower()) in headings
    )
    first, column = next(headers, (0, 0))
    names = [row[column] for row in rows[first:] if len(row) > column and row[column].strip()]
    if sum(name.strip()[0].isalpha() for name in names) * 2 <= len(names):
        raise InputError(f"{path} has no column of names. Give that column the heading `name`.")
    return names
