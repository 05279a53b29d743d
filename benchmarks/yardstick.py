"""False verdicts and power on a real corpus, with no event declared.

python -m benchmarks.yardstick STUDY [--until DATE]
"""

import argparse
from dataclasses import replace
from datetime import date
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from gnorms.flows.norms.validation import question_of, scored_texts
from gnorms.norms.yardstick import Question, power_by_share, q80, try_dates
from gnorms.store.study import Study


def finished_study(folder: Path) -> tuple[pa.Table, Question]:
    study = Study.open(folder)
    with study.folder.locked(wait=True):
        return scored_texts(study), question_of(study.settings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", type=Path, help="a finished study")
    parser.add_argument("--until", type=date.fromisoformat, default=date.max)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    texts, question = finished_study(options.study)
    texts = texts.filter(pc.field("day") <= options.until)
    trials = try_dates(texts, replace(question, events=()), options.seed)
    power = power_by_share(trials)
    print(f"{len(texts):,} texts, {trials['day'].nunique()} dates, q80 {q80(power)}")
    print(f"False verdicts: {power['either'].iloc[0]:.0%}")
    print(power[["share", "planted", "found", "power"]].round(3).to_string(index=False))
    print(trials.groupby("share")["verdict"].value_counts().unstack(fill_value=0).to_string())


if __name__ == "__main__":
    main()
