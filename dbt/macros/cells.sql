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


{# Cells by day, by week counted from the event, and for the whole of each year. #}
{% macro period_cells(scored, days, keys) -%}
    with periods as (
        select
            scored.*,
            case when days.event_year then 'event' else 'earlier_year' end as side,
            grains.grain,
            case grains.grain
                when 'day' then days.day_offset
                when 'week' then floor(days.day_offset / 7)::integer
                else 0
            end as position
        from {{ scored }} as scored
        join {{ days }} as days using (day)
        cross join (values ('day'), ('week'), ('all')) as grains (grain)
        where days.has_twin or grains.grain = 'all'
    )

    select * from ({{ auc_cells('periods', keys + ['side', 'grain', 'position']) }})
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
    create view scored as
    select 'robust' as profile, day, author, label, 1 as weight, score, threshold
    from given
    cross join settings
{%- endmacro %}
