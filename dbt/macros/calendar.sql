{# The study's dates. `days` has a `day` for each post; `settings` has the event and any chosen window. #}
{% macro study_window(days, settings) -%}
    with covered as (
        select distinct day from {{ days }}
    ),

    cut_to_data as (
        select
            event,
            data_first_day,
            data_last_day,
            greatest(coalesce(first_day, (event - interval 6 month)::date), data_first_day) as first_day,
            least(coalesce(last_day, (event + interval 6 month)::date - 1), data_last_day) as last_day
        from {{ settings }}
        cross join (select min(day) as data_first_day, max(day) as data_last_day from covered)
    ),

    -- A window longer than a year is compared with the last dates that lie wholly before it.
    shifted as (
        select *, (date_sub('year', first_day, last_day) + 1)::integer as years_earlier from cut_to_data
    ),

    earlier_days as (
        select
            count(*) filter ({{ same_date('day') }} < event) as days_before,
            count(*) filter ({{ same_date('day') }} >= event) as days_after
        from covered
        cross join shifted
        where day < first_day and {{ same_date('day') }} between first_day and last_day
    )

    select
        event,
        first_day,
        last_day,
        -- A long window is there to be used whole, so its comparison must cover it.
        least(days_before, days_after) >= 8
            and (years_earlier = 1 or {{ same_date('data_first_day') }} <= first_day + 31) as has_earlier_year,
        data_first_day,
        data_last_day,
        years_earlier
    from shifted
    cross join earlier_days
{%- endmacro %}

{# The day of the window that a day of the earlier year stands beside. #}
{% macro same_date(day) -%}
    ({{ day }} + to_years(years_earlier))::date
{%- endmacro %}

{# One row for each day of the window and of the earlier year. 29 February has no twin a year on. #}
{% macro study_days(window) -%}
    with span as (
        select
            event, first_day, last_day, has_earlier_year, years_earlier,
            unnest(generate_series(first_day - 366 * years_earlier, last_day, interval 1 day))::date as day
        from {{ window }}
    ),

    aligned as (
        select *, case when day >= first_day then day else {{ same_date('day') }} end as same_date
        from span
    )

    select
        day,
        day >= first_day as event_year,
        (same_date - event)::integer as day_offset,
        (year(same_date) * 10000 + month(day) * 100 + dayofmonth(day))::integer as calendar_day,
        dayofmonth(day) = dayofmonth(same_date) as has_twin,
        case when day >= first_day then '' else 'earlier_' end
            || case when same_date >= event then 'after' else 'before' end as period
    from aligned
    where same_date between first_day and last_day and (day >= first_day or has_earlier_year)
{%- endmacro %}

{% macro side() -%}
    case when is_control then 'group' when event_year then 'event' else 'earlier_year' end
{%- endmacro %}
