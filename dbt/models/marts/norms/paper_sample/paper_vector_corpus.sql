{{ config(materialized='view') }}

with units as (
    select * from {{ ref('paper_units') }}
),

blanked as (
    select * from {{ ref('paper_blanked') }}
),

-- A text that will be scored appears with its pronoun blanked, and not at all if it has one of each pair.
corpus as (
    select content_hash, 0 as sentence, day, tokens from {{ ref('paper_posts') }} anti join units using (part, place)
    union all
    select content_hash, sentence, day, coalesce(gender.unmasked, placebo.unmasked, units.tokens)
    from units
    left join (select * from blanked where pair = 'gender') as gender using (part, place, sentence)
    left join (select * from blanked where pair = 'placebo') as placebo using (part, place, sentence)
    where gender.unmasked is null or placebo.unmasked is null
)

select content_hash, sentence, tokens
from corpus
cross join (select * from {{ ref('norms_windows') }} where event = 1)
where day - first_day < case when has_earlier_year then 0 else (event_day - first_day) / 2 end
