-- A post of several sentences gets the outcome of the one that came furthest.
with furthest as (
    select
        part,
        place,
        arg_max(
            coalesce(drop_reason, 'sampled'),
            list_position(['both_pronouns', 'generic_pronoun', 'too_short', 'too_long', 'repeated_text', null], drop_reason)
        ) as outcome
    from {{ ref('norms_candidates') }}
    group by part, place
),

outcomes as (
    select
        part,
        posts.day,
        posts.posted_at::date as utc_day,
        coalesce(selection.is_control, false) as is_control,
        coalesce(posts.drop_reason, selection.drop_reason) is null as is_usable,
        coalesce(posts.drop_reason, selection.drop_reason, furthest.outcome, 'no_pronoun') as outcome,
        count(*) as posts
    from {{ ref('norms_posts') }} as posts
    left join {{ ref('norms_selection') }} as selection using (part, place)
    left join furthest using (part, place)
    group by all
),

-- Files with the same content share a part.
with_copies as (
    select day, utc_day, is_control, is_usable, outcome, posts from outcomes
    union all
    select day, utc_day, is_control, false, 'duplicate', posts * (files - 1)
    from outcomes
    join {{ source('study', 'raw_parts') }} using (part)
    where files > 1
)

select day, utc_day, is_control, is_usable, outcome, sum(posts)::bigint as posts
from with_copies
group by all
