{{ config(tags='clean') }}

-- Only of new parts, so that checking a file costs what it adds.
with written as (
    select part, place, text
    from {{ source('study', 'raw_posts') }}
    where part in (select part from {{ source('study', 'raw_parts') }} where not checked)
        and (place < 2000 or hash(place) % 50 = 0)
)

select
    part,
    place,
    posts.tokens,
    -- The tokeniser would split a handle that it had missed, so they are counted in the text.
    len(regexp_extract_all(written.text, '(?i)(?:^|\s)(?:@\w|\S*https?://)')) as handles_and_links,
    len(regexp_extract_all(posts.tokens, '<user>|<url>')) as placeholders
from written
join {{ ref('stg_posts') }} as posts using (part, place)
where posts.tokens is not null
