"""Validating a stage's profile against its Great Expectations suite."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import yaml

import gnorms.telemetry  # noqa: F401
from gnorms.resources import project_folder


@dataclass(frozen=True)
class Check:
    description: str
    passed: bool
    found: str  # the values that broke it
    stops: bool  # whether failing it stops the run


def suite_files(study: str) -> dict[str, Path]:
    """By stage: the suites that both studies share, and the study's own."""
    folder = project_folder("expectations")
    return {file.stem: file for place in (folder, folder / study) for file in place.glob("*.yml")}


def run_suite(study: str, stage: str, profile: pd.DataFrame) -> list[Check]:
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
    listed = yaml.safe_load(suite_files(study)[stage].read_bytes())["expectations"]
    results = batch.validate(gx.ExpectationSuite(stage, listed)).results
    by_description = {r.expectation_config.description: r for r in results if r.expectation_config}
    checks = []
    for expectation in listed:
        result = by_description[expectation["description"]]
        found = result.result.get("partial_unexpected_list", result.result.get("observed_value"))
        checks.append(
            Check(
                expectation["description"],
                bool(result.success),
                "" if result.success else str(found),
                expectation.get("severity") != "warning",
            )
        )
    return checks
