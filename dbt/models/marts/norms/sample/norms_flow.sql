with events as (
    select event from {{ source('study', 'raw_events') }}
),

daily as (
    select
        outcomes.*,
        events.event,
        case when days.day is not null and (event_year or not is_control) then days.period end as period
    from {{ ref('norms_daily_outcomes') }} as outcomes
    cross join events
    left join {{ ref('norms_days') }} as days on days.event = events.event and days.day = outcomes.day
),

outcomes as (
    select event, period, is_control, case when is_usable and period is null then 'outside_window' else outcome end, posts
    from daily
    where outcome != 'sampled' or period is null
    union all
    select event, period, side = 'group', coalesce(left_out, 'kept'), 1
    from (select distinct event, part, place, period, side, left_out from {{ ref('norms_sample') }})
    union all
    select event, null, false, reason, records from {{ source('study', 'raw_rejections') }} cross join events
)

select
    event,
    coalesce(case when is_control then 'control_' else '' end || counted.period, 'outside') as period,
    outcome,
    sum(posts)::bigint as posts
from outcomes as counted (event, period, is_control, outcome, posts)
group by all
