{{ config(materialized='view') }}

{{ frequent_words(ref('norms_vector_corpus')) }}
