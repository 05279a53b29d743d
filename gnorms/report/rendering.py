"""Filling templates, so that a user's text stays text in HTML and in LaTeX."""

import re
from functools import cache

import jinja2
from markupsafe import Markup, escape

_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "−": "$-$",
    "×": r"$\times$",
    "²": "$^2$",
    "’": "'",
    "“": "``",
    "”": "''",
    "…": r"\dots{}",
    "–": "--",
    **{character: f"\\{character}" for character in "&%$#_{}"},
    # Braces stop ligatures, and stop a row's first cell from being read as an option to \\.
    **{character: f"{{{character}}}" for character in "[]*<>-`"},
}


def render(template: str, **values: object) -> str:
    return _environment(template.endswith(".tex")).get_template(template).render(values)


def _with_code(text: str) -> Markup:
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def latex_text(value: object) -> str:
    return "".join(map(_latex_character, str(value)))


def _latex_character(character: str) -> str:
    if character in _LATEX:
        return _LATEX[character]
    if " " <= character <= "~" or "À" <= character <= "ÿ":
        return character
    return (
        " "
        if character.isspace() or character < "À"
        else f"\\uni{{{ord(character):04X}}}{{{character}}}"
    )


@cache
def _environment(latex: bool) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("gnorms.report"),
        autoescape=not latex,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        comment_start_string="{##",
    )
    environment.filters |= {"tex": latex_text, "code": _with_code}
    return environment
