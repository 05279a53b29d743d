sources:
  - name: study
    description: What the flow puts in the warehouse before dbt runs.
    schema: main
    tables:
      - name: raw_posts
        description: One row for each readable record, over the live Parquet parts.
      - name: raw_tokenised
        description: On a cluster, one row for each record of the parts that its workers have just tokenised.
      - name: raw_parts
        description: One row for each live part, with the number of files that have its content.
      - name: raw_rejections
        description: One row for each part and reason that records were rejected, with their number.
      - name: raw_settings
        description: One row, with the settings that SQL needs.
      - name: raw_pronouns
        description: One row for each form of each pronoun, in each series.
      - name: raw_masks
        description: One row for each masked token, with its replacement.
      - name: raw_bias_settings
        description: One row, with the bias study's settings that SQL needs.
      - name: raw_genders
        description: One row for each value of the gender column, with the group that it stands for.
      - name: raw_substitutions
        description: One row for each token that the bias study replaces or spares, and for each ending.
      - name: raw_scores
        description: One row for each model and each text that it was not trained on.
      - name: raw_models
        description: One row for each scored model, with its role and thresholds.
