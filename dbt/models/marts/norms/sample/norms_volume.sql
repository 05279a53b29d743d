with settings as (
    select * from {{ source('study', 'raw_questions') }}
),

-- Downloads fail by the UTC day, and lose reposts along with the rest.
volume as (
    select utc_day, sum(posts)::bigint as posts
    from {{ ref('norms_daily_outcomes') }}
    where outcome != 'duplicate'
    group by utc_day
),

every_day as (
    select unnest(generate_series(min(utc_day), max(utc_day), interval 1 day))::date as utc_day
    from volume
),

compared as (
    select
        utc_day,
        coalesce(volume.posts, 0) as posts,
        -- A quiet Sunday is no gap, and nor is a lasting fall in volume.
        least(
            median(coalesce(volume.posts, 0)) over (order by utc_day rows between 28 preceding and 28 following),
            median(coalesce(volume.posts, 0)) over (
                partition by dayofweek(utc_day) order by utc_day rows between 4 preceding and 4 following
            )
        ) as usual_posts
    from every_day
    left join volume using (utc_day)
),

flagged as (
    select
        utc_day,
        posts,
        usual_posts,
        list_contains(declared_gaps, utc_day) as declared,
        declared or (detect_gaps and usual_posts >= 30 and posts < 0.2 * usual_posts) as is_gap
    from compared
    cross join settings
)

select * from flagged
