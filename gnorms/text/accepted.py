"""A study's `masks.txt`: the audit proposes words as comments, and the user uncomments them."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from gnorms.errors import InputError
from gnorms.files import open_text, replacing
from gnorms.text.pack import numbered_lines
from gnorms.text.tokens import tokenize

MASKED = "<masked>"
_HEAD = """\
# Words to mask in this study, beside the language pack's. Each becomes the one token <masked>.
# The audit adds its proposals below, as comments. To accept one, remove the # before it and run
# the study again. Accept words that only name a person or their sex, not those that describe them.
"""


def is_pair_mask(word: str) -> bool:
    return bool(re.fullmatch(r"<[^\s/]+/[^\s/]+>", word))


def with_accepted(masks: Mapping[str, str], path: Path) -> dict[str, str]:
    """A pair's mask, such as <queen/king>, stands for all the words of its line."""
    accepted, merged = _accepted_masks(path), {}
    for word, replacement in masks.items():
        mask, space, ending = replacement.partition(" ")
        merged[word] = accepted.get(mask, mask) + space + ending
    return {word: mask for word, mask in accepted.items() if not is_pair_mask(word)} | merged


def _accepted_masks(path: Path) -> dict[str, str]:
    listed = [(number, word) for number, line in numbered_lines(path) for word in line.split()]
    masks = {}
    for (number, word), tokens in zip(listed, tokenize([word for _, word in listed]), strict=True):
        if is_pair_mask(word):
            tokens = [word.lower()]
        if len(tokens) != 1 or (not any(map(str.isalnum, word)) and word.isascii()):
            raise InputError(
                f"{path}, line {number}: `{word}` is not one word. Put spaces between words."
            )
        masks[tokens[0]] = MASKED
    return masks


def propose(path: Path, proposals: Sequence[tuple[str, str]]) -> None:
    """Add each word, with its reason, unless the file has it already. Nothing is removed."""
    text = _HEAD
    if path.exists():
        with open_text(path) as stream:
            text = "".join(f"{line}\n" for line in stream.read().splitlines())
    body = [line for line in text.splitlines() if line not in _HEAD.splitlines()]
    mentioned = {word for line in body for word in line.lstrip("# \t").partition("#")[0].split()}
    new = [f"# {word:<24} # {reason}\n" for word, reason in proposals if word not in mentioned]
    if new:
        with replacing(path) as temporary:
            temporary.write_text(text + "".join(new), encoding="utf-8")
