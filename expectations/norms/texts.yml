# A hash sample of the texts.
remedy: >
  If the study has its own pack or masks, run `gnorms check-pack`. Otherwise, delete
  `.gnorms/warehouse.duckdb`, which is rebuilt, and run again.
expectations:
  - description: Every text has its pronoun blanked or masked
    type: expect_column_values_to_match_regex
    kwargs: {column: masked, regex: "___|<pronoun>"}
  - description: Every text has an id of its own
    type: expect_column_values_to_be_unique
    kwargs: {column: text_id}
  - description: Every text has a day
    type: expect_column_values_to_not_be_null
    kwargs: {column: day}
  - description: Every label is 0 or 1
    type: expect_column_values_to_be_in_set
    kwargs: {column: label, value_set: [0, 1]}
  - description: Every fold is one of the five
    type: expect_column_values_to_be_in_set
    kwargs: {column: fold, value_set: [0, 1, 2, 3, 4]}
  - description: Every weight is above 0 and at most 1
    type: expect_column_values_to_be_between
    kwargs: {column: weight, min_value: 0, strict_min: true, max_value: 1}
  - description: Each pronoun has at least one text in fifty
    type: expect_column_mean_to_be_between
    kwargs: {column: label, min_value: 0.02, max_value: 0.98}
    severity: warning
    meta:
      remedy: >
        Check `language` and the text column. The rarer pronoun sets how much the study can see.
