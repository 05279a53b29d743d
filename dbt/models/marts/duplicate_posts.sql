{{ config(tags=['sample', 'bias']) }}

with posts as (
    select * from {{ ref('stg_posts') }}
),

sent_twice as (
    select post_key from posts group by post_key having count(*) > 1
),

later_copies as (
    select part, place
    from posts
    semi join sent_twice using (post_key)
    qualify row_number() over (
        partition by post_key order by tokens is null, content_hash, repost, language, cohort, stratum, traits, part, place
    ) > 1
)

select * from later_copies
