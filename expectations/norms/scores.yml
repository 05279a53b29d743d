# One row for each model.
remedy: >
  Delete `.gnorms/stages/classifiers`, so that the models are trained anew, and run again. If it
  fails again, the fault is in gnorms: report it with this page.
expectations:
  - description: Every held-out text has a score
    type: expect_column_values_to_be_in_set
    kwargs: {column: unscored, value_set: [0]}
  - description: No model scores a text that it trained on
    type: expect_column_values_to_be_in_set
    kwargs: {column: not_held_out, value_set: [0]}
  - description: No text is scored twice by one model
    type: expect_column_values_to_be_in_set
    kwargs: {column: scored_twice, value_set: [0]}
  - description: Every score lies between 0 and 1
    type: expect_column_values_to_be_in_set
    kwargs: {column: not_a_probability, value_set: [0]}
