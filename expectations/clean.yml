# One row for each part.
remedy: >
  Delete `.gnorms/warehouse.duckdb`, which is rebuilt, and run again. If it fails again, the fault
  is in gnorms: report it with this page.
expectations:
  - description: The cleaned posts are exactly those of the live parts
    type: expect_column_values_to_be_in_set
    kwargs: {column: unaccounted, value_set: [0]}
  - description: No handle or link is left among the tokens
    type: expect_column_values_to_be_in_set
    kwargs: {column: with_handle_or_link, value_set: [0]}
  - description: No token is empty
    type: expect_column_values_to_be_in_set
    kwargs: {column: with_empty_token, value_set: [0]}
