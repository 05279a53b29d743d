name: gnorms
profile: gnorms
config-version: 2

flags:
  send_anonymous_usage_stats: false

models:
  gnorms:
    +materialized: table
    marts:
      norms:
        sample:
          +tags: sample
        daily:
          +tags: daily
        paper:
          +tags: daily
        audit:
          +tags: daily
      bias:
        +tags: bias
