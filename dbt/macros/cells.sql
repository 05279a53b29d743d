{# From scores of single texts to the cells that the estimators read. #}

{# Weighted AUC and mean scores for each value of `keys`. Ties count half. #}
{% macro auc_cells(scored, keys) -%}
    {%- set keys = keys | join(', ') -%}
    with by_score as (
        select
            {{ keys }},
            score,
            sum(weight * label) as she,
            sum(weight * (1 - label)) as he
        from {{ scored }}
        group by {{ keys }}, score
    ),

    ranked as (
        select *, sum(he) over (partition by {{ keys }} order by score rows unbounded preceding) as he_so_far
        from by_score
    )

    select
        {{ keys }},
        sum(she)::double as n_she,
        sum(he)::double as n_he,
        sum(she * (he_so_far - he / 2)) / nullif(sum(she) * sum(he), 0) as auc,
        sum(she * score) / nullif(sum(she), 0) as score_she,
        sum(he * score) / nullif(sum(he), 0) as score_he
    from ranked
    group by {{ keys }}
{%- endmacro %}


{# Cells by day, by week counted from the event, and for the whole of each side.
   Rows with a topic give weekly cells for that topic too. #}
{% macro period_cells(placed) -%}
    {%- set keys = ['scorer', 'stratum', 'topic', 'side', 'grain', 'position'] -%}
    with periods as (
        select
            scorer, stratum, side, grain, label, weight, score,
            case when by_topic then topic end as topic,
            case grain when 'day' then day_offset when 'week' then floor(day_offset / 7)::integer else 0 end
                as position
        from {{ placed }}
        cross join (values ('day', false), ('week', false), ('all', false), ('week', true)) as grains (grain, by_topic)
        where (has_twin or grain = 'all') and (topic is not null or not by_topic)
    )

    select {{ keys | join(', ') }}, n_she, n_he, auc, score_she, score_he
    from ({{ auc_cells('periods', keys) }})
{%- endmacro %}


{# Sums from which any of the paper's regressions can be had exactly. #}
{% macro panel_cells(scored, days, keys) -%}
    {%- set keys = (keys + ['day', 'label']) | join(', ') -%}
    with cells as (
        select
            {{ keys }},
            sum(weight)::double as n,
            sum(weight * ((score >= threshold) = (label = 1))::integer)::double as follow_norms,
            sum(weight * score) as gendered_language,
            sum(weight * score * score) as gendered_language_squares
        from {{ scored }}
        group by {{ keys }}
    )

    select
        {{ keys }}, event_year, day_offset, calendar_day,
        n, follow_norms, gendered_language, gendered_language_squares
    from cells
    join {{ days }} using (day)
{%- endmacro %}


{# For a caller's own scores, what the marts provide in a study. #}
{% macro place_given_scores() -%}
    create table dates as {{ study_window('given', 'settings') }};
    create table days as {{ study_days('dates') }};
    create view placed as
    select
        'robust' as scorer, null::varchar as stratum, topic, {{ side() }} as side, day_offset, has_twin,
        day, author, label, 1 as weight, score, threshold
    from given
    join days using (day)
    cross join settings
    where event_year or not is_control;
    create view treated as
    select day, author, label, weight, score, threshold from placed where side != 'group'
{%- endmacro %}
