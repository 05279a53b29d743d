select part, place, {{ written_tokens('raw.text', 'posts.tokens') }} as written
from {{ ref('stg_posts') }} as posts
join {{ source('study', 'raw_posts') }} as raw using (part, place)
semi join (select part, place from {{ ref('bias_links') }} where drop_reason is null) using (part, place)
