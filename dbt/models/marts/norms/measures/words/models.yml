models:
  - name: norms_word_uses
    description: One row for each evaluated text of the corpus and each word in it.
  - name: norms_predictors
    description: One row for each word fit to publish, with how much commoner it is with she.
  - name: norms_topic_words
    description: One row for each of a topic's six most typical words.
