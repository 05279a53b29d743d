models:
  - name: norms_posts
    description: One row for each record, with any reason to drop it whatever the question.
  - name: norms_pronoun_posts
    description: One row for each usable post with a gendered pronoun.
  - name: norms_unit
    description: One row, saying whether most texts are posts or sentences.
  - name: norms_word_kinds
    description: One row for each word that is a name, always or where it has a capital.
  - name: norms_candidates
    description: One row for each post or sentence with a pronoun, with its label and any reason to drop it.
    data_tests:
      - grain:
          name: no_wording_is_there_twice
          description: No text is in the corpus twice
          arguments: {columns: [wording]}
          config: {where: "drop_reason is null"}
  - name: norms_blanked
    description: One row for each unit whose pronoun no model may see.
  - name: norms_texts
    description: One row for each text of the corpus. The robust profile trains on these, and scores them all.
    data_tests:
      - holds:
          name: a_week_has_one_fold
          description: One model scores a whole calendar week
          arguments: {condition: count(distinct fold) = 1, per: yearweek(day)}
    columns:
      - {name: text_id, description: "{{ doc('text_id') }}"}
      - {name: label, description: "{{ doc('label') }}"}
      - {name: weight, description: "{{ doc('weight') }}"}
      - name: masked
        description: "{{ doc('masked') }}"
        data_tests:
          - has_no_token_of:
              name: texts_hide_their_pronoun
              description: No text still holds the pronoun that its model must guess
              arguments: {listing: "source('study', 'raw_pronouns')"}
          - has_no_token_of:
              name: texts_are_masked
              description: No listed gendered word is left unmasked
              arguments: {listing: "source('study', 'raw_masks')"}
  - name: norms_vector_corpus
    description: One row for each text that the robust profile's word vectors train on.
  - name: norms_vector_words
    description: One row for each word that gets a vector of its own.
