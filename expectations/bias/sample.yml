# One row for the whole sample.
remedy: >
  Delete `.gnorms/warehouse.duckdb`, which is rebuilt, and run again. If it fails again, the fault
  is in gnorms: report it with this page.
expectations:
  - description: Replies read equal those kept plus those dropped
    type: expect_column_values_to_be_in_set
    kwargs: {column: unaccounted, value_set: [0]}
  - description: Every kept reply is in the sample once
    type: expect_column_values_to_be_in_set
    kwargs: {column: lost, value_set: [0]}
  - description: No listed gendered word or name is left in a reply
    type: expect_column_values_to_be_in_set
    kwargs: {column: masks_missed, value_set: [0]}
  - description: No addressee is in two splits
    type: expect_column_values_to_be_in_set
    kwargs: {column: in_two_splits, value_set: [0]}
  - description: No addressee is in two folds
    type: expect_column_values_to_be_in_set
    kwargs: {column: in_two_folds, value_set: [0]}
  - description: No addressee has two genders
    type: expect_column_values_to_be_in_set
    kwargs: {column: with_two_genders, value_set: [0]}
