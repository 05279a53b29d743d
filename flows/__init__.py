"""Prefect flows and tasks: order, skipping and artifacts. Imported as `gnorms.flows`."""
