"""Commands that run a study."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from gnorms.results import Results

StudyArgument = Annotated[Path, typer.Argument(help="A study's folder, or the study.toml in it.")]


def run(study: StudyArgument) -> None:
    """Ingest what is new, run the stages whose inputs changed, and print the verdict."""
    from gnorms import api

    show(api.run(study))


def show(results: "Results") -> None:
    print(f"Verdict: {results.verdict}\n{results.summary}\nReport: {results.report}")
