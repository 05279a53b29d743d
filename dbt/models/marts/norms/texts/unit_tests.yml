unit_tests:
  - name: first_reason_to_drop_applies
    model: norms_posts
    given:
      - input: ref('stg_posts')
        format: csv
        rows: |
          part,place,repost,language,tokens
          a,1,true,en,
          a,2,true,en,
          a,3,false,en,
          a,4,false,sv,hej
          a,5,false,,hi
      - input: ref('duplicate_posts')
        rows: [{part: a, place: 1}]
      - input: source('study', 'raw_corpus_settings')
        rows: [{languages: "[en]"}]
    expect:
      format: csv
      rows: |
        place,drop_reason
        1,duplicate
        2,repost
        3,empty_text
        4,other_language
        5,

  - name: long_posts_are_split_into_sentences_without_quotations
    model: norms_units
    given:
      - input: source('study', 'raw_corpus_settings')
        format: sql
        rows: select '( mr\.) ' as abbreviation_pattern
      - input: ref('norms_unit')
        rows: [{unit: sentence}]
      - input: ref('norms_pronoun_posts')
        rows: [{part: a, place: 1}]
      - input: source('study', 'raw_posts')
        format: sql
        rows: select 'a' as part, 1 as place, '&gt; He lied' || chr(10) || 'She met Mr. Li. Why?' as text
    expect:
      rows: [{place: 1, tokens: "she met mr . li ."}, {place: 1, tokens: "why ?"}]

  - name: one_pronoun_right_length_earliest_copy
    model: norms_candidates
    given:
      - input: source('study', 'raw_corpus_settings')
        rows: [{min_tokens: 2, max_tokens: 3, seed: 0, pronoun_prefixes: "[s]"}]
      - input: source('study', 'raw_pronouns')
        rows: [{pair: gender, token: he, label: 0}, {pair: gender, token: she, label: 1}]
      - input: ref('norms_units')
        format: csv
        rows: |
          place,posted_at,tokens
          1,2017-10-02,she ran
          2,2017-10-01,<user> she ran
          3,2017-10-01,he he ran
          4,2017-10-01,he and she
          5,2017-10-01,he
          6,2017-10-01,he ran and ran
          7,2017-10-01,the shed
          8,2017-10-01,s / he
    expect:
      format: csv
      rows: |
        place,label,drop_reason
        1,1,repeated_text
        2,1,
        3,0,
        4,1,both_pronouns
        5,0,too_short
        6,0,too_long
        8,0,generic_pronoun

  - name: a_fold_starts_on_monday_and_sentences_share_a_weight
    model: norms_texts
    given:
      - input: ref('norms_candidates')
        format: csv
        rows: |
          pair,part,place,sentence,day
          gender,a,1,1,2017-10-15
          gender,a,1,2,2017-10-15
          gender,a,2,1,2017-10-16
          gender,a,3,1,2017-11-20
      - input: ref('norms_blanked')
        format: sql
        rows: |
          select 'gender' as pair, 'a' as part, place, sentence, '' as masked, '' as unmasked
          from (values (1, 1), (1, 2), (2, 1), (3, 1)) as units (place, sentence)
    expect:
      format: csv
      rows: |
        place,fold,weight
        1,2,0.5
        1,2,0.5
        2,3,1
        3,3,1
