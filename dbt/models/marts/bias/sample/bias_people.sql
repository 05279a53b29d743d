with records as (
    select * from {{ ref('bias_records') }}
),

-- A table of addressees may list handles, where the posts have ids.
handles as (
    select distinct handle_key, author_key from records where role in ('posts', 'threads')
),

listed as (
    select * from records where role = 'addressees'
),

mentions as (
    select author_key as addressee_key, role, gender, names, cells from records where role != 'replies'

    union all
    select addressee_key, role, gender, names, cells from records where role = 'replies'

    union all
    select handles.author_key as addressee_key, role, gender, names, cells from listed join handles using (handle_key)
),

people as (
    select
        addressee_key,
        count(distinct gender) as genders,
        min(gender) as gender,
        string_agg(distinct names, ' ' order by names) as names,
        min(cells) filter (role = 'addressees') as cells
    from mentions
    where addressee_key is not null
    group by addressee_key
)

select * from people
