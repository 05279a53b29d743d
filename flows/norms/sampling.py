"""The stage that says which texts each question is asked of."""

from gnorms.settings import NormsSettings
from gnorms.warehouse.filters import require_filter_values
from gnorms.warehouse.norms import load_questions, read_counts, read_windows

from ..stage import Work


def sample(work: Work[NormsSettings]) -> None:
    """Place the texts around each event, and in the comparison, the groups and the filters."""
    load_questions(work.study, work.run.sources)
    work.build()
    require_filter_values(work.study)
    windows = read_windows(work.folder)
    for event, window in enumerate(windows):
        window.check(is_event=event > 0)
    for event in range(min(len(windows) - 1, 1), len(windows)):
        read_counts(work.folder, event).require_sample(bool(work.study.settings.comparison))
    work.check_model("sample", "norms_sample")
