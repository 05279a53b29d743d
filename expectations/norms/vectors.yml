# One row for each word vector.
remedy: >
  If `vectors.path` is set, export those vectors again. Otherwise try another `seed`, or the
  `gensim` trainer.
expectations:
  - description: Every word vector is made of numbers
    type: expect_column_values_to_not_be_null
    kwargs: {column: length}
  - description: Every word vector has length 1
    type: expect_column_values_to_be_between
    kwargs: {column: length, min_value: 0.999, max_value: 1.001}
  - description: Every vector belongs to one word
    type: expect_column_values_to_be_unique
    kwargs: {column: word}
