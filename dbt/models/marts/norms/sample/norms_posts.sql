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

grouped as (
    select
        posts.*,
        language is null or list_contains(languages, language) as in_language,
        coalesce(list_contains(settings.control, cohort), false) as is_control,
        settings.treated is null or coalesce(list_contains(settings.treated, cohort), false) as is_treated
    from posts
    cross join settings
),

placed as (
    select
        grouped.part,
        grouped.place,
        grouped.author_key,
        grouped.content_hash,
        grouped.tie_break,
        grouped.posted_at,
        grouped.day,
        grouped.tokens,
        grouped.hashtags,
        grouped.stratum,
        grouped.is_control,
        case
            when days.day is null or (is_control and not days.event_year) then 'outside'
            when is_control then 'control_' || days.period
            else days.period
        end as period,
        case
            when duplicates.place is not null then 'duplicate'
            when grouped.repost then 'repost'
            when grouped.tokens is null then 'empty_text'
            when not in_language then 'other_language'
            when not (is_treated or is_control) then 'other_group'
            when days.day is null or (is_control and not days.event_year) then 'outside_window'
        end as drop_reason
    from grouped
    left join duplicates using (part, place)
    left join days using (day)
)

select * from placed
