models:
  - name: bias_groups
    description: One row for each of the two compared genders, with its label.
    data_tests:
      - grain: {arguments: {columns: [label]}}
  - name: bias_people
    description: One row for each person whom any table names, with what all the tables say of them.
    data_tests:
      - grain: {arguments: {columns: [addressee_key]}}
  - name: bias_links
    description: One row for each reply that was read, with its post, or the reason that it is dropped.
    data_tests:
      - grain: {arguments: {columns: [part, place]}}
  - name: bias_addressees
    description: One row for each addressee with a kept reply, with their label, fold and split.
    data_tests:
      - grain: {arguments: {columns: [addressee_key]}}
  - name: bias_posts
    description: One row for each post with a kept reply, numbered in random order.
    data_tests:
      - grain: {arguments: {columns: [part, place]}}
  - name: bias_replies
    description: One row for each kept reply, as written and with its substitutions.
    data_tests:
      - grain: {arguments: {columns: [part, place]}}
  - name: bias_words
    description: One row for each word of the posts, of the replies, and of the replies as written.
    data_tests:
      - grain: {arguments: {columns: [source, word]}}
  - name: bias_flow
    description: One row for each outcome and label, with its number of replies.
    data_tests:
      - grain: {arguments: {columns: [label, outcome]}}

unit_tests:
  - name: gives_each_reply_its_post_or_a_reason
    model: bias_links
    given:
      - input: ref('stg_posts')
        rows:
          - {role: posts, part: p, place: 1, author_key: 1, id_key: 1, tokens: hello}
          - {role: posts, part: p, place: 2, author_key: 2, id_key: 1, tokens: hello}
          - {role: posts, part: p, place: 3, author_key: 3, id_key: 3, tokens: hello}
          - {role: posts, part: p, place: 4, author_key: 4, id_key: 4, tokens: hello}
          - {role: posts, part: p, place: 5, author_key: 1, id_key: 5}
          - {role: replies, part: r, place: 1, addressee_key: 2, reply_to_key: 1, tokens: a b c d}
          - {role: replies, part: r, place: 2, reply_to_key: 1, tokens: a b c d}
          - {role: replies, part: r, place: 3, reply_to_key: 9, tokens: a b c d}
          - {role: replies, part: r, place: 4, reply_to_key: 3, tokens: a b c d}
          - {role: replies, part: r, place: 5, reply_to_key: 4, tokens: a b c d}
          - {role: replies, part: r, place: 6, reply_to_key: 5, tokens: a b c d}
          - {role: replies, part: r, place: 7, addressee_key: 1, reply_to_key: 1, tokens: a b c}
          - {role: replies, part: r, place: 8, addressee_key: 1, reply_to_key: 1, author_key: 1, tokens: a b c d}
          - {role: replies, part: r, place: 9, addressee_key: 2, reply_to_key: 1, tokens: a b c d}
      - input: ref('duplicate_posts')
        rows: [{part: r, place: 9}]
      - input: ref('bias_people')
        rows:
          - {addressee_key: 1, genders: 1, gender: woman}
          - {addressee_key: 2, genders: 1, gender: man}
          - {addressee_key: 3, genders: 2, gender: man}
          - {addressee_key: 4, genders: 1, gender: non-binary}
      - input: ref('bias_groups')
        rows: [{label: 1, gender: woman}, {label: 0, gender: man}]
    expect:
      rows:
        - {place: 1, label: 0, drop_reason: null}
        - {place: 2, label: null, drop_reason: ambiguous_post}
        - {place: 3, label: null, drop_reason: no_post}
        - {place: 4, label: null, drop_reason: two_genders}
        - {place: 5, label: null, drop_reason: other_gender}
        - {place: 6, label: 1, drop_reason: empty_post}
        - {place: 7, label: 1, drop_reason: too_short}
        - {place: 8, label: 1, drop_reason: own_reply}
        - {place: 9, label: null, drop_reason: duplicate}

