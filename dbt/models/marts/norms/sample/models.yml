models:
  - name: norms_window
    description: One row, with the study's dates cut to the data.
  - name: norms_days
    description: One row for each day of the window and of the earlier year.
    data_tests:
      - grain: {arguments: {columns: [day]}}
  - name: norms_posts
    description: One row for each record, with its period and any reason to drop it outright.
    data_tests:
      - grain: {arguments: {columns: [part, place]}}
  - name: norms_volume
    description: One row for each UTC day from the first post to the last, with its posts.
    data_tests:
      - grain: {arguments: {columns: [utc_day]}}
  - name: norms_gaps
    description: One row for each UTC day with a collection gap, declared or detected.
    data_tests:
      - grain: {arguments: {columns: [utc_day]}}
  - name: norms_event_hashtags
    description: One row for each event hashtag or correlate that occurs.
    data_tests:
      - grain: {arguments: {columns: [hashtag]}}
  - name: norms_texts
    description: One row for each post with a pronoun, or for each of its sentences.
    data_tests:
      - grain: {arguments: {columns: [part, place, sentence]}}
  - name: norms_candidates
    description: One row for each text and each series whose pronouns it holds.
    data_tests:
      - grain: {arguments: {columns: [series, part, place, sentence]}}
  - name: norms_blanked
    description: One row for each text whose pronoun no model may see.
    data_tests:
      - grain: {arguments: {columns: [series, part, place, sentence]}}
  - name: norms_sample
    description: One row for each text that is trained on or scored.
    data_tests:
      - grain: {arguments: {columns: [text_id]}}
  - name: norms_flow
    description: One row for each period and outcome, with its number of records.
    data_tests:
      - grain: {arguments: {columns: [period, outcome]}}
  - name: norms_vector_corpus
    description: One row for each text that word vectors train on.
