"""Every regression column of the paper, as data."""

from dataclasses import dataclass, replace

from gnorms.stats.regression import Specification


@dataclass(frozen=True)
class Rows:
    """Which posts a column uses."""

    both_years: bool = False
    pairs: tuple[str, ...] = ("gender",)
    label: int | None = None
    stayers: bool = False  # in the event year, only users who post on both sides of the event
    daily_difference: bool = False  # one row a day: the event year's mean less the earlier year's


@dataclass(frozen=True)
class Column:
    id: str
    title: str
    rows: Rows
    spec: Specification

    @property
    def is_curve(self) -> bool:
        """With time trends the effect is a curve, and no one coefficient sums it up."""
        return any("*" in term for term in self.spec.terms)


def _quadratic(factor: str) -> tuple[str, ...]:
    return ("1", "t", "t*t") if factor == "1" else (factor, f"{factor}*t", f"{factor}*t*t")


def _newey_west(column: Column) -> Column:
    spec = replace(column.spec, errors="newey_west", clusters=("t",))
    return replace(column, id=f"{column.id}_newey_west", spec=spec)


def _on_daily_differences(column: Column) -> Column:
    spec = replace(column.spec, terms=("1", "after"), effects=())
    rows = replace(column.rows, daily_difference=column.rows.both_years)
    return _newey_west(replace(column, rows=rows, spec=spec))


_FOLLOW, _LANGUAGE, _SHE = "follow_norms", "gendered_language", "she_count"
_DAY, _USER, _DAY_AND_USER = ("calendar_day",), ("user",), ("calendar_day", "user")
_YEAR, _YEARS = Rows(), Rows(both_years=True)
_YEAR_CUT, _YEARS_CUT = Rows(stayers=True), Rows(both_years=True, stayers=True)
_WITH_PLACEBO = Rows(pairs=("gender", "placebo"))
_RAW = Specification(_FOLLOW, ("1", "after"), errors="robust")
_AFTER, _TREND, _GENDER, _BEFORE = map(_quadratic, ("after", "1", "gender", "before"))


def _baseline(outcome: str, effects: tuple[str, ...] = _DAY) -> Specification:
    return Specification(outcome, ("event_year", "after"), effects, clusters=effects)


def _curve(terms: tuple[str, ...], effects: tuple[str, ...] = ()) -> Specification:
    return Specification(_FOLLOW, terms, effects, clusters=effects or _DAY)


_TABLE_6 = [
    Column("paper.raw", "Raw", _YEAR, _RAW),
    Column("paper.baseline", "Baseline", _YEARS, _baseline(_FOLLOW)),
    Column("paper.gendered_language", "Cutoff independence", _YEARS, _baseline(_LANGUAGE)),
    Column("paper.she_count", "Female focus", _YEARS, _baseline(_SHE)),
]
_TABLE_7 = [
    Column(f"paper.{outcome}_{name.lower()}", name, Rows(True, label=label), _baseline(outcome))
    for outcome in (_LANGUAGE, _FOLLOW)
    for name, label in (("She", 1), ("He", 0))
]
_TABLE_9 = [
    Column("paper.raw_cut", "Raw: sample cut", _YEAR_CUT, _RAW),
    Column("paper.baseline_cut", "Baseline: sample cut", _YEARS_CUT, _baseline(_FOLLOW)),
    Column(
        "paper.user_fe",
        "User FE",
        _YEAR_CUT,
        Specification(_FOLLOW, ("after",), _USER, clusters=_USER),
    ),
    Column(
        "paper.baseline_user_fe", "Baseline: user FE", _YEARS_CUT, _baseline(_FOLLOW, _DAY_AND_USER)
    ),
]
_TABLE_10 = [
    Column("paper.placebo", "Placebo", Rows(pairs=("placebo",)), _curve(_TREND + _AFTER)),
    Column("paper.placebo_trends", "Time trends", _WITH_PLACEBO, _curve(_TREND + _AFTER + _GENDER)),
    Column("paper.placebo_day_fe", "Time FE", _WITH_PLACEBO, _curve(_AFTER + _GENDER, _DAY)),
    Column(
        "paper.placebo_user_fe",
        "Time and user FE",
        replace(_WITH_PLACEBO, stayers=True),
        _curve(_AFTER, _DAY_AND_USER),
    ),
]
_TABLE_B4 = [
    Column("paper.trends_either_side", "Either side", _YEAR, _curve(_AFTER + _BEFORE)),
    Column("paper.trends", "Time trends", _YEAR, _curve(_TREND + _AFTER)),
    Column("paper.trends_user_fe", "User FE", _YEAR_CUT, _curve(_TREND[1:] + _AFTER, _USER)),
    Column(
        "paper.trends_day_user_fe",
        "User and day FE",
        _YEARS_CUT,
        _curve(_AFTER + _BEFORE, _DAY_AND_USER),
    ),
]
_PARTS = (("from_share", "From the share"), ("from_accuracy", "From accuracy"))
_SPLIT = [
    Column(f"paper.baseline_{part}", title, _YEARS, _baseline(part)) for part, title in _PARTS
]
_RAW_SPLIT = [
    Column(f"paper.raw_{part}", title, _YEAR, Specification(part, ("1", "after"), clusters=_DAY))
    for part, title in _PARTS
]

TABLES = {
    "split": [_TABLE_6[1], *_SPLIT, _TABLE_6[0], *_RAW_SPLIT],
    "6": _TABLE_6,
    "7": _TABLE_7,
    "9": _TABLE_9,
    "10": _TABLE_10,
    "10_newey_west": [_newey_west(column) for column in _TABLE_10[:3]],
    "B4": _TABLE_B4,
    "B4_newey_west": [_newey_west(column) for column in _TABLE_B4[:2]],
    "B5": [_on_daily_differences(column) for column in _TABLE_6],
    "B6": [_on_daily_differences(column) for column in _TABLE_7],
}
COLUMNS = {column.id: column for columns in TABLES.values() for column in columns}
