models:
  - name: paper_posts
    description: One row for each usable post of the first event's window and earlier year.
  - name: paper_unit
    description: One row, saying whether posts are split into sentences, as they are if most of the corpus's are too long.
  - name: paper_units
    description: One row for each of the paper's posts with a pronoun of either pair, or for each of its sentences.
  - name: paper_candidates
    description: One row for each unit and each pair whose pronouns it holds, with the paper's split.
  - name: paper_blanked
    description: One row for each of those whose pronoun no model may see.
  - name: paper_texts
    description: One row for each text that the paper's models train on or score.
    columns:
      - {name: text_id, description: "{{ doc('text_id') }}"}
      - {name: label, description: "{{ doc('label') }}"}
      - {name: masked, description: "{{ doc('masked') }}"}
      - {name: weight, description: "{{ doc('weight') }}"}
      - {name: left_out, description: "{{ doc('left_out') }}"}
  - name: paper_vector_corpus
    description: One row for each text that the paper's word vectors train on.
  - name: paper_vector_words
    description: One row for each word that gets a vector of its own.
