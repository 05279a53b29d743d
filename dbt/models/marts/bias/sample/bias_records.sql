{{ config(materialized='view') }}

select
    posts.* replace (genders.gender as gender),
    list_transform(cells.cells, lambda cell: lower(cell)) as cells
from {{ ref('stg_posts') }} as posts
left join {{ ref('stg_cells') }} as cells using (part, place)
left join {{ source('study', 'raw_genders') }} as genders on genders.written = posts.gender
