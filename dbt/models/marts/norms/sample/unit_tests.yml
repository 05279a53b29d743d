unit_tests:
  - name: default_window_is_six_months_cut_to_the_data
    model: norms_window
    given:
      - input: source('study', 'raw_settings')
        rows: [{event: 2017-10-17, languages: "[en]"}]
      - input: ref('stg_posts')
        rows:
          - {day: 2016-10-17, tokens: a}
          - {day: 2018-01-05, tokens: a}
          - {day: 2018-03-01, tokens: a, language: sv}
    expect:
      rows: [{first_day: 2017-04-17, last_day: 2018-01-05, has_earlier_year: false}]

  - name: event_day_is_after_and_leap_day_has_no_twin
    model: norms_days
    given:
      - input: ref('norms_window')
        rows: [{event: 2017-03-01, first_day: 2017-02-28, last_day: 2017-03-01, has_earlier_year: true, years_earlier: 1}]
    expect:
      format: csv
      rows: |
        day,day_offset,calendar_day,has_twin,period
        2016-02-28,-1,20170228,true,earlier_before
        2016-02-29,-1,20170229,false,earlier_before
        2016-03-01,0,20170301,true,earlier_after
        2017-02-28,-1,20170228,true,before
        2017-03-01,0,20170301,true,after

  - name: first_reason_to_drop_applies
    model: norms_posts
    given:
      - input: ref('stg_posts')
        format: csv
        rows: |
          part,place,day,repost,language,tokens
          a,1,2017-10-17,true,en,
          a,2,2017-10-17,true,en,
          a,3,2017-10-17,false,en,
          a,4,2017-10-17,false,sv,hej
          a,5,2015-01-01,false,en,hi
          a,6,2017-10-17,false,,hi
      - input: ref('duplicate_posts')
        rows: [{part: a, place: 1}]
      - input: ref('norms_days')
        rows: [{day: 2017-10-17, period: after, event_year: true}]
      - input: source('study', 'raw_settings')
        rows: [{languages: "[en]"}]
    expect:
      format: csv
      rows: |
        place,period,drop_reason
        1,after,duplicate
        2,after,repost
        3,after,empty_text
        4,after,other_language
        5,outside,outside_window
        6,after,

  - name: the_control_group_counts_only_in_the_window
    model: norms_posts
    given:
      - input: ref('stg_posts')
        rows:
          - {place: 1, day: 2016-10-17, tokens: a, cohort: se}
          - {place: 2, day: 2016-10-17, tokens: a, cohort: dk}
          - {place: 3, day: 2017-10-17, tokens: a, cohort: dk}
          - {place: 4, day: 2017-10-17, tokens: a}
      - input: ref('duplicate_posts')
        rows: []
      - input: ref('norms_days')
        rows:
          - {day: 2016-10-17, period: earlier_after, event_year: false}
          - {day: 2017-10-17, period: after, event_year: true}
      - input: source('study', 'raw_settings')
        rows: [{treated: "[se]", control: "[dk]"}]
    expect:
      format: csv
      rows: |
        place,period,drop_reason
        1,earlier_after,
        2,outside,outside_window
        3,control_after,
        4,after,other_group

  - name: a_lost_day_is_a_gap_but_a_quiet_sunday_is_not
    model: norms_volume
    given:
      - input: source('study', 'raw_settings')
        rows: [{detect_gaps: true, declared_gaps: "[2017-10-03]"}]
      - input: ref('norms_posts')
        format: sql
        rows: |
          select day as posted_at, null as drop_reason
          from range(timestamp '2017-10-01', timestamp '2017-10-13', interval 1 day) as days (day), range(100) as n (n)
          where day != '2017-10-11' and (dayname(day) != 'Sunday' or n < 5)
    expect:
      rows:
        - {utc_day: 2017-10-01, is_gap: false}
        - {utc_day: 2017-10-02, is_gap: false}
        - {utc_day: 2017-10-03, is_gap: true}
        - {utc_day: 2017-10-04, is_gap: false}
        - {utc_day: 2017-10-05, is_gap: false}
        - {utc_day: 2017-10-06, is_gap: false}
        - {utc_day: 2017-10-07, is_gap: false}
        - {utc_day: 2017-10-08, is_gap: false}
        - {utc_day: 2017-10-09, is_gap: false}
        - {utc_day: 2017-10-10, is_gap: false}
        - {utc_day: 2017-10-11, is_gap: true}
        - {utc_day: 2017-10-12, is_gap: false}

  - name: long_posts_are_split_into_sentences_without_quotations
    model: norms_texts
    given:
      - input: source('study', 'raw_settings')
        rows: [{max_tokens: 3}]
      - input: source('study', 'raw_pronouns')
        rows: [{series: gender, token: she}]
      - input: ref('norms_posts')
        rows:
          - {part: a, place: 1, tokens: "> he lied she met mr . li . why ?"}
          - {part: a, place: 2, tokens: "no pronoun"}
      - input: source('study', 'raw_posts')
        format: sql
        rows: select 'a' as part, 1 as place, '&gt; He lied' || chr(10) || 'She met Mr. Li. Why?' as text
    expect:
      rows: [{place: 1, tokens: "she met mr . li ."}, {place: 1, tokens: "why ?"}]

  - name: one_pronoun_right_length_earliest_copy
    model: norms_candidates
    given:
      - input: source('study', 'raw_settings')
        rows: [{min_tokens: 2, max_tokens: 3, seed: 0}]
      - input: source('study', 'raw_pronouns')
        rows: [{series: gender, token: he, label: 0}, {series: gender, token: she, label: 1}]
      - input: ref('norms_window')
        rows: [{event: 2017-10-17, first_day: 2017-10-01, has_earlier_year: true}]
      - input: ref('norms_texts')
        format: csv
        rows: |
          place,posted_at,day,tokens
          1,2017-10-02,2017-10-02,she ran
          2,2017-10-01,2017-10-01,<user> she ran
          3,2017-10-01,2017-10-01,he he ran
          4,2017-10-01,2017-10-01,he and she
          5,2017-10-01,2017-10-01,he
          6,2017-10-01,2017-10-01,he ran and ran
          7,2017-10-01,2017-10-01,the shed
    expect:
      format: csv
      rows: |
        place,label,paper_split,drop_reason
        1,1,evaluation,repeated_text
        2,1,evaluation,
        3,0,evaluation,
        4,1,evaluation,both_pronouns
        5,0,evaluation,too_short
        6,0,evaluation,too_long

  - name: blanks_each_series_own_pronoun
    model: norms_blanked
    given:
      - input: ref('norms_candidates')
        rows:
          - {series: gender, part: a, place: 1, sentence: 0, tokens: "we know she's mum", drop_reason: too_short}
          - {series: placebo, part: a, place: 1, sentence: 0, tokens: "we know she's mum", wording: 1}
          - {series: placebo, part: a, place: 2, sentence: 0, tokens: "we ran", wording: 2, drop_reason: not_drawn}
      - input: source('study', 'raw_pronouns')
        rows:
          - {series: gender, token: "she's", replacement: "___ 's"}
          - {series: placebo, token: we, replacement: ___}
      - input: source('study', 'raw_masks')
        rows: [{token: mum, replacement: <mum/dad>}]
    expect:
      rows:
        - {series: gender, blanked: "we know ___ 's mum", masked: "we know ___ 's <mum/dad>"}
        - {series: placebo, blanked: "___ know she's mum", masked: "___ know she's <mum/dad>"}

  - name: folds_weights_and_what_is_left_out
    model: norms_sample
    given:
      - input: ref('norms_candidates')
        format: csv
        rows: |
          series,part,place,sentence,day,posted_at,hashtags
          gender,a,1,1,2017-10-16,2017-10-16 12:00:00,
          gender,a,1,2,2017-10-16,2017-10-16 12:00:00,
          gender,a,2,1,2017-10-17,2017-10-17 12:00:00,[metoo]
          gender,a,3,1,2017-10-24,2017-10-23 23:00:00,
      - input: ref('norms_blanked')
        format: csv
        rows: |
          series,part,place,sentence
          gender,a,1,1
          gender,a,1,2
          gender,a,2,1
          gender,a,3,1
      - input: ref('norms_days')
        rows:
          - {day: 2017-10-16, day_offset: -1}
          - {day: 2017-10-17, day_offset: 0}
          - {day: 2017-10-24, day_offset: 7}
      - input: ref('norms_gaps')
        rows: [{utc_day: 2017-10-23}]
      - input: ref('norms_event_hashtags')
        rows: [{hashtag: metoo}]
    expect:
      format: csv
      rows: |
        place,fold,weight,left_out
        1,4,0.5,
        1,4,0.5,
        2,0,1,event_hashtag
        3,1,1,collection_gap

  - name: counts_each_record_once
    model: norms_flow
    given:
      - input: ref('norms_posts')
        rows:
          - {part: a, place: 1, period: after}
          - {part: a, place: 2, period: after}
          - {part: a, place: 3, period: after}
      - input: ref('norms_candidates')
        rows:
          - {series: gender, part: a, place: 1, drop_reason: too_short}
          - {series: gender, part: a, place: 1}
          - {series: gender, part: a, place: 2, drop_reason: too_short}
          - {series: gender, part: a, place: 2, drop_reason: repeated_text}
          - {series: placebo, part: a, place: 3}
      - input: ref('norms_sample')
        rows: [{series: gender, part: a, place: 1}]
      - input: source('study', 'raw_parts')
        rows: [{part: a, files: 2}]
      - input: source('study', 'raw_rejections')
        rows: [{reason: no_time, records: 2}]
    expect:
      format: csv
      rows: |
        period,outcome,posts
        after,kept,1
        after,repeated_text,1
        after,no_pronoun,1
        after,duplicate,3
        outside,no_time,2
