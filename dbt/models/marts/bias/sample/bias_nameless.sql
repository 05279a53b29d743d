with written as (
    select number, addressee, written from {{ ref('bias_substituted') }} join {{ ref('bias_written') }} using (part, place)
)

select * from ({{ texts_with_names('written', ref('bias_word_kinds')) }})
