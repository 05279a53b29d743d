unit_tests:
  - name: ties_count_half_and_weeks_start_at_the_event
    model: measure_scores
    given:
      - input: ref('norms_scored')
        format: csv
        rows: |
          event,profile,selected,side,day_offset,has_twin,label,weight,score
          1,adherence,false,event,0,true,1,1,0.5
          1,adherence,false,event,0,true,0,1,0.5
          1,adherence,false,event,0,true,0,1,0.25
          1,adherence,false,event,-1,true,0,1,0.75
      - input: ref('norms_subgroups')
        rows: []
    expect:
      format: csv
      rows: |
        measure,grain,position,value,texts
        adherence,day,0,0.75,3
        adherence,week,0,0.75,3
        adherence,all,0,0.5,4

  - name: a_word_is_new_unless_another_fold_had_it_before_the_event
    model: measure_new_words
    given:
      - input: ref('norms_sample')
        rows:
          - {event: 1, text_id: 1, before_event: true, has_twin: false}
          - {event: 1, text_id: 2, before_event: false, has_twin: false}
      - input: ref('norms_texts')
        rows: [{text_id: 1, fold: 0, masked: old}, {text_id: 2, fold: 1, masked: old new newer}]
    expect:
      rows: [{value: 0.75, texts: 4}]

  - name: follow_norms_counts_correct_guesses
    model: paper_panel
    given:
      - input: ref('paper_scored')
        format: csv
        rows: |
          selected,author_key,day,label,weight,score,threshold
          true,99,2017-10-17,1,1,0.75,0.75
          true,99,2017-10-17,1,1,0.5,0.75
          true,,2017-10-17,0,1,0.5,0.75
      - input: ref('norms_days')
        rows: [{event: 1, day: 2017-10-17}]
      - input: ref('paper_texts')
        rows: [{author_key: 99, text_id: 1}]
    expect:
      rows:
        - {author: 1, label: 1, n: 2, follow_norms: 1, gendered_language: 1.25}
        - {author: null, label: 0, n: 1, follow_norms: 1, gendered_language: 0.5}

  - name: both_thresholds_on_the_test_set
    model: norms_model_quality
    given:
      - input: ref('norms_scored')
        rows: []
      - input: source('study', 'raw_models')
        rows: [{model: m, threshold: 0.8, balanced_threshold: 0.3}]
      - input: ref('paper_scored')
        format: csv
        rows: |
          model,paper_split,label,weight,score
          m,test,1,1,0.4
          m,test,0,1,0.5
          m,test,0,2,0.1
          m,evaluation,1,1,0.9
    expect:
      rows: [{n: 3, accuracy: 0.75, sensitivity: 0, specificity: 1, balanced_sensitivity: 1}]
