"""Validation of a finished study. It is one loop over arrays, and needs no Prefect server."""

import pyarrow as pa

from gnorms.errors import SettingsError
from gnorms.norms.validation import Validation, shuffle_labels
from gnorms.norms.yardstick import Question, try_dates
from gnorms.progress import progress_bar
from gnorms.report.norms.validation_page import report_validation
from gnorms.report.validation import Validated
from gnorms.settings import NormsSettings
from gnorms.store.study import Study
from gnorms.warehouse import connection

_MOST_SHUFFLED = 50_000  # each run fits the model anew, and a leak shows in far fewer


def scored_texts(study: Study[NormsSettings]) -> pa.Table:
    """The evaluated texts of the whole corpus, in random order."""
    return connection.query(study.folder, "scored_texts")


def question_of(settings: NormsSettings) -> Question:
    events, reach = settings.all_events, None
    if events and (window := events[0].window):
        reach = (events[0].date - window[0]).days, (window[1] - events[0].date).days
    return Question(settings.forced_comparison, [one.date for one in events], reach)


def validate(study: Study[NormsSettings], runs: int) -> Validated:
    scored, question, seed = scored_texts(study), question_of(study.settings), study.settings.seed
    with progress_bar("false dates") as advance:
        trials = try_dates(scored, question, seed, advance)
    if trials.empty:
        raise SettingsError(
            "The corpus is too short to validate on: a false date needs eight weeks of posts on "
            "each side, and four from any event."
        )
    event = (question.events or [trials["day"].iloc[len(trials) // 2]])[0]
    with progress_bar("shuffles") as advance:
        shuffles = shuffle_labels(scored[:_MOST_SHUFFLED], question, event, runs, seed, advance)
    return report_validation(Validation(shuffles, trials), study.folder.root / "validation")
