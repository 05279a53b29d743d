# A hash sample of the scores.
remedy: >
  Training may have diverged. Try another `seed`, or `effort = "quick"`. If it fails again, the
  fault is in gnorms: report it with this page.
expectations:
  - description: Every score is a number
    type: expect_column_values_to_not_be_null
    kwargs: {column: logit}
  - description: Every score is finite
    type: expect_column_values_to_be_between
    kwargs: {column: logit, min_value: -1.0e+30, max_value: 1.0e+30}
  - description: The models are seldom certain
    type: expect_column_values_to_be_between
    kwargs: {column: logit, min_value: -7, max_value: 7, mostly: 0.5}
    severity: warning
    meta:
      remedy: >
        Some word gives the answer away. Read the words behind the scores, and add it to `masks.txt`.
