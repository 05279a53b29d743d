"""The user's lexicons and labelled files."""

import pandas as pd

from gnorms.ingest.user_tables import read_labelled
from gnorms.settings import BiasSettings
from gnorms.store.study import Study
from gnorms.text.word_lists import Category, read_categories


def read_extras(
    study: Study[BiasSettings],
) -> tuple[dict[str, list[Category]], dict[str, pd.DataFrame]]:
    """The user's lexicons and labelled files, each under the name that the report gives it."""
    folder, settings = study.folder, study.settings
    lexicons = [read_categories(folder.resolve(path)) for path in settings.lexicons]
    labelled = [read_labelled(folder.resolve(one.path), one) for one in settings.transfer]
    # A file's own name may be an account's.
    names = [one.name or f"labelled file {n}" for n, one in enumerate(settings.transfer, 1)]
    return (
        {f"lexicon {number}": one for number, one in enumerate(lexicons, 1)},
        dict(zip(names, labelled, strict=True)),
    )
