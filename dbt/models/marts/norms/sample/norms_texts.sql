with settings as (
    select * from {{ source('study', 'raw_settings') }}
),

forms as (
    select list(token) as any_form, list(token) filter (series = 'gender') as gender_form
    from {{ source('study', 'raw_pronouns') }}
),

posts as (
    select posts.*, list_has_any(string_split(tokens, ' '), gender_form) as has_gender_form
    from {{ ref('norms_posts') }} as posts
    cross join forms
    where drop_reason is null and list_has_any(string_split(tokens, ' '), any_form)
),

lengths as (
    select avg((len(string_split(tokens, ' ')) > max_tokens)::integer) as too_long
    from posts
    cross join settings
    where has_gender_form
),

chosen as (
    select coalesce(unit, case when too_long > 0.5 then 'sentence' else 'post' end) as unit
    from settings
    cross join lengths
),

sentence_lists as (
    select part, place, {{ sentences(normalise('text')) }} as sentence_list
    from {{ source('study', 'raw_posts') }}
    semi join (select part, place from posts cross join chosen where unit = 'sentence') using (part, place)
),

split as (
    select part, place, generate_subscripts(sentence_list, 1) as sentence, unnest(sentence_list) as words
    from sentence_lists
),

units as (
    select part, place, 0 as sentence, tokens from posts cross join chosen where unit = 'post'
    union all
    select part, place, sentence, array_to_string({{ tokens('words') }}, ' ') as tokens from split
)

select
    part,
    place,
    units.sentence::integer as sentence,
    posts.author_key,
    posts.content_hash,
    posts.tie_break,
    posts.posted_at,
    posts.day,
    posts.hashtags,
    posts.stratum,
    posts.is_control,
    units.tokens
from units
join posts using (part, place)
where units.tokens != ''
