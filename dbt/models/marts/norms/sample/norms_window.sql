with settings as (
    select * from {{ source('study', 'raw_settings') }}
),

usable_posts as (
    select day
    from {{ ref('stg_posts') }}
    cross join settings
    where tokens is not null
        and (language is null or list_contains(languages, language))
        and (treated is null or list_contains(treated, cohort))
)

select * from ({{ study_window('usable_posts', 'settings') }})
