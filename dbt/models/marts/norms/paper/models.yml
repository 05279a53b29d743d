models:
  - name: norms_paper_texts
    description: One row for each evaluated text that the paper's model scored.
    data_tests:
      - grain: {arguments: {columns: [text_id]}}
  - name: norms_paper_days
    description: One row for each series and day, with the paper's outcomes averaged.
    data_tests:
      - grain: {arguments: {columns: [series, day]}}
  - name: norms_word_colours
    description: One row for each word of Table 5, or of Table B3 where balanced.
    data_tests:
      - grain: {arguments: {columns: [balanced, word]}}
  - name: norms_word_changes
    description: One row for each word of Table 8.
    data_tests:
      - grain: {arguments: {columns: [word]}}
  - name: norms_sets
    description: One row for each series and split of the paper.
    data_tests:
      - grain: {arguments: {columns: [series, paper_split]}}
  - name: norms_mask_counts
    description: One row for each kind of mask.
    data_tests:
      - grain: {arguments: {columns: [kind]}}
  - name: norms_pronoun_counts
    description: One row for each period, with the uses of each pronoun.
    data_tests:
      - grain: {arguments: {columns: [period]}}
  - name: norms_hashtag_volume
    description: One row for each day of the window, with the event hashtags' share.
    data_tests:
      - grain: {arguments: {columns: [day]}}
  - name: norms_turnover
    description: One row for each day of the window, with the rates of entry and exit.
    data_tests:
      - grain: {arguments: {columns: [day]}}
  - name: norms_unit
    description: One row, saying whether texts are posts or sentences.
