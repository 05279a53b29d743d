"""What `study.toml` may say."""

import codecs
import difflib
import re
import tomllib
import unicodedata
import zoneinfo
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from gnorms.errors import InputError
from gnorms.files import open_text

Effort = Literal["quick", "standard", "full"]
MAX_TOKENS = 200


def _ordered(pair: tuple[Any, Any]) -> tuple[Any, Any]:
    if pair[0] > pair[1]:
        raise ValueError(f"{pair[0]} comes after {pair[1]}; swap them")
    return pair


def _not_a_number(value: object) -> object:
    # pydantic would take 20171017 for seconds since 1970.
    if isinstance(value, int | float):
        raise ValueError("write a date as 2017-10-17")
    return value


def _plain_values(given: object) -> list[str]:
    """One value or several, spelled as a column's values are once ingested."""
    values = given if isinstance(given, list) else [given]
    return [unicodedata.normalize("NFC", str(value)).strip().lower() for value in values]


def known_zone(name: str) -> str:
    zones = sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})
    if name in zones:
        return name
    by_city = [zone for zone in zones if zone.lower().endswith(name.lower())]
    nearest = by_city or difflib.get_close_matches(name, zones, n=1) or ["Europe/Stockholm"]
    raise ValueError(f"`{name}` is not a time zone. Try a name such as `{nearest[0]}`.")


Day = Annotated[date, BeforeValidator(_not_a_number)]
Days = Annotated[tuple[Day, Day], AfterValidator(_ordered)]
Length = Annotated[int, Field(ge=1, le=MAX_TOKENS)]
Texts = Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]
Values = Annotated[list[str], BeforeValidator(_plain_values)]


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
    def from_toml(cls, path: Path) -> Self:
        with open_text(path) as stream:
            text = "\n".join(stream.read().splitlines())
        try:
            return cls.model_validate(tomllib.loads(text))
        except tomllib.TOMLDecodeError as error:
            raise InputError(
                f"{path} is not valid TOML: {error}. Text needs straight quotes, "
                "paths need forward slashes, and dates look like 2017-10-17."
            ) from error
        except ValidationError as error:
            problems = "; ".join(_explain(problem) for problem in error.errors())
            raise InputError(f"{path}: {problems}") from error


def _explain(problem: Mapping[str, Any]) -> str:
    place = ".".join(part for part in problem["loc"] if isinstance(part, str))
    if problem["type"] == "missing":
        return f"`{place}` is missing or incomplete; add it"
    message = problem["msg"].removeprefix("Value error, ")
    return f"`{place}`: {message}" if place else message


class Columns(Section):
    """The user's names for a post's fields, where they are not obvious."""

    text: str | None = None
    time: str | None = None
    author: str | None = None
    id: str | None = None
    repost: str | None = None
    language: str | None = None


class Input(Section):
    paths: Texts = Field(min_length=1)
    columns: Columns = Columns()
    encoding: str | None = None
    day_first: bool | None = None
    max_rejected: float = Field(0.01, ge=0, le=1)

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        try:
            return name and codecs.lookup(name).name
        except LookupError:
            raise ValueError(f"`{name}` is not an encoding; try utf-8 or cp1252") from None


class Comparison(Section):
    """A group that the event did not reach."""

    column: str
    treated: Values = Field(min_length=1)
    control: Values = Field(min_length=1)

    @model_validator(mode="after")
    def _groups_differ(self) -> Self:
        if shared := sorted(set(self.treated) & set(self.control)):
            raise ValueError(f"`{shared[0]}` is both treated and control")
        return self


class Vectors(Section):
    trainer: Literal["torch", "gensim"] = "torch"
    path: str | None = None


class Settings(Section):
    study: Literal["norms"] = "norms"
    language: str = "en"
    timezone: Annotated[str, AfterValidator(known_zone)] = "UTC"
    event: Day
    window: Days | None = None
    effort: Effort = "standard"
    unit: Literal["post", "sentence"] | None = None
    tokens: Annotated[tuple[Length, Length], AfterValidator(_ordered)] = (10, 25)
    by: str | None = None
    comparison: Comparison | None = None
    seed: int = Field(0, ge=0, lt=2**31)
    names: Texts = []
    surnames: Texts = []
    max_training_posts: int = Field(2_000_000, ge=100)
    hashtags: Texts = []
    gaps: list[
        Annotated[Days, BeforeValidator(lambda v: v if isinstance(v, list) else [v, v])]
    ] = []
    detect_gaps: bool = True
    vectors: Vectors = Vectors()
    input: Input

    @field_validator("hashtags")
    @classmethod
    def _single_hashtags(cls, hashtags: list[str]) -> list[str]:
        for hashtag in hashtags:
            if not re.fullmatch(r"#?[^\s#,]+", hashtag):
                raise ValueError(f'`{hashtag}` is not one hashtag; write ["metoo", "timesup"]')
        return hashtags

    @model_validator(mode="after")
    def _event_in_window(self) -> Self:
        if self.window and not self.window[0] < self.event <= self.window[1]:
            raise ValueError(
                f"the event, {self.event}, must fall inside `window` "
                f"({self.window[0]} to {self.window[1]}) and after its first day"
            )
        return self
