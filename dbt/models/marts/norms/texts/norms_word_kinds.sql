-- One copy of each wording, so that a text that is posted over and over has one say.
with texts as (
    select written from {{ ref('norms_candidates') }} where drop_reason is distinct from 'repeated_text'
)

select * from ({{ word_kinds('texts', source('study', 'raw_known_words'), source('study', 'raw_corpus_settings')) }})
