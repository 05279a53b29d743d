models:
  - name: norms_word_uses
    description: One row for each evaluated text and each word in it.
  - name: norms_predictors
    description: One row for each word fit to publish, with how much commoner it is with she.
    data_tests:
      - grain: {arguments: {columns: [word]}}
  - name: norms_topic_words
    description: One row for each of a topic's six most typical words.
    data_tests:
      - grain: {arguments: {columns: [topic, place]}}
  - name: norms_side_checks
    description: Cells as in norms_periods, for the shares of new words and of texts of the right length.
    data_tests:
      - grain: {arguments: {columns: [scorer, side, grain, position]}}

unit_tests:
  - name: a_word_is_new_unless_another_fold_had_it_before_the_event
    model: norms_side_checks
    given:
      - input: ref('norms_word_uses')
        format: csv
        rows: |
          word,fold,before_event,side,day_offset,has_twin
          old,0,true,event,-1,false
          old,1,false,event,7,false
          old,1,false,event,7,false
          old,1,false,event,7,false
          new,1,false,event,7,false
      - input: ref('norms_days')
        rows: [{day: 2017-10-17, event_year: true, has_twin: false}]
      - input: ref('norms_candidates')
        rows:
          - {series: gender, day: 2017-10-17, drop_reason: too_long}
          - {series: gender, day: 2017-10-17, drop_reason: repeated_text}
          - {series: gender, day: 2017-10-17, drop_reason: both_pronouns}
    expect:
      rows: [{scorer: new_words, n_she: 2, n_he: 3}, {scorer: right_length, n_she: 1, n_he: 1}]
