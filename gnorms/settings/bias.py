"""What the `study.toml` of a bias study may say."""

from typing import Literal

from pydantic import Field, field_validator

from gnorms.settings.common import CommonSettings, InputOptions, Role, Texts, Values
from gnorms.settings.section import Section

FEWEST_ADDRESSEES = 5  # of each gender, for a verdict


class Columns(Section):
    """The user's names for the fields, where they are not obvious."""

    post_id: str | None = None
    post_text: str | None = None
    reply_text: str | None = None
    reply_to: str | None = None
    addressee: str | None = None
    responder: str | None = None
    gender: str | None = None
    name: str | None = None


class Input(InputOptions):
    posts: Texts = Field(min_length=1)
    replies: Texts = []
    addressees: Texts = []
    columns: Columns = Columns()

    @property
    def patterns(self) -> dict[Role, list[str]]:
        if not self.replies:
            return {"threads": self.posts, "addressees": self.addressees}
        return {"posts": self.posts, "replies": self.replies, "addressees": self.addressees}


class Transfer(Section):
    """A file of labelled texts, which the models score without having been trained on it."""

    path: str
    positive: Values = Field(min_length=1)
    text: str | None = None
    label: str | None = None
    header: list[str] | None = None


class BiasSettings(CommonSettings):
    study: Literal["bias"] = "bias"
    genders: Values = ["woman", "man"]
    traits: Texts = []
    lexicons: Texts = []
    transfer: list[Transfer] = []
    input: Input

    @field_validator("genders")
    @classmethod
    def _two_values(cls, genders: list[str]) -> list[str]:
        if len(genders) != 2 or len(set(genders)) != 2:
            raise ValueError('name two values of the gender column, such as ["W", "M"]')
        return genders

    @field_validator("transfer", mode="before")
    @classmethod
    def _one_or_many(cls, given: object) -> object:
        return [given] if isinstance(given, dict) else given
