with records as (
    select * from {{ ref('stg_posts') }}
),

mentions as (
    select case role when 'replies' then addressee_key else author_key end as addressee_key, role, gender, names, traits
    from records
),

people as (
    select
        addressee_key,
        count(distinct gender) as genders,
        min(gender) as gender,
        string_agg(distinct names, ' ' order by names) as names,
        min(traits) filter (role = 'addressees') as traits
    from mentions
    where addressee_key is not null
    group by addressee_key
)

select * from people
