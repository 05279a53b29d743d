with events as (
    select event, hashtags as event_hashtags from {{ source('study', 'raw_events') }} where len(hashtags) > 0
),

tagged as (
    select event, author_key, content_hash, hashtags, list_has_any(hashtags, event_hashtags) as about_event
    from {{ ref('norms_posts') }} as posts
    left join {{ ref('norms_selection') }} as selection using (part, place)
    join {{ ref('norms_days') }} using (day)
    join events using (event)
    where coalesce(posts.drop_reason, selection.drop_reason) is null and len(hashtags) > 0
        and (event_year or is_control is not true)
),

uses as (
    select
        event,
        hashtag,
        count(*) as posts,
        count(*) filter (about_event) as posts_with_event,
        {{ authors(ref('stg_posts')) }} as authors
    from (select event, author_key, content_hash, about_event, unnest(hashtags) as hashtag from tagged)
    group by event, hashtag
),

base_rates as (
    select event, avg(about_event::integer) as event_share from tagged group by event
),

-- A general hashtag meets the event's by chance. A correlate does so far more often.
listed as (
    select event, hashtag, list_contains(event_hashtags, hashtag) as declared, posts, posts_with_event, authors
    from uses
    join base_rates using (event)
    join events using (event)
    where declared
        or (posts_with_event >= 5 and posts_with_event / posts >= least(greatest(5 * event_share, 0.05), 0.8))
)

select *, authors >= {{ fewest_authors() }} as published from listed
