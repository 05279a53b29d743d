{{ config(materialized='view') }}

with scored as (
    select * from {{ ref('norms_scored') }}
    where evaluated and selected and profile = 'paper' and series = 'gender'
),

sample as (
    select * from {{ ref('norms_sample') }}
)

select
    text_id,
    scored.author_key,
    sample.content_hash,
    scored.day,
    sample.day_offset,
    sample.event_year,
    scored.paper_split,
    scored.label,
    scored.score,
    (scored.score >= scored.threshold)::integer as predicted,
    sample.masked
from scored
join sample using (text_id)
