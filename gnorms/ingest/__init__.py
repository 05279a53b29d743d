"""From the user's files to Parquet parts."""
