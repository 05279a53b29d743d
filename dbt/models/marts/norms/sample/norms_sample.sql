with candidates as (
    select * from {{ ref('norms_candidates') }} where drop_reason is null
),

blanked as (
    select * from {{ ref('norms_blanked') }}
),

days as (
    select * from {{ ref('norms_days') }}
),

gaps as (
    select * from {{ ref('norms_gaps') }}
),

event_hashtags as (
    select list(hashtag) as listed from {{ ref('norms_event_hashtags') }}
),

sample as (
    select
        row_number() over (order by series, draw, content_hash, sentence) as text_id,
        series,
        part,
        place,
        candidates.author_key,
        candidates.content_hash,
        day,
        days.day_offset,
        days.event_year,
        days.has_twin,
        {{ side() }} as side,
        candidates.stratum,
        candidates.label,
        blanked.blanked,
        blanked.masked,
        1 / count(*) over (partition by series, part, place) as weight,
        candidates.draw,
        {{ fold('days.day_offset') }} as fold,
        candidates.paper_split,
        case
            when list_has_any(candidates.hashtags, event_hashtags.listed) then 'event_hashtag'
            when gaps.utc_day is not null then 'collection_gap'
        end as left_out
    from candidates
    join blanked using (series, part, place, sentence)
    join days using (day)
    left join gaps on gaps.utc_day = candidates.posted_at::date
    cross join event_hashtags
)

select * from sample
