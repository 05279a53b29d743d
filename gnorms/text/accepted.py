"""A study's `masks.txt`: the audit proposes words as comments, and the user uncomments them."""

from collections.abc import Sequence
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


def accepted_masks(path: Path) -> dict[str, str]:
    listed = [(number, word) for number, line in numbered_lines(path) for word in line.split()]
    masks = {}
    for (number, word), tokens in zip(listed, tokenize([word for _, word in listed]), strict=True):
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
