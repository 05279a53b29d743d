with usable_days as (
    select day from {{ ref('norms_daily_outcomes') }} where is_usable and not is_control
)

select * from ({{ event_windows('usable_days', source('study', 'raw_events')) }})
