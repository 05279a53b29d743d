"""The event estimates for scores from the caller's own classifier."""

import difflib
from collections.abc import Iterable, Sequence
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa

from gnorms import sql
from gnorms.errors import InputError
from gnorms.norms.analysis import analyse_paper, analyse_robust
from gnorms.norms.robust import STEP_TESTS
from gnorms.norms.specifications import COLUMNS
from gnorms.norms.window import Window
from gnorms.results import Estimate, Findings

_IDS = [*STEP_TESTS, *(name for name, column in COLUMNS.items() if not column.is_curve)]


def event_effects(
    scores: pd.DataFrame,
    event: date | str,
    window: Sequence[date | str] | None = None,
    threshold: float = 0.5,
    only: Iterable[str] | None = None,
) -> Findings:
    """Estimate an event's effects from held-out scores.

    `scores` has `time`, `label` (1 for she) and `score`. It may have `author`, `topic`, and
    `control` (true in a group that the event did not reach). Days are those of the times' own
    zone. `only` names the estimates wanted; the default is all.
    """
    names = _checked_ids(only)
    paper_names = [name for name in names if name in COLUMNS]
    by_author = "author" in scores and any(COLUMNS[name].rows.stayers for name in paper_names)
    verdict, summary = None, ""
    estimates: dict[str, Estimate] = {}
    unsupported: dict[str, str] = {}
    with sql.connect() as connection:
        connection.register("given", _checked_scores(scores, by_author))
        connection.register("settings", _checked_dates(event, window, threshold))
        connection.execute(sql.macro("place_given_scores"))
        dates = Window(*connection.table("dates").fetchall()[0][1:])
        dates.check()
        if len(paper_names) < len(names):
            measures = connection.sql(sql.macro("score_measures", "placed")).df()
            robust = analyse_robust(measures, dates, bool((measures["side"] == "group").any()))
            verdict, summary = robust.verdict.name, robust.verdict.sentence
            estimates, unsupported = robust.estimates, robust.unsupported
        if paper_names:
            query = sql.macro("panel_cells", "treated", "days", ["author"])
            panel = (
                connection.sql(query)
                .select("* exclude (day), 'gender'::enum('gender') as pair")
                .df()
            )
            paper = analyse_paper(panel, dates, paper_names)
            estimates, unsupported = estimates | paper.estimates, unsupported | paper.unsupported
    return Findings(
        verdict,
        summary,
        [estimates[name] for name in names if name in estimates],
        {name: unsupported[name] for name in names if name in unsupported},
    )


def _checked_ids(only: Iterable[str] | None) -> list[str]:
    names = _IDS if only is None else [only] if isinstance(only, str) else list(dict.fromkeys(only))
    for name in names:
        if name not in _IDS:
            nearest = difflib.get_close_matches(name, _IDS, n=1, cutoff=0)[0]
            raise InputError(f"`{name}` is not an estimate. Did you mean `{nearest}`?")
    return names


def _checked_dates(
    event: date | str, window: Sequence[date | str] | None, threshold: float
) -> pa.Table:
    try:
        day = date.fromisoformat(str(event)[:10])
        first, last = (
            (date.fromisoformat(str(end)[:10]) for end in window) if window else (None, None)
        )
    except ValueError as error:
        raise InputError("Write the event, and both ends of the window, as 2017-10-17.") from error
    if first and last and not first < day <= last:
        raise InputError(f"The event, {day}, must fall inside the window ({first} to {last}).")
    dates = {"event_day": day, "first_day": first, "last_day": last}
    columns = {name: pa.array([value], pa.date32()) for name, value in dates.items()}
    return pa.table(columns | {"event": [1], "threshold": [float(threshold)]})


def _checked_scores(scores: pd.DataFrame, by_author: bool) -> pa.Table:
    for column in ("time", "label", "score"):
        if column not in scores:
            raise InputError(f"The scores need a column `{column}`. They have: {list(scores)}.")
        if missing := int(scores[column].isna().sum()):
            raise InputError(f"The column `{column}` is empty in {missing:,} rows. Remove them.")
    if scores.empty:
        raise InputError("The table of scores is empty.")
    try:
        time = scores["time"]
        if not pd.api.types.is_datetime64_any_dtype(time):
            time = pd.to_datetime(time.astype(str), format="ISO8601")
        label, score = scores["label"].to_numpy(float), scores["score"].to_numpy(float)
    except (ValueError, TypeError) as error:
        raise InputError(
            "`time` must hold datetimes or ISO dates in one zone, and `label` and `score` numbers."
        ) from error
    if np.any((label != 0) & (label != 1)):
        raise InputError("`label` must be 1 for she and 0 for he.")
    if not np.isfinite(score).all():
        raise InputError("`score` must be finite.")
    authors = pd.factorize(scores["author"])[0] if by_author else np.full(len(scores), -1)
    topics = pd.factorize(scores["topic"])[0] if "topic" in scores else np.full(len(scores), -1)
    control = scores.get("control")
    if control is not None and not control.isin([0, 1]).all():
        raise InputError("`control` must be true or false in every row.")
    table = pa.table(
        {
            "day": time.dt.tz_localize(None).to_numpy().astype("datetime64[D]"),
            "author": pa.array(authors, mask=authors < 0),
            "topic": pa.array(topics, pa.int32(), mask=topics < 0),
            "is_control": control.to_numpy(bool)
            if control is not None
            else np.zeros(len(scores), bool),
            "label": label.astype(np.int32),
            "score": score,
        }
    )
    return sql.for_threads(table)
