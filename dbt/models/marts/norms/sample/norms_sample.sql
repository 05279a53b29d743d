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

-- A join, since a list of a thousand correlates would be copied to every row.
about_event as (
    select distinct part, place
    from (select part, place, unnest(hashtags) as hashtag from candidates)
    semi join {{ ref('norms_event_hashtags') }} using (hashtag)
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
            when about_event.place is not null then 'event_hashtag'
            when gaps.utc_day is not null then 'collection_gap'
        end as left_out
    from candidates
    join blanked using (series, part, place, sentence)
    join days using (day)
    left join gaps on gaps.utc_day = candidates.posted_at::date
    left join about_event using (part, place)
)

select * from sample
