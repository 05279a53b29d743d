unit_tests:
  - name: ties_count_half_and_weeks_start_at_the_event
    model: norms_periods
    given:
      - input: ref('norms_scored')
        format: csv
        rows: |
          profile,scorer,evaluated,side,day_offset,has_twin,label,weight,score
          robust,robust,true,event,0,true,1,1,0.5
          robust,robust,true,event,0,true,0,1,0.5
          robust,robust,true,event,0,true,0,1,0.25
          robust,robust,false,event,0,true,1,1,0
          paper,paper,true,event,0,true,1,1,0
          robust,robust,true,event,-1,true,0,1,0.75
      - input: ref('norms_strata')
        rows: []
    expect:
      format: csv
      rows: |
        grain,position,n_she,n_he,auc,score_he
        day,-1,0,1,,0.75
        day,0,1,2,0.75,0.375
        week,-1,0,1,,0.75
        week,0,1,2,0.75,0.375
        all,0,1,3,0.5,0.5

  - name: follow_norms_counts_correct_guesses
    model: norms_panel
    given:
      - input: ref('norms_scored')
        format: csv
        rows: |
          profile,selected,evaluated,author_key,day,label,weight,score,threshold
          paper,true,true,99,2017-10-17,1,1,0.75,0.75
          paper,true,true,99,2017-10-17,1,1,0.5,0.75
          paper,true,true,,2017-10-17,0,1,0.5,0.75
      - input: ref('norms_days')
        rows: [{day: 2017-10-17}]
      - input: ref('norms_sample')
        rows: [{author_key: 99, text_id: 1}]
    expect:
      rows:
        - {author: 1, label: 1, n: 2, follow_norms: 1, gendered_language: 1.25}
        - {author: null, label: 0, n: 1, follow_norms: 1, gendered_language: 0.5}

  - name: both_thresholds_on_the_test_set
    model: norms_model_quality
    given:
      - input: ref('norms_scored')
        format: csv
        rows: |
          model,profile,paper_split,label,weight,score,threshold,balanced_threshold
          m,paper,test,1,1,0.4,0.8,0.3
          m,paper,test,0,1,0.5,0.8,0.3
          m,paper,test,0,2,0.1,0.8,0.3
          m,paper,evaluation,1,1,0.9,0.8,0.3
    expect:
      rows: [{n: 4, accuracy: 0.75, sensitivity: 0, specificity: 1, balanced_sensitivity: 1}]
