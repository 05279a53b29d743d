{{ config(materialized='view') }}

with scored as (
    select
        event,
        case when profile = 'adherence' then 'adherence' else 'separation' end as measure,
        case when profile = 'robust' and not selected then family end as model,
        subgroup,
        case when selected or profile = 'adherence' then topic end as topic,
        side, day_offset, has_twin, label, weight, score
    from {{ ref('norms_scored') }}
    where event > 0 or selected
),

published as (
    select event, subgroup from {{ ref('norms_subgroups') }} where published
),

with_subgroups as (
    select * replace (null::varchar as subgroup) from scored
    union all
    select * from scored semi join published using (event, subgroup) where measure = 'separation' and model is null
)

select * from ({{ score_measures('with_subgroups') }})
