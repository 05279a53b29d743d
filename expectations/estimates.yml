# One row for each estimate.
remedy: >
  Look in the sample for a period or a group in which every score is the same, and leave it out. If
  there is none, the fault is in gnorms: report it with this page.
expectations:
  - description: Every estimate and error is a finite number
    type: expect_column_values_to_be_in_set
    kwargs: {column: not_finite, value_set: [0]}
  - description: Every standard error is above zero
    type: expect_column_values_to_be_between
    kwargs: {column: se, min_value: 0, strict_min: true}
  - description: Every p-value lies between 0 and 1
    type: expect_column_values_to_be_between
    kwargs: {column: p, min_value: 0, max_value: 1}
  - description: Every interval runs from low to high
    type: expect_column_pair_values_a_to_be_greater_than_b
    kwargs: {column_A: high, column_B: low}
  - description: Every estimate has an id of its own
    type: expect_column_values_to_be_unique
    kwargs: {column: id}
