"""The values under `keep` and `drop`, beside those that the records have."""

from gnorms.errors import InputError
from gnorms.settings import Settings
from gnorms.store.study import Study
from gnorms.warehouse.connection import read_model


def require_filter_values(study: Study) -> None:
    """A misspelt one would keep or drop nothing, without a word."""
    columns = list(study.settings.asked_columns)
    for row in read_model(study.folder, "filter_values").query("records == 0").itertuples():
        raise InputError(
            f"`{'keep' if row.keeps else 'drop'}`: no record has `{row.value}` "
            f"in its column `{columns[row.position - 1]}`. Correct that value in study.toml, or "
            "remove it."
        )


def publishable_settings(study: Study) -> Settings:
    """A value that few authors share could name one of them."""
    settings, values = study.settings, read_model(study.folder, "filter_values")
    rare = set(values.loc[~values["published"], "value"])
    filters = {
        name: {
            column: ["(private)" if value in rare else value for value in listed]
            for column, listed in getattr(settings, name).items()
        }
        for name in ("keep", "drop")
    }
    return settings.model_copy(update=filters)
