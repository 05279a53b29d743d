with posts as (
    select * from {{ ref('norms_posts') }}
),

-- A post of several sentences gets the outcome of the one that came furthest.
candidates as (
    select
        part,
        place,
        arg_max(
            drop_reason, list_position(['both_pronouns', 'generic_pronoun', 'too_short', 'too_long', 'repeated_text'], drop_reason)
        ) as drop_reason
    from {{ ref('norms_candidates') }}
    where series = 'gender'
    group by part, place
),

sampled as (
    select distinct part, place, coalesce(left_out, 'kept') as outcome
    from {{ ref('norms_sample') }}
    where series = 'gender'
),

parts as (
    select * from {{ source('study', 'raw_parts') }}
),

outcomes as (
    select
        posts.period,
        coalesce(posts.drop_reason, sampled.outcome, candidates.drop_reason, 'no_pronoun') as outcome,
        1 as posts
    from posts
    left join candidates using (part, place)
    left join sampled using (part, place)

    union all
    select posts.period, 'duplicate', parts.files - 1
    from posts
    join parts using (part)
    where parts.files > 1

    union all
    select 'outside', reason, records from {{ source('study', 'raw_rejections') }}
)

select period, outcome, sum(posts)::bigint as posts
from outcomes
group by period, outcome
