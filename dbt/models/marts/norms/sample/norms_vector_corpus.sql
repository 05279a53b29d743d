{{ config(materialized='view') }}

with texts as (
    select * from {{ ref('norms_texts') }}
),

blanked as (
    select * from {{ ref('norms_blanked') }}
),

-- A text that will be scored appears as its classifier will see it. Otherwise
-- the vectors of its rarer words would carry its answer.
corpus as (
    select content_hash, 0 as sentence, day, tokens as robust_tokens, tokens as paper_tokens
    from {{ ref('norms_posts') }}
    anti join texts using (part, place)
    where drop_reason is null

    union all
    select
        texts.content_hash,
        texts.sentence,
        texts.day,
        coalesce(gender.masked, texts.tokens),
        case
            when gender.blanked is null or placebo.blanked is null
                then coalesce(gender.blanked, placebo.blanked, texts.tokens)
        end
    from texts
    left join (select * from blanked where series = 'gender') as gender using (part, place, sentence)
    left join (select * from blanked where series = 'placebo') as placebo using (part, place, sentence)
)

select
    content_hash,
    sentence,
    robust_tokens,
    case
        when day - first_day < case when has_earlier_year then 0 else (event - first_day) / 2 end
            then paper_tokens
    end as paper_tokens
from corpus
cross join {{ ref('norms_window') }}
