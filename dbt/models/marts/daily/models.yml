models:
  - name: norms_scored
    description: One row for each model and each text that it scored.
    data_tests:
      - grain: {arguments: {columns: [model, text_id]}}
  - name: norms_periods
    description: One row for each scorer, side and period, by day, by week and in all.
    data_tests:
      - grain: {arguments: {columns: [profile, side, grain, position]}}
  - name: norms_panel
    description: One row for each series, author, day and label, with the paper's outcomes summed.
    data_tests:
      - grain: {arguments: {columns: [series, author, day, label]}}
  - name: norms_model_quality
    description: One row for each model, on its held-out texts.
    data_tests:
      - grain: {arguments: {columns: [model]}}
