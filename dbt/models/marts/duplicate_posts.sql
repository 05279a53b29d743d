{{ config(tags='texts' if env_var('GNORMS_KIND', 'norms') == 'norms' else 'sample') }}

with posts as (
    select * from {{ ref('stg_posts') }}
),

sent_twice as (
    select post_key from posts group by post_key having count(*) > 1
),

-- An id may be only a row's number, so different texts are never copies. A deleted text is one.
later_copies as (
    select part, place
    from posts
    semi join sent_twice using (post_key)
    qualify row_number() over (
        partition by post_key, content_hash order by repost, language, part, place
    ) > 1
        or (tokens is null and not repost and count(tokens) over (partition by post_key) > 0)
)

select * from later_copies
