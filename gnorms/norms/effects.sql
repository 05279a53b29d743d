{# For a caller's own scores, what the marts provide in a study. #}
{% macro place_given_scores() -%}
    create table dates as {{ event_windows('given', 'settings') }};
    create table days as {{ event_days('dates') }};
    create view placed as
    select
        event, 'separation' as measure, null::varchar as model, null::varchar as subgroup, topic, {{ side() }} as side,
        day_offset, has_twin, day, author, label, 1 as weight, score, threshold
    from given
    join days using (day)
    join settings using (event)
    where event_year or not is_control;
    create view treated as
    select day, author, label, weight, score, threshold from placed where side != 'group'
{%- endmacro %}
