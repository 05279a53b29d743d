exposures:
  - name: norms_training
    type: ml
    description: Word vectors and classifiers train on these, and write the source `raw_scores`.
    owner: {name: gnorms}
    depends_on:
      - ref('norms_texts')
      - ref('norms_vector_corpus')
      - ref('norms_vector_words')
      - ref('adherence_texts')
      - ref('paper_texts')
      - ref('paper_vector_corpus')
      - ref('paper_vector_words')
    config:
      enabled: "{{ env_var('GNORMS_KIND', 'norms') == 'norms' }}"
