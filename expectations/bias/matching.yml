# One row for each profile.
remedy: >
  Delete `.gnorms/stages/sample` and run again. If it fails again, the fault is in gnorms: report it
  with this page.
expectations:
  - description: No post is in two pairs
    type: expect_column_values_to_be_in_set
    kwargs: {column: reused, value_set: [0]}
  - description: Each pair has one post of each gender
    type: expect_column_values_to_be_in_set
    kwargs: {column: wrong_genders, value_set: [0]}
  - description: Each pair is within the caliper, the fold and the cluster
    type: expect_column_values_to_be_in_set
    kwargs: {column: too_far, value_set: [0]}
  - description: Both posts of a pair bring as many replies
    type: expect_column_values_to_be_in_set
    kwargs: {column: uneven, value_set: [0]}
  - description: The paper's profile matches only training posts
    type: expect_column_values_to_be_in_set
    kwargs: {column: held_out_matched, value_set: [0]}
  - description: The matched posts are balanced, without which there is no verdict
    type: expect_column_values_to_be_between
    severity: warning
    meta:
      remedy: >
        The genders post too differently to be compared. Add addressees, or narrow the corpus to
        those who are alike, such as one profession.
    kwargs: {column: imbalance, max_value: 0.1, strict_max: true}
