models:
  - name: norms_scored
    description: One row for each model and each text that it scored.
    data_tests:
      - grain: {arguments: {columns: [model, text_id]}}
  - name: norms_periods
    description: One row for each scorer, side and period. A null stratum or topic means all of them.
    data_tests:
      - grain: {arguments: {columns: [scorer, stratum, topic, side, grain, position]}}
  - name: norms_panel
    description: One row for each series, author, day and label, with the paper's outcomes summed.
    data_tests:
      - grain: {arguments: {columns: [series, author, day, label]}}
  - name: norms_model_quality
    description: One row for each model, on its held-out texts.
    data_tests:
      - grain: {arguments: {columns: [model]}}
  - name: norms_strata
    description: One row for each value of the `by` column.
    data_tests:
      - grain: {arguments: {columns: [stratum]}}
