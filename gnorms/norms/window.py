"""The dates that a study covers."""

from dataclasses import dataclass
from datetime import date, timedelta

from gnorms.errors import SettingsError


@dataclass(frozen=True)
class Window:
    event: date
    first_day: date
    last_day: date
    has_earlier_year: bool
    data_first_day: date | None
    data_last_day: date | None
    years_earlier: int = 1  # how far back the comparison lies

    @property
    def earlier(self) -> str:
        return (
            "a year earlier" if self.years_earlier == 1 else f"{self.years_earlier} years earlier"
        )

    @property
    def days_earlier(self) -> int:
        return round(365.25 * self.years_earlier)

    @property
    def days_before(self) -> int:
        return (self.event - self.first_day).days

    @property
    def days(self) -> int:
        return (self.last_day - self.first_day).days + 1

    def day(self, offset: int) -> date:
        return self.event + timedelta(int(offset))

    def check(self, is_event: bool = True) -> None:
        if self.data_first_day is None or self.data_last_day is None:
            raise SettingsError(
                "The sample is empty: no record is an original post with text in the study's "
                "language. Check `language`, any `keep`, `drop` or `comparison.treated`, and the "
                "text, repost and language columns."
            )
        if is_event and not self.data_first_day < self.event <= self.data_last_day:
            raise SettingsError(
                f"The event, {self.event}, is outside the data, which run from "
                f"{self.data_first_day} to {self.data_last_day}. Set `event` to a date with posts "
                "on both sides of it."
            )

    def require_earlier_year(self) -> None:
        if not self.has_earlier_year:
            raise SettingsError(
                f"`comparison` is `earlier_year`, but the posts start on {self.data_first_day}, "
                f"and do not cover the dates around {self.event} {self.earlier}. Add those posts, "
                "or leave `comparison` out."
            )
