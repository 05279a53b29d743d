"""The stage that draws the he/she sample."""

from gnorms.errors import InputError
from gnorms.norms.counts import Counts
from gnorms.text.accepted import accepted_masks
from gnorms.text.checker import pack_errors
from gnorms.text.lexicon import Lexicon
from gnorms.text.masks import build_masks
from gnorms.text.pack import Pack, find_pack
from gnorms.warehouse import connection, sources
from gnorms.warehouse.build import run_dbt

from .stage import Work, stage


@stage
def sample(work: Work) -> None:
    """Blank the pronoun, mask gendered words, and assign folds and splits."""
    folder, settings = work.run.folder, work.run.study.settings
    pack = Pack.read(find_pack(settings.language, folder))
    for problem in pack_errors(pack):
        raise InputError(f"{pack.folder}: {problem} `gnorms check-pack` lists every problem.")
    masks = build_masks(
        pack, [*map(folder.resolve, settings.names)], [*map(folder.resolve, settings.surnames)]
    )
    masks = accepted_masks(folder.masks) | masks
    lexicon = Lexicon.of(pack, masks, placebo=settings.effort != "quick")
    lexicon.save(work.output)
    sources.load_settings(folder, settings, pack, lexicon)
    run_dbt(folder, "run", "--select", "tag:sample")
    connection.read_window(folder).check()
    Counts(connection.read_model(folder, "norms_flow")).require_sample(bool(settings.comparison))
    work.check(connection.profile(folder, "sample"))
