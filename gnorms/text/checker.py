"""Checks of a language pack that go beyond whether it can be read."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from gnorms.text.lexicon import Lexicon
from gnorms.text.masks import FIRST_NAME, as_tokens, build_masks
from gnorms.text.pack import Pack
from gnorms.text.tokens import tokenize

_FEW_PAIRED_WORDS, _FEW_NAMES = 100, 500


@dataclass(frozen=True)
class PackReport:
    errors: list[str]  # each would let the answer leak, or leave a listed word unmasked
    warnings: list[str]
    paired_words: int
    first_names: int


def check_pack(pack: Pack) -> PackReport:
    masks = build_masks(pack)
    Lexicon.of_paper(pack, masks)
    paired = sum(len(female) + len(male) for female, male in pack.pairs)
    names = Counter(masks.values())[FIRST_NAME]
    concerns = {
        "pack.toml lists no `other_pronouns`, such as her.": not pack.grammar.other_pronouns,
        "`other_pronouns` is one list. List it by pronoun, so that texts with only him or her are "
        "used too.": bool(pack.grammar.other_forms)
        and isinstance(pack.grammar.other_pronouns, list),
        "pack.toml has no [placebo] pair, so Table 10 will be empty.": not pack.grammar.placebo,
        f"pairs.txt has only {paired} words; the built-in packs have over 400.": paired
        < _FEW_PAIRED_WORDS,
        f"Only {names} first names are masked. List locales under [names].": names < _FEW_NAMES,
    }
    warnings = [concern for concern, applies in concerns.items() if applies]
    return PackReport(list(pack_errors(pack)), warnings, paired, names)


def pack_errors(pack: Pack) -> Iterator[str]:
    grammar = pack.grammar
    paired = [word for female, male in pack.pairs for word in female + male]
    for file, words in (("pairs.txt", paired), ("pack.toml", grammar.other_forms)):
        for word, tokens in zip(words, tokenize(words), strict=True):
            if len(tokens) != 1:
                yield f"{file}: `{word}` is split into `{' '.join(tokens)}`, so it never matches."
    lines_with = Counter(word for female, male in pack.pairs for word in _lowered(female + male))
    for word in (word for word, lines in lines_with.items() if lines > 1):
        yield f"pairs.txt: `{word}` is on two lines, so one of them has lost a side."
    first, second = grammar.pronouns.values()
    for form in sorted(as_tokens([*first, *second]) & as_tokens(paired + grammar.other_forms)):
        yield f"`{form}` is both a pronoun to guess and a word to mask. Keep it in one place."
    for blank in sorted(set(first.values()) ^ set(second.values())):
        yield f"pack.toml: only one pronoun becomes `{blank}`, which gives the answer away."


def _lowered(words: list[str]) -> set[str]:
    return {word.lower() for word in words}
