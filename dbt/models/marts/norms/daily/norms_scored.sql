{{ config(materialized='view') }}

with scores as (
    select * from {{ source('study', 'raw_scores') }}
),

models as (
    select * from {{ source('study', 'raw_models') }}
),

sample as (
    select * from {{ ref('norms_sample') }}
)

select
    model,
    models.profile,
    models.scorer,
    models.selected,
    models.threshold,
    models.balanced_threshold,
    text_id,
    sample.series,
    sample.author_key,
    sample.day,
    sample.day_offset,
    sample.has_twin,
    sample.side,
    sample.stratum,
    sample.label,
    sample.weight,
    sample.paper_split,
    sample.left_out is null as evaluated,
    scores.score,
    scores.topic
from scores
join models using (model)
join sample using (text_id)
