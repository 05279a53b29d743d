# One row for each variant.
remedy: >
  Training may have diverged. Try another `seed`, or `effort = "quick"`. If it fails again, the
  fault is in gnorms: report it with this page.
expectations:
  - description: Every weight is finite
    type: expect_column_values_to_be_in_set
    kwargs: {column: not_finite, value_set: [0]}
  - description: A cross-fitted variant has a model for every fold
    type: expect_column_values_to_be_in_set
    kwargs: {column: missing_folds, value_set: [0]}
