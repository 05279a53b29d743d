# A hash sample of the measures.
remedy: >
  Delete `.gnorms/warehouse.duckdb`, which is rebuilt, and run again. If it fails again, the fault
  is in gnorms: report it with this page.
expectations:
  - description: Every measure lies between 0 and 1
    type: expect_column_values_to_be_between
    kwargs: {column: value, min_value: -1.0e-9, max_value: 1.000000001}
  - description: Every measure has a value
    type: expect_column_values_to_not_be_null
    kwargs: {column: value}
  - description: Every variance is above 0
    type: expect_column_values_to_be_between
    kwargs: {column: variance, min_value: 0, strict_min: true}
  - description: Every period is a day, a week or a whole side
    type: expect_column_values_to_be_in_set
    kwargs: {column: grain, value_set: [day, week, all]}
