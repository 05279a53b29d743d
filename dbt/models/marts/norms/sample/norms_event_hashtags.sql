with settings as (
    select * from {{ source('study', 'raw_settings') }}
),

tagged as (
    select author_key, content_hash, hashtags, list_has_any(hashtags, event_hashtags) as about_event
    from {{ ref('norms_posts') }}
    cross join settings
    where drop_reason is null and len(hashtags) > 0 and len(event_hashtags) > 0
),

uses as (
    select
        hashtag,
        count(*) as posts,
        count(*) filter (about_event) as posts_with_event,
        {{ authors(ref('norms_posts')) }} as authors
    from (select author_key, content_hash, about_event, unnest(hashtags) as hashtag from tagged)
    group by hashtag
),

base_rate as (
    select avg(about_event::integer) as event_share from tagged
),

-- A general hashtag meets the event's by chance. A correlate does so far more often.
listed as (
    select hashtag, list_contains(event_hashtags, hashtag) as declared, posts, posts_with_event, authors
    from uses
    cross join base_rate
    cross join settings
    where declared
        or (posts_with_event >= 5 and posts_with_event / posts >= least(greatest(5 * event_share, 0.05), 0.8))
)

select *, authors >= {{ fewest_authors() }} as published from listed
