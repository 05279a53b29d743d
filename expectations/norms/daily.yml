# One row for all the cells.
remedy: >
  Delete `.gnorms/warehouse.duckdb`, which is rebuilt, and run again. If it fails again, the fault
  is in gnorms: report it with this page.
expectations:
  - description: The series hold every kept post, once
    type: expect_column_values_to_be_in_set
    kwargs: {column: unaccounted, value_set: [0]}
  - description: Days and weeks add up to the same posts
    type: expect_column_values_to_be_in_set
    kwargs: {column: days_less_weeks, value_set: [0]}
  - description: Every period's AUC lies between 0 and 1
    type: expect_column_values_to_be_in_set
    kwargs: {column: impossible_auc, value_set: [0]}
  - description: No cell has more correct guesses than posts
    type: expect_column_values_to_be_in_set
    kwargs: {column: impossible_cells, value_set: [0]}
