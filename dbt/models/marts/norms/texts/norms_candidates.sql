with units as (
    {{ text_units(ref('norms_pronoun_posts')) }}
)

select * from ({{ labelled_units('units', source('study', 'raw_pronouns'), 'lengths') }})
