{{ config(materialized='view') }}

with texts as (
    select * from {{ ref('norms_sample') }} where series = 'gender' and left_out is null
)

select
    text_id, author_key, content_hash, side, day_offset, has_twin, fold, label,
    not event_year or day_offset < 0 as before_event,
    unnest(list_distinct(string_split(masked, ' '))) as word
from texts
