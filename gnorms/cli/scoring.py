"""Commands for new texts, and for scores from the user's own classifier."""

import json
import math
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from gnorms.cli.studies import StudyArgument

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for another program.")]
Timezone = Annotated[str, typer.Option(help="Defines days, and the zone of times that carry none.")]
DayFirst = Annotated[
    bool | None, typer.Option("--day-first/--month-first", help="For dates such as 03/04/2017.")
]


def score(
    study: StudyArgument,
    file: Annotated[
        Path,
        typer.Argument(help="A table with a text column, or a .txt file with a text on each line."),
    ],
    column: Annotated[str | None, typer.Option(help="The text column, if not obvious.")] = None,
    contributions: Annotated[bool, typer.Option(help="Give each word's contribution.")] = True,
    as_json: AsJson = False,
) -> None:
    """Score new text from 0 (as men are written about, or answered) to 1 (as women are)."""
    from gnorms import api
    from gnorms.ingest.user_tables import read_texts

    texts = read_texts(file, column)
    for row in api.load(study).score(texts, contributions).to_dict("records"):
        row["score"] = None if math.isnan(row["score"]) else row["score"]
        if as_json:
            print(json.dumps(row))
        elif row["score"] is None:
            print("       (empty)")
        else:
            words = row["tokens"]
            if contributions:
                words = [
                    f"{word}({fall:+.2f})"
                    for word, fall in zip(words, row["contributions"], strict=True)
                ]
            print(f"{row['score']:.3f}  {' '.join(words)}")


def estimate(
    file: Annotated[
        Path,
        typer.Argument(help="A table with time, label (1 for she), score and any author or text."),
    ],
    event: Annotated[str, typer.Option(metavar="DATE", help="The first day that counts as after.")],
    window: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="FIRST LAST", help="Default: six months either side."),
    ] = None,
    threshold: Annotated[float, typer.Option(help="A score at or above it predicts she.")] = 0.5,
    comparison: Annotated[
        Literal["none", "earlier_year"] | None, typer.Option(help="Default: the data decide.")
    ] = None,
    timezone: Timezone = "UTC",
    day_first: DayFirst = None,
    as_json: AsJson = False,
) -> None:
    """Estimate an event's effects from your own classifier's held-out scores."""
    from gnorms.ingest.user_tables import read_scores
    from gnorms.norms.effects import event_effects
    from gnorms.settings.common import check_zone

    found = event_effects(
        read_scores(file, check_zone(timezone), day_first),
        event,
        window,
        threshold,
        comparison=comparison,
    )
    if as_json:
        print(json.dumps(asdict(found), indent=1))
        return
    print(f"Verdict: {found.verdict}\n{found.summary}\n")
    if found.estimates:
        table = found.to_frame()[["estimate", "se", "low", "high", "p", "n"]].rename_axis(None)
        print(table.to_string(float_format="{:.4f}".format))
    for reason in dict.fromkeys(found.unsupported.values()):
        names = [name for name, why in found.unsupported.items() if why == reason]
        print(f"\nNot available: {', '.join(names)}. {reason}")
