# A hash sample of the texts, as the events place them.
remedy: >
  Delete `.gnorms/warehouse.duckdb`, which is rebuilt, and run again. If it fails again, the fault
  is in gnorms: report it with this page.
expectations:
  - description: Every text is on a known side
    type: expect_column_values_to_be_in_set
    kwargs: {column: side, value_set: [event, earlier_year, group]}
  - description: Every text is placed in time
    type: expect_column_values_to_not_be_null
    kwargs: {column: day_offset}
  - description: Most texts are evaluated
    type: expect_column_values_to_be_null
    kwargs: {column: left_out, mostly: 0.5}
    severity: warning
    meta:
      remedy: >
        Over half have an event's hashtag or fall in a gap. Check `hashtags`, `gaps` and the volume by day.
