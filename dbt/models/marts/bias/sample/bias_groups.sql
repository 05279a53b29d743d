with settings as (
    select * from {{ source('study', 'raw_bias_settings') }}
),

named as (
    select unnest([1, 0]) as label, unnest(genders) as gender from settings
)

select label, gender from named
