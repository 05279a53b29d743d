with strata as (
    select stratum, round(sum(weight))::bigint as posts, {{ authors(ref('norms_sample')) }} as authors
    from {{ ref('norms_sample') }}
    where series = 'gender' and left_out is null and stratum is not null
    group by stratum
)

-- A value that few authors share could name one of them.
select
    stratum,
    posts,
    authors,
    authors >= {{ fewest_authors() }}
        and row_number() over (partition by authors >= {{ fewest_authors() }} order by posts desc, stratum) <= 50
        as published
from strata
