with scored as (
    select scorer, stratum, side, day_offset, has_twin, label, weight, score,
        case when scorer in ('robust', 'adherence') then topic end as topic
    from {{ ref('norms_scored') }}
    where evaluated and profile != 'paper'
),

strata as (
    select stratum from {{ ref('norms_strata') }} where published
),

placed as (
    select * replace (null::varchar as stratum) from scored
    union all
    select scored.* from scored semi join strata using (stratum) where scorer = 'robust'
)

select * from ({{ period_cells('placed') }})
