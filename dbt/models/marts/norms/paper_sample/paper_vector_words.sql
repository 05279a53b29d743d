{{ config(materialized='view') }}

{{ frequent_words(ref('paper_vector_corpus')) }}
