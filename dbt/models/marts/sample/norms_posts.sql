{{ config(materialized='view') }}

with posts as (
    select * from {{ ref('stg_posts') }}
),

duplicates as (
    select * from {{ ref('duplicate_posts') }}
),

days as (
    select * from {{ ref('norms_days') }}
),

settings as (
    select * from {{ source('study', 'raw_settings') }}
),

placed as (
    select
        posts.part,
        posts.place,
        posts.author_key,
        posts.content_hash,
        posts.tie_break,
        posts.posted_at,
        posts.day,
        posts.tokens,
        posts.hashtags,
        coalesce(days.period, 'outside') as period,
        case
            when duplicates.place is not null then 'duplicate'
            when posts.repost then 'repost'
            when posts.tokens is null then 'empty_text'
            when posts.language is not null and not list_contains(settings.languages, posts.language)
                then 'other_language'
            when days.day is null then 'outside_window'
        end as drop_reason
    from posts
    left join duplicates using (part, place)
    left join days using (day)
    cross join settings
)

select * from placed
