# One row for each part.
remedy: >
  A stored part is damaged. If you still have its file, delete the part from `.gnorms/parts/` and
  run again. If it fails again, the fault is in gnorms: report it with this page.
expectations:
  - description: Every record is either stored or rejected
    type: expect_column_pair_values_to_be_equal
    kwargs: {column_A: stored, column_B: readable}
  - description: No record is stored twice
    type: expect_column_pair_values_to_be_equal
    kwargs: {column_A: stored, column_B: places}
  - description: Every stored post has a text, and has a time if the study needs one
    type: expect_column_pair_values_to_be_equal
    kwargs: {column_A: stored, column_B: complete}
