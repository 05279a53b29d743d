with posts as (
    select *
    from ({{ with_pronoun(ref('paper_posts'), source('study', 'raw_paper_pronouns')) }})
    cross join {{ ref('paper_unit') }}
)

select * from ({{ text_units('posts') }})
