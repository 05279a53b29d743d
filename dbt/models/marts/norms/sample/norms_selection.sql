{{ config(materialized='view') }}

with compared as (
    select *, lower(cells[cohort_position]) as cohort
    from {{ ref('stg_cells') }}
    cross join {{ source('study', 'raw_questions') }}
)

select
    part,
    place,
    -- Null unless the post has a value in every `by` column.
    list_reduce(
        nullif(list_select(cells, by_positions), []), lambda first, second: first || ' × ' || second
    ) as subgroup,
    coalesce(list_contains(control, cohort), false) as is_control,
    case
        when {{ is_filtered_out('cells') }} then 'filtered_out'
        when treated is not null and not coalesce(list_contains(treated || control, cohort), false) then 'other_group'
    end as drop_reason
from compared
