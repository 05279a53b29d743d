# One row for each trained variant.
remedy: >
  Delete `.gnorms/stages/classifiers`, so that the models are trained anew, and run again. If it
  fails again, the fault is in gnorms: report it with this page.
expectations:
  - description: Every held-out reply has a score
    type: expect_column_values_to_be_in_set
    kwargs: {column: unscored, value_set: [0]}
  - description: Every score is finite
    type: expect_column_values_to_be_in_set
    kwargs: {column: infinite, value_set: [0]}
