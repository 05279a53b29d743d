"""A study's folder: where things are, which stages are done, and how results are published."""
