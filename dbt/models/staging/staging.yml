models:
  - name: stg_posts
    description: >
      One row for each readable record, with its tokens joined by spaces. Reposts and deleted
      texts have none. Only parts that it has not seen are tokenised.
    data_tests:
      - same_total:
          name: posts_are_those_of_the_parts
          description: The cleaned posts are exactly those of the live parts
          arguments: {total: "count(*)", other: "source('study', 'raw_parts')", other_total: sum(records - rejected)}
    columns:
      - {name: part, description: "{{ doc('part') }}"}
      - {name: place, description: "{{ doc('place') }}"}
  - name: stg_new_tokens
    description: One row for each of a sample of the new posts, with what the tokeniser is checked by.
  - name: stg_cells
    description: One row for each record, with its values in the columns that the settings ask about.
  - name: stg_scores
    description: One row for each model and each text that it scored, with the chance of label 1.
    data_tests:
      - grain:
          name: no_text_is_scored_twice
          description: No text is scored twice by one model
          arguments: {columns: [model, text_id]}
    columns:
      - {name: text_id, description: "{{ doc('text_id') }}"}

unit_tests:
  - name: cleans_and_tokenises
    model: stg_posts
    overrides: {macros: {is_incremental: false}}
    given:
      - input: source('study', 'raw_posts')
        rows:
          - {place: 1, text: "She’s #MeToo @anna http://t.co/#x", repost: false, language: und}
          - {place: 2, text: "she said", repost: true, language: en}
          - {place: 3, text: "[deleted]", repost: false}
    expect:
      rows:
        - {place: 1, tokens: "she's <hashtag> <user> <url>", hashtags: "[metoo]", language: null}
        - {place: 2, tokens: null, hashtags: null, language: en}
        - {place: 3, tokens: null, hashtags: null, language: null}

  - name: reads_only_new_parts_however_old_their_posts
    model: stg_posts
    overrides: {macros: {is_incremental: true}}
    given:
      - input: source('study', 'raw_posts')
        rows: [{part: seen, day: 2018-01-01}, {part: late, day: 2016-01-01}]
      - input: source('study', 'raw_parts')
        rows: [{part: seen}, {part: late}]
      - input: this
        rows: [{part: seen, day: 2018-01-01}]
    expect:
      rows: [{part: late}]
