"""The stage that draws the paper's sample, around the first event."""

import pyarrow as pa

from gnorms.settings import NormsSettings
from gnorms.warehouse.sources import load

from ..stage import Work


def paper_sample(work: Work[NormsSettings]) -> None:
    """Split the earlier year for training, and draw the I/we placebo."""
    pairs = ["gender"] if work.study.settings.effort == "quick" else ["gender", "placebo"]
    load(work.folder, {"raw_paper_pairs": pa.table({"pair": pairs})})
    work.build()
    work.check_model("texts", "paper_texts")
