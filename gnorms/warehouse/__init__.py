"""The DuckDB warehouse: what goes in, the dbt runs, and what comes out."""
