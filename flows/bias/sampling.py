"""The stage that joins replies to their posts and addressees."""

from gnorms.settings import BiasSettings
from gnorms.text.study_masks import pack_and_masks
from gnorms.text.substitutions import Substitutions
from gnorms.warehouse import connection
from gnorms.warehouse.bias import load_settings, read_counts, write_corpus
from gnorms.warehouse.build import run_dbt

from ..stage import Work, stage
from .findings import read_extras


@stage
def sample(work: Work[BiasSettings]) -> None:
    """Link replies to posts, substitute gendered words and names, and deal the addressees."""
    folder, settings = work.run.folder, work.run.study.settings
    read_extras(work.run.study)  # a mistake in these should show before the training, not after
    pack, masks = pack_and_masks(work.run.study)
    substitutions = Substitutions.of(pack, masks)
    substitutions.save(work.output)
    load_settings(folder, settings, pack, substitutions)
    run_dbt(folder, "run", "--select", "tag:bias")
    read_counts(folder).require_both_genders(connection.query(folder, "genders_found").to_pandas())
    work.check(connection.profile(folder, "bias_sample"))
    write_corpus(folder, settings.traits, pack, work.output)
