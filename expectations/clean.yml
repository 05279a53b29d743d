# A hash sample of the new posts.
remedy: >
  Delete `.gnorms/warehouse.duckdb`, which is rebuilt, and run again. If it fails again, the fault
  is in gnorms: report it with this page.
expectations:
  - description: Every handle and link has become a placeholder
    type: expect_column_pair_values_a_to_be_greater_than_b
    kwargs: {column_A: placeholders, column_B: handles_and_links, or_equal: true}
  - description: No token is empty
    type: expect_column_values_to_not_match_regex
    kwargs: {column: tokens, regex: '^ |  | $'}
