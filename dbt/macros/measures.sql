{# From single texts to the long table of measures. A row of it has the columns of `measure_columns`. #}

{% macro measure_columns() -%}
    event, measure, model, subgroup, topic, side, grain, position, value, variance, texts
{%- endmacro %}

{# Weighted AUC and mean scores for each value of `keys`. Ties count half. #}
{% macro auc_cells(scored, keys) -%}
    {%- set keys = keys | join(', ') -%}
    -- Sorting by one number is several times faster than by the keys themselves.
    with numbered as materialized (
        select hash({{ keys }}) as cell, {{ keys }}, score, label, weight from {{ scored }}
    ),

    by_score as (
        select cell, score, sum(weight * label) as she, sum(weight * (1 - label)) as he
        from numbered
        group by cell, score
    ),

    ranked as (
        select *, sum(he) over (partition by cell order by score rows unbounded preceding) as he_so_far
        from by_score
    ),

    pairs as (
        select cell, sum(she * (he_so_far - he / 2)) as won from ranked group by cell
    ),

    sums as (
        select
            cell,
            {{ keys }},
            count(*)::double as texts,
            {%- for name, own in (('she', 'label'), ('he', '(1 - label)')) %}
            sum(weight * {{ own }})::double as n_{{ name }},
            sum(weight * weight * {{ own }}) as {{ name }}_squares,
            sum(weight * {{ own }} * score) as {{ name }}_scores,
            {%- endfor %}
        from numbered
        group by cell, {{ keys }}
    )

    select
        {{ keys }},
        n_she,
        n_he,
        texts,
        -- Kish's: 1/n for each class, and for both, if the weights are equal.
        she_squares / nullif(n_she ** 2, 0) + he_squares / nullif(n_he ** 2, 0) as spread,
        (she_squares + he_squares) / (n_she + n_he) ** 2 as pooled_spread,
        won / nullif(n_she * n_he, 0) as auc,
        she_scores / nullif(n_she, 0) as score_she,
        he_scores / nullif(n_he, 0) as score_he
    from sums
    join pairs using (cell)
{%- endmacro %}


{# Each text again for its day, its week counted from the event, and the whole of its side.
   `texts` has an event, a subgroup, a topic, a side, a day_offset and has_twin.
   One with a topic also counts in that topic's week. `wanted` is any condition on the `grain`. #}
{% macro by_period(texts, wanted='true') -%}
    select
        texts.* replace (case when by_topic then topic end as topic),
        grain,
        case grain when 'day' then day_offset when 'week' then floor(day_offset / 7)::integer else 0 end as position
    from {{ texts }} as texts
    cross join (values ('day', false), ('week', false), ('all', false), ('week', true)) as grains (grain, by_topic)
    where (has_twin or grain = 'all') and (topic is not null or not by_topic)
        and (event > 0 or not by_topic) and ({{ wanted }})
{%- endmacro %}

{# A measure that is the weighted mean of a `value` from 0 to 1, over all topics and subgroups.
   `texts` has an event, a side, a day_offset, has_twin, a weight and that value. #}
{% macro mean_measure(name, texts) -%}
    select
        event, '{{ name }}' as measure, null::varchar as model, subgroup, topic, side, grain, position,
        weighted_avg(value, weight) as value, 1 / (4 * sum(weight)) as variance, sum(weight)::double as texts
    from ({{ by_period('(select *, null::varchar as subgroup, null::integer as topic from ' ~ texts ~ ')') }})
    group by event, subgroup, topic, side, grain, position
{%- endmacro %}

{# Each AUC, under the `measure` and `model` that `scored` gives it, and the verdict's model's level and share.
   A variance is the one that chance would give. The test takes its scale from the data. #}
{% macro score_measures(scored, wanted='true') -%}
    {%- set keys = ['event', 'measure', 'model', 'subgroup', 'topic', 'side', 'grain', 'position'] -%}
    with periods as ({{ by_period(scored, wanted) }}),

    cells as ({{ auc_cells('periods', keys) }}),

    verdicts_model as (
        select * from cells where measure = 'separation' and model is null
    ),

    measured as (
        select *, auc as value, spread / 12 as variance from cells
        union all
        select * replace ('level' as measure), (score_she + score_he) / 2, spread / 16 from verdicts_model
        union all
        select * replace ('share' as measure), n_she / (n_she + n_he), pooled_spread / 4 from verdicts_model
    )

    select {{ measure_columns() }} from measured where value is not null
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

