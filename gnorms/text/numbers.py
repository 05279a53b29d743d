"""A column of numbers as people write them. Its values together show what a comma or a stop is."""

import numpy as np
import pandas as pd

from gnorms.errors import UnsupportedError

_DECORATION = r"[\s'’_%$€£¥]|kr$"  # spaces and apostrophes only ever group digits


def read_numbers(written: pd.Series) -> pd.Series:
    """NaN where a value is missing or is no number. Refuses a column that reads two ways."""
    plain = written.astype("str").str.replace(_DECORATION, "", regex=True).str.replace("−", "-")
    by_point, by_comma = _read(plain, ",", "."), _read(plain, ".", ",")
    doubtful = plain[by_point.notna() & by_comma.notna() & (by_point != by_comma)]
    if doubtful.empty:
        return by_point.fillna(by_comma)
    only_point, only_comma = (
        (one.notna() & other.isna()).any()
        for one, other in ((by_point, by_comma), (by_comma, by_point))
    )
    if only_point != only_comma:
        return by_point if only_point else by_comma
    whole = plain[plain.str.fullmatch(r"[+-]?[1-9]\d*", na=False)]
    if not only_point and doubtful.str.contains(",").nunique() == 1:
        # With no whole number beside them, the two readings differ only in their unit.
        if whole.empty:
            return by_point
        # A program that writes 950 with no decimals would not pad 1.2 to 1.200.
        if doubtful.str.endswith("0").any():
            return by_point.where(by_point.abs() > by_comma.abs(), by_comma)
    raise UnsupportedError("its commas or stops could mark either thousands or decimals")


def _read(plain: pd.Series, group: str, point: str) -> pd.Series:
    grouped = rf"[1-9]\d{{0,2}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}}"  # in India, also by twos
    number = rf"[+-]?(?:(?:{grouped}|\d+)(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][+-]?\d+)?"
    fits = plain.str.fullmatch(number, na=False)
    numbers = plain[fits].str.replace(group, "").str.replace(point, ".").astype(float)
    return numbers.where(np.isfinite(numbers)).reindex(plain.index)
