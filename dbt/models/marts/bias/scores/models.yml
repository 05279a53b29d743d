models:
  - name: bias_scored
    description: One row for each model and each reply that it scored.
    data_tests:
      - same_total:
          name: held_out_replies_are_scored
          description: Every model has scored the same held-out replies
          arguments: {total: "count(*) / greatest(count(distinct model), 1)", other: "ref('bias_scored')", other_total: count(distinct reply) filter (split != 'train')}
          config: {where: "split != 'train'"}
