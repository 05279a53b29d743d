"""The report, and the tables, figures and data published with it."""
