{{ config(tags='sample') }}

select part, place, list_transform(cells, lambda cell: {{ category('cell') }}) as cells
from {{ source('study', 'raw_cells') }}
