{{ config(materialized='view') }}

with usable as (
    select * from {{ ref('norms_posts') }} where drop_reason is null
)

-- A control group plays no part in the paper's profile.
select * from ({{ in_events('usable') }}) where event = 1 and side != 'group'
