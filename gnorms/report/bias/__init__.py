"""The report of the bias study."""
