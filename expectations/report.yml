# One row for what is about to be published.
remedy: >
  Nothing was published. The fault is in gnorms: report it with this page.
expectations:
  - description: The published counts account for every record
    type: expect_column_values_to_be_in_set
    kwargs: {column: unaccounted, value_set: [0]}
  - description: The report loads nothing from outside itself
    type: expect_column_values_to_be_in_set
    kwargs: {column: outside_requests, value_set: [0]}
  - description: Exactly one published model is marked as selected
    type: expect_column_values_to_be_in_set
    kwargs: {column: selected_models, value_set: [1]}
  - description: Every published word was used by ten authors or more
    type: expect_column_values_to_be_between
    kwargs: {column: fewest_authors, min_value: 10}
