# One row for each set of word vectors.
remedy: >
  If `vectors.path` is set, export those vectors again. Otherwise try another `seed`, or the
  `gensim` trainer.
expectations:
  - description: Every value in the word vectors is finite
    type: expect_column_values_to_be_in_set
    kwargs: {column: not_finite, value_set: [0]}
  - description: Every word vector has length 1
    type: expect_column_values_to_be_in_set
    kwargs: {column: not_unit_length, value_set: [0]}
  - description: Every vector belongs to one word
    type: expect_column_values_to_be_in_set
    kwargs: {column: unnamed_rows, value_set: [0]}
