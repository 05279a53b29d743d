{# As a variable the pattern is a constant, which DuckDB compiles once and not for each sentence. #}
{{ config(pre_hook="set variable pronoun_pattern = (select pronoun_pattern from {{ source('study', 'raw_corpus_settings') }})") }}

with units as (
    {{ text_units(ref('norms_pronoun_posts'), "regexp_matches(words, coalesce(getvariable('pronoun_pattern'), ''))") }}
)

select * from ({{ labelled_units('units', source('study', 'raw_pronouns'), 'lengths') }})
