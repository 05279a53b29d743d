{{ config(materialized='view') }}

select text_id, author_key, content_hash, label, unnest(list_distinct(string_split(masked, ' '))) as word
from {{ ref('norms_texts') }}
semi join (select text_id from {{ ref('norms_sample') }} where event = 0 and left_out is null) using (text_id)
