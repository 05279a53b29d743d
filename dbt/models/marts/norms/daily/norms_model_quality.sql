with held_out as (
    select *
    from {{ ref('norms_scored') }}
    where case when profile = 'paper' then paper_split = 'test' else evaluated end
),

ranking as (
    {{ auc_cells('held_out', ['model']) }}
),

rates as (
    select
        model,
        {%- for prefix in ['', 'balanced_'] %}
        weighted_avg((score >= {{ prefix }}threshold)::integer, weight * label) as {{ prefix }}sensitivity,
        weighted_avg((score < {{ prefix }}threshold)::integer, weight * (1 - label)) as {{ prefix }}specificity,
        {%- endfor %}
        weighted_avg(((score >= threshold) = (label = 1))::integer, weight) as accuracy
    from held_out
    group by model
)

select
    model,
    ranking.n_she + ranking.n_he as n,
    ranking.auc,
    rates.accuracy,
    rates.sensitivity,
    rates.specificity,
    (rates.balanced_sensitivity + rates.balanced_specificity) / 2 as balanced_accuracy,
    rates.balanced_sensitivity,
    rates.balanced_specificity
from ranking
join rates using (model)
