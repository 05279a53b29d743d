{{ config(materialized='view') }}

with units as (
    {{ text_units(ref('norms_pronoun_posts')) }}
)

select content_hash, 0 as sentence, tokens
from {{ ref('norms_posts') }}
anti join units using (part, place)
where drop_reason is null
union all
-- A text that will be scored appears as its classifier will see it. Otherwise
-- the vectors of its rarer words would carry its answer.
select content_hash, sentence, coalesce(masked, tokens)
from units
left join {{ ref('norms_blanked') }} using (part, place, sentence)
