"""Reading a TOML file into a model, with messages for the person who typed it."""

import difflib
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from gnorms.errors import SettingsError
from gnorms.files import open_text


class Section(BaseModel):
    """A table of a TOML file, in which an unknown key is an error."""

    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: object) -> object:
        for key in given if isinstance(given, Mapping) else ():
            if key not in cls.model_fields:
                known = list(cls.model_fields)
                nearest = difflib.get_close_matches(key.lower(), known, n=1)
                hint = f"Did you mean `{nearest[0]}`?" if nearest else f"Known: {', '.join(known)}"
                raise ValueError(f"unknown key `{key}`. {hint}")
        return given

    @classmethod
    def checked(cls, given: Mapping[str, Any], path: Path) -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            problems = "; ".join(_explain(problem) for problem in error.errors())
            raise SettingsError(f"{path}: {problems}") from error


def read_toml(path: Path) -> dict[str, Any]:
    with open_text(path) as stream:
        text = "\n".join(stream.read().splitlines())
    # Settings copied from a web page have no-break spaces.
    text = re.sub(r"(?m)^[^\"'\n]*", lambda start: start[0].replace("\u00a0", " "), text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(
            f"{path} is not valid TOML: {error}. Text needs straight quotes, "
            "paths need forward slashes, and dates look like 2017-10-17."
        ) from error


def _explain(problem: Mapping[str, Any]) -> str:
    place = ".".join(part for part in problem["loc"] if isinstance(part, str))
    if problem["type"] == "missing":
        return f"`{place}` is missing or incomplete; add it"
    message = problem["msg"].removeprefix("Value error, ")
    return f"`{place}`: {message}" if place else message
