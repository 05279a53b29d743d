{{ config(tags='sample') }}

with listed as (
    select one.position, one.keeps, unnest(one.listed) as value
    from (
        select unnest(filters) as one
        from {{ source('study', 'raw_questions' if env_var('GNORMS_KIND', 'norms') == 'norms' else 'raw_bias_settings') }}
    )
),

found as (
    select position, lower(cells[position]) as value, coalesce(addressee_key, author_key) as author_key, content_hash
    from {{ ref('stg_cells') }}
    cross join (select distinct position from listed)
    join {{ ref('stg_posts') }} using (part, place)
)

select
    position,
    keeps,
    value,
    count(content_hash) as records,
    {{ authors(ref('stg_posts')) }} >= {{ fewest_authors() }} as published
from listed
left join found using (position, value)
group by position, keeps, value
