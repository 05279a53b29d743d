"""The stage that draws the paper's sample, around the first event."""

import pyarrow.compute as pc

from gnorms.settings import NormsSettings
from gnorms.text.lexicon import Lexicon
from gnorms.text.study_masks import pack_and_masks
from gnorms.warehouse.sources import load

from ..stage import Work


def paper_sample(work: Work[NormsSettings]) -> None:
    """Split the earlier year for training, and draw the I/we placebo."""
    pairs = ["gender"] if work.study.settings.effort == "quick" else ["gender", "placebo"]
    lexicon = Lexicon.of_paper(*pack_and_masks(work.study))
    lexicon.save(work.output)
    pronouns = lexicon.pronouns.filter(pc.field("pair").isin(pairs))
    load(work.folder, {"raw_paper_pronouns": pronouns, "raw_paper_masks": lexicon.masks})
    work.build()
    work.check_model("texts", "paper_texts")
