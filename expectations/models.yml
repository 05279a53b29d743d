# One row for each array of each stored model.
remedy: >
  Training may have diverged. Try another `seed`, or `effort = "quick"`. If it fails again, the
  fault is in gnorms: report it with this page.
expectations:
  - description: Every weight is a number
    type: expect_column_values_to_not_be_null
    kwargs: {column: largest}
  - description: Every weight is finite
    type: expect_column_values_to_be_between
    kwargs: {column: largest, max_value: 1.0e+30}
