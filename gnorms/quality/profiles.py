"""Profiles of what both studies end with: estimates and a report."""

import re
from collections.abc import Iterable
from dataclasses import asdict, fields
from pathlib import Path

import numpy as np
import pandas as pd

from gnorms.files import read_json
from gnorms.results import Estimate

_OUTSIDE_REQUEST = re.compile(
    r"<script|<link[^>]+href=\"(?!data:)|<[^>]+\s(?:src|xlink:href)=\"(?:https?:)?//"
)


def profile_estimates(estimates: Iterable[Estimate]) -> pd.DataFrame:
    frame = pd.DataFrame(map(asdict, estimates), columns=[field.name for field in fields(Estimate)])
    numbers = frame.drop(columns="id").astype(float)
    return numbers.assign(id=frame["id"], not_finite=(~np.isfinite(numbers)).sum(axis=1))


def profile_report(out: Path, authors_of_words: Iterable[int]) -> pd.DataFrame:
    results = read_json(out / "results.json")
    counts = results["counts"]
    row = {
        "unaccounted": counts["read"] - counts["kept"] - sum(counts["dropped"].values()),
        "selected_models": sum(model["selected"] for model in results["models"]),
        "outside_requests": len(_OUTSIDE_REQUEST.findall((out / "report.html").read_text("utf-8"))),
        "fewest_authors": min(authors_of_words, default=np.nan),
    }
    return pd.DataFrame([row])
