"""Opening a study that was stored in format 1.

Every step can be repeated, and the format's number changes last, so a kill loses nothing.
"""

import re

from gnorms.files import read_json, write_json
from gnorms.store import publish
from gnorms.store.study import FORMAT, StudyFolder

# What format 1 published. It kept no list, so any other file in `out/` is the user's.
_PUBLISHED = re.compile(
    r"report\.html|quality\.html|results\.json"
    r"|tables/(table_(\d+|[AB]\d|split)(_newey_west|_sizes)?|estimates|sample_flow|event_hashtags"
    r"|models|by|by_topic|false_dates|specifications|length_filter|leak_audit|confounds|retention"
    r"|balance|words(_test|_train)?|polarity|lexicons|probe)\.(csv|tex)"
    r"|figures/(figure_B?\d|separation|adherence|vocabulary_drift|event_study|false_dates"
    r"|specifications|addressee_scores|balance_plot)\.(svg|pdf|txt)"
    r"|data/(series|periods|paper_days|hashtag_volume|turnover|event_study|sets|quality"
    r"|addressee_scores|gap_sums)\.parquet"
)


def migrate(folder: StudyFolder) -> None:
    marker = folder.store / "format.json"
    with folder.locked(wait=True), folder.lock("manifest"):
        if read_json(marker)["format"] < FORMAT:  # another process may have come first
            _list_published_files(folder)
            _move_erased_keys(folder)
            write_json(marker, {"format": FORMAT})


def _list_published_files(folder: StudyFolder) -> None:
    out = folder.out
    if not (out / "results.json").exists():
        return
    # Where the study has been copied, `out/` is no longer a link that names its edition.
    results = (out / "results.json").read_bytes()
    editions = (
        file.parents[1].name
        for file in folder.editions.glob("*/out/results.json")
        if file.read_bytes() == results
    )
    ours = [file for file in out.rglob("*") if _PUBLISHED.fullmatch(str(file.relative_to(out)))]
    publish.write_contents(out, next(editions, "none"), ours)


def _move_erased_keys(folder: StudyFolder) -> None:
    """The erasure is also done again, as format 1 could leave posts and rejected cells behind."""
    if (listed := folder.store / "erased.json").exists():
        content = {"keys": read_json(listed), "handles": []}
        write_json(folder.store / "erased" / "format-1.json", content)
        (folder.store / "erasing").touch()
        listed.unlink()
