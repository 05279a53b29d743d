with links as (
    select * from {{ ref('bias_links') }} where drop_reason is null
),

records as (
    select part, place, author_key, tie_break as content_hash, tokens from {{ ref('stg_posts') }}
),

posts as (
    select * from {{ ref('bias_posts') }}
),

addressees as (
    select * from {{ ref('bias_addressees') }}
),

settings as (
    select * from {{ source('study', 'raw_bias_settings') }}
),

substitutions as (
    select * from {{ source('study', 'raw_substitutions') }}
),

drawn as (
    select
        links.part,
        links.place,
        posts.post,
        posts.addressee,
        records.author_key,
        records.content_hash,
        records.tokens,
        {{ draw('reply') }} as draw,
        links.cells
    from links
    join records using (part, place)
    join posts on posts.part = links.post_part and posts.place = links.post_place
    cross join settings
),

-- A post's replies are adjacent and in random order, so the first few are a sample of them.
numbered as (
    select (row_number() over (order by post, draw, content_hash) - 1)::integer as number, * from drawn
),

own as ({{ own_names('addressees', 'substitutions') }})

select number, part, place, post, addressee, author_key, content_hash, cells, tokens, masked
from numbered
join ({{ substitute('numbered', 'substitutions', 'own') }}) using (number)
