# One row for each estimate.
remedy: >
  Look in the sample for a period or a group in which every score is the same, and leave it out. If
  there is none, the fault is in gnorms: report it with this page.
expectations:
  - description: Every estimate is a number
    type: expect_column_values_to_not_be_null
    kwargs: {column: estimate}
  - description: Every standard error is above zero, and finite
    type: expect_column_values_to_be_between
    kwargs: {column: se, min_value: 0, strict_min: true, max_value: 1.0e+30}
  - description: Every p-value lies between 0 and 1
    type: expect_column_values_to_be_between
    kwargs: {column: p, min_value: 0, max_value: 1}
  - description: Every interval runs from low to high
    type: expect_column_pair_values_a_to_be_greater_than_b
    kwargs: {column_A: high, column_B: low}
  - description: Every estimate has an id of its own
    type: expect_column_values_to_be_unique
    kwargs: {column: id}
