"""The paper's regression tables."""

import numpy as np
import pandas as pd

from gnorms.errors import UnsupportedError
from gnorms.norms.analysis import PaperAnalysis
from gnorms.norms.paper import FittedColumn
from gnorms.norms.specifications import TABLES
from gnorms.report.table import Content
from gnorms.stats.inference import p_value

TITLES = {
    "split": "The paper's estimates, split exactly into share and accuracy",
    "6": "Table 6. Results without user fixed effects",
    "7": "Table 7. Posts about women and about men",
    "9": "Table 9. Results with user fixed effects",
    "10": "Table 10. Results against the placebo",
    "10_newey_west": "Table 10, with Newey-West errors",
    "B4": "Table B4. Results with time trends",
    "B4_newey_west": "Table B4, with Newey-West errors",
    "B5": "Table B5. Table 6 on daily means, with Newey-West errors",
    "B6": "Table B6. Table 7 on daily means, with Newey-West errors",
}
_OUTCOMES = {
    "follow_norms": "Follow Norms",
    "gendered_language": "Gendered Language",
    "she_count": "She Count",
    "from_share": "Follow Norms",
    "from_accuracy": "Follow Norms",
}
_TERMS = {
    "1": "Constant",
    "after": "After",
    "before": "Before",
    "event_year": "Event year",
    "gender": "He/she",
}
_GROUPS = {"calendar_day": "day", "user": "user"}


def regression_table(analysis: PaperAnalysis, name: str) -> Content:
    columns = TABLES[name]
    fits = {f"({n}) {c.title}": analysis.columns.get(c.id) for n, c in enumerate(columns, 1)}
    reasons: dict[str, list[str]] = {}
    for number, column in enumerate(columns, 1):
        if column.id in analysis.unsupported:
            reasons.setdefault(analysis.unsupported[column.id], []).append(f"({number})")
    fitted = [fit for fit in fits.values() if fit]
    if not fitted:
        raise UnsupportedError(" ".join(reasons))

    curves = columns[0].is_curve
    terms = (
        list(dict.fromkeys(term for fit in fitted for term in fit.regression.terms))
        if curves
        else ["after"]
    )
    cells = {
        title: _cells(fit, terms) if fit else {"Outcome": "not available"}
        for title, fit in fits.items()
    }
    labels = list(_cells(fitted[0], terms))
    shown = pd.DataFrame(cells, index=labels).reset_index(names=" ")
    shown[" "] = shown[" "].where(~shown[" "].str.startswith("se "), "")

    notes = ["Standard errors are in brackets. *** p < 0.01, ** p < 0.05, * p < 0.1."]
    if curves:
        notes.append(
            "Coefficients are in percentage points, and t counts days from the window's first."
        )
    notes += [f"{', '.join(numbers)}: {reason}" for reason, numbers in reasons.items()]
    notes += [
        note for number, fit in enumerate(fits.values(), 1) if fit for note in _notes(number, fit)
    ]
    missing = [
        {"id": c.id, "not_available": analysis.unsupported[c.id]}
        for c in columns
        if c.id in analysis.unsupported
    ]
    return Content(
        pd.DataFrame([row for fit in fitted for row in _tidy(fit)] + missing),
        " ".join(notes),
        shown,
    )


def _tidy(fit: FittedColumn) -> list[dict[str, object]]:
    regression, scale = fit.regression, 100 if fit.column.is_curve else 1
    p_values = p_value(np.array(regression.coefficients), regression.se, regression.df)
    return [
        {
            "id": fit.column.id,
            "outcome": fit.column.spec.outcome,
            "term": term,
            "estimate": scale * estimate,
            "se": scale * se,
            "p": p,
            "df": regression.df,
            "mean_before": scale * fit.mean_before,
            "posts": fit.posts,
            "days": fit.days,
            "users": fit.users,
        }
        for term, estimate, se, p in zip(
            regression.terms, regression.coefficients, regression.se, p_values, strict=True
        )
    ]


def _cells(fit: FittedColumn, terms: list[str]) -> dict[str, str]:
    spec, rows = fit.column.spec, pd.DataFrame(_tidy(fit)).set_index("term")
    cells = {"Outcome": _OUTCOMES[spec.outcome]}
    for term in terms:
        label = " × ".join(_TERMS.get(part, part) for part in term.replace("t*t", "t²").split("*"))
        cells[label] = cells[f"se {label}"] = ""
        if term in rows.index:
            estimate, se, p = rows.loc[term, ["estimate", "se", "p"]]
            digits = 5 if "t*t" in term else 3
            stars = "*" * sum(p < level for level in (0.1, 0.05, 0.01))
            cells[label] = f"{estimate:.{digits}f}{stars}".replace("-", "−")
            cells[f"se {label}"] = f"({se:.{digits}f})"
    if not fit.column.is_curve:
        change = rows.loc["after", "estimate"] / fit.mean_before if fit.mean_before else None
        cells["Of the mean before"] = "" if change is None else f"{change:.1%}".replace("-", "−")
    clusters = " and ".join(_GROUPS.get(name, name) for name in spec.clusters)
    errors = {
        "robust": "robust",
        "clustered": f"by {clusters}",
        "newey_west": f"Newey-West, lag {spec.lags}",
    }
    by_day = "calendar_day" in spec.effects or fit.column.rows.daily_difference
    return cells | {
        "Day effects": "yes" if by_day else "no",
        "User effects": "yes" if "user" in spec.effects else "no",
        "Errors": errors[spec.errors],
        "Posts": f"{fit.posts:,}",
        "Days": f"{fit.days:,}",
        "Users": f"{fit.users:,}" if fit.users else "",
        "Years": "both" if fit.column.rows.both_years else "event",
    }


def _notes(number: int, fit: FittedColumn) -> list[str]:
    notes = []
    if fit.regression.repaired:
        notes.append(
            f"({number}): a negative variance was repaired by clipping eigenvalues at zero."
        )
    if fit.column.is_curve:
        spans = [f"{one.direction} from {one.first_day} to {one.last_day}" for one in fit.stretches]
        notes.append(
            f"({number}): against its mean before the event, the curve is "
            f"{', and '.join(spans) or 'on no day significantly different'}."
        )
    return notes
