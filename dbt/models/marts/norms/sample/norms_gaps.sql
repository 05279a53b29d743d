with span as (
    select min(day) as first_day, max(day) as last_day from {{ ref('norms_days') }}
)

select utc_day, posts, usual_posts, declared
from {{ ref('norms_volume') }}
cross join span
where is_gap and utc_day between span.first_day and span.last_day
