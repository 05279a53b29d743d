{{ config(materialized='view') }}

with texts as (
    select
        event, side, day_offset, has_twin,
        (coalesce(drop_reason, '') not in ('too_short', 'too_long'))::integer as value,
        count(*) as weight
    from ({{ in_events(ref('norms_candidates')) }})
    where event > 0 and not has_no_label
    group by all
)

{{ mean_measure('right_length', 'texts') }}
