# One row for each model.
remedy: >
  Training may have diverged. Try another `seed`, or `effort = "quick"`. If it fails again, the
  fault is in gnorms: report it with this page.
expectations:
  - description: Every weight of every model is finite
    type: expect_column_values_to_be_in_set
    kwargs: {column: not_finite, value_set: [0]}
  - description: No model trains on its validation texts or sees the fold that it scores
    type: expect_column_values_to_be_in_set
    kwargs: {column: leaked, value_set: [0]}
  - description: Exactly one model is selected for the verdict
    type: expect_column_sum_to_be_between
    kwargs: {column: behind_verdict, min_value: 1, max_value: 1}
