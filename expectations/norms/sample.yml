# One row for the whole sample.
remedy: >
  If the study has its own pack or masks, run `gnorms check-pack` and look for a word that is both
  kept and masked. Otherwise, delete `.gnorms/warehouse.duckdb`, which is rebuilt, and run again. If
  it fails again, the fault is in gnorms: report it with this page.
expectations:
  - description: Records read equal those kept plus those dropped
    type: expect_column_values_to_be_in_set
    kwargs: {column: unaccounted, value_set: [0]}
  - description: No text still holds the pronoun that its model must guess
    type: expect_column_values_to_be_in_set
    kwargs: {column: pronouns_left, value_set: [0]}
  - description: No listed gendered word or name is left unmasked
    type: expect_column_values_to_be_in_set
    kwargs: {column: masks_missed, value_set: [0]}
  - description: Every text has a blank
    type: expect_column_values_to_be_in_set
    kwargs: {column: without_blank, value_set: [0]}
  - description: Every text has an id of its own
    type: expect_column_values_to_be_in_set
    kwargs: {column: repeated_ids, value_set: [0]}
  - description: No text is in the sample twice
    type: expect_column_values_to_be_in_set
    kwargs: {column: repeated_texts, value_set: [0]}
  - description: One model scores a date in both years
    type: expect_column_values_to_be_in_set
    kwargs: {column: dates_in_two_folds, value_set: [0]}
