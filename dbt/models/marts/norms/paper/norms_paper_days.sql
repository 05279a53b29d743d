with panel as (
    select * from {{ ref('norms_panel') }}
)

select
    series,
    day,
    event_year,
    sum(n) as n,
    sum(follow_norms) / sum(n) as follow_norms,
    sum(gendered_language) / sum(n) as gendered_language,
    sum(n * label) / sum(n) as she_count
from panel
group by series, day, event_year
