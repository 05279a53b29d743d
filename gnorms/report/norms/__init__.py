"""The report of the norms study."""
