with posts as (
    select * from {{ ref('paper_posts') }}
),

forms as (
    select list(token) as placebo_forms
    from {{ source('study', 'raw_pronouns') }}
    semi join {{ source('study', 'raw_paper_pairs') }} using (pair)
    where pair = 'placebo'
    having count(*) > 0
),

placebo_posts as (
    select posts.*
    from posts
    anti join {{ ref('norms_pronoun_posts') }} using (part, place)
    cross join forms
    where list_has_any(string_split(tokens, ' '), placebo_forms)
)

select * from {{ ref('norms_units') }} semi join posts using (part, place)
union all
select * from ({{ text_units('placebo_posts') }})
