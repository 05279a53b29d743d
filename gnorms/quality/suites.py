"""Validating a stage's profile against its Great Expectations suite."""

from dataclasses import dataclass

import pandas as pd
import yaml

import gnorms.telemetry  # noqa: F401
from gnorms.resources import project_folder


@dataclass(frozen=True)
class Check:
    description: str
    passed: bool
    found: str  # the values that broke it


def run_suite(stage: str, profile: pd.DataFrame) -> list[Check]:
    import great_expectations as gx
    from great_expectations.data_context.types import base

    config = base.DataContextConfig(
        store_backend_defaults=base.InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        progress_bars=base.ProgressBarsConfig(globally=False),
        analytics_enabled=False,
    )
    context = gx.get_context(project_config=config, mode="ephemeral")
    asset = context.data_sources.add_pandas("profiles").add_dataframe_asset(stage)
    batch = asset.add_batch_definition_whole_dataframe(stage).get_batch({"dataframe": profile})
    listed = yaml.safe_load((project_folder("expectations") / f"{stage}.yml").read_bytes())[
        "expectations"
    ]
    results = batch.validate(gx.ExpectationSuite(stage, listed)).results
    checks = {}
    for result in results:
        description = str(result.expectation_config and result.expectation_config.description)
        found = result.result.get("partial_unexpected_list", result.result.get("observed_value"))
        checks[description] = Check(
            description, bool(result.success), "" if result.success else str(found)
        )
    return [checks[expectation["description"]] for expectation in listed]
