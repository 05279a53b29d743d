name: gnorms
profile: gnorms
config-version: 2

flags:
  send_anonymous_usage_stats: false

models:
  gnorms:
    +materialized: table
    marts:
      sample:
        +tags: sample
      daily:
        +tags: daily
      paper:
        +tags: daily
      audit:
        +tags: daily
