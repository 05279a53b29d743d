"""What the `study.toml` of a norms study may say."""

import re
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from gnorms.settings.common import CommonSettings, InputOptions, Role, Texts, Values
from gnorms.settings.section import Section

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


Day = Annotated[date, BeforeValidator(_not_a_number)]
Days = Annotated[tuple[Day, Day], AfterValidator(_ordered)]
Length = Annotated[int, Field(ge=1, le=MAX_TOKENS)]


class Columns(Section):
    """The user's names for a post's fields, where they are not obvious."""

    text: str | None = None
    time: str | None = None
    author: str | None = None
    id: str | None = None
    repost: str | None = None
    language: str | None = None
    reply_to: str | None = None


class Input(InputOptions):
    paths: Texts = Field(min_length=1)
    columns: Columns = Columns()

    @property
    def patterns(self) -> dict[Role, list[str]]:
        return {"timeline": self.paths}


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


class Monitor(Section):
    start: Day | None = None
    weeks: int = Field(default=52, ge=1, le=260)


class NormsSettings(CommonSettings):
    study: Literal["norms"] = "norms"
    event: Day
    window: Days | None = None
    unit: Literal["post", "sentence"] | None = None
    tokens: Annotated[tuple[Length, Length], AfterValidator(_ordered)] = (10, 25)
    by: str | None = None
    comparison: Comparison | None = None
    hashtags: Texts = []
    gaps: list[
        Annotated[Days, BeforeValidator(lambda v: v if isinstance(v, list) else [v, v])]
    ] = []
    detect_gaps: bool = True
    vectors: Vectors = Vectors()
    monitor: Monitor = Monitor()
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
