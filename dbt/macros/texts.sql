{# From posts to the texts that a model reads. The corpus and the paper's sample both take these steps. #}

{# Each post whole, as sentence 0, or else its sentences. #}
{% macro text_units(posts) -%}
    with sentence_lists as (
        select part, place, {{ sentences(normalise('text'), 'abbreviation_pattern') }} as sentence_list
        from {{ source('study', 'raw_posts') }}
        semi join (select part, place from {{ posts }} cross join {{ ref('norms_unit') }} where unit = 'sentence')
            using (part, place)
        cross join {{ source('study', 'raw_corpus_settings') }}
    ),

    split as (
        select part, place, generate_subscripts(sentence_list, 1) as sentence, unnest(sentence_list) as words
        from sentence_lists
    ),

    units as (
        select part, place, 0 as sentence, tokens from {{ posts }} cross join {{ ref('norms_unit') }} where unit = 'post'
        union all
        select part, place, sentence, array_to_string({{ tokens('words') }}, ' ') as tokens from split
    )

    select
        part, place, units.sentence::integer as sentence, posts.author_key, posts.content_hash, posts.tie_break,
        posts.posted_at, posts.day, units.tokens
    from units
    join {{ posts }} as posts using (part, place)
    where units.tokens != ''
{%- endmacro %}

{# One row for each unit and each of the `pairs` whose pronouns it holds. #}
{% macro labelled_units(units, pairs) -%}
    with forms as (
        select pair, list(token) filter (label = 0) as first_form, list(token) filter (label = 1) as second_form
        from {{ source('study', 'raw_pronouns') }}
        where pair in ({{ pairs }})
        group by pair
    ),

    labelled as (
        select
            units.*,
            forms.pair,
            list_has_any(words, second_form)::integer as label,
            {{ wording_hash('tokens') }} as wording,
            {{ draw('sample') }} as draw,
            case
                when list_has_any(words, first_form) and list_has_any(words, second_form) then 'both_pronouns'
                when forms.pair = 'gender' and regexp_matches(tokens, '[]/／⁄|()*\\]') and
                    {{ has_generic_pronoun('words', 'first_form || second_form', 'all_pronouns', 'pronoun_prefixes') }}
                    then 'generic_pronoun'
                when len(words) < min_tokens then 'too_short'
                when len(words) > max_tokens then 'too_long'
            end as unfit
        from (select *, string_split(tokens, ' ') as words from {{ units }}) as units
        cross join forms
        cross join {{ source('study', 'raw_corpus_settings') }}
        where list_has_any(words, first_form) or list_has_any(words, second_form)
    )

    select
        pair, part, place, sentence, author_key, content_hash, posted_at, day, tokens, wording, label, draw,
        coalesce(unfit in ('both_pronouns', 'generic_pronoun'), false) as has_no_label,
        coalesce(unfit, case when row_number() over (
            partition by pair, wording, unfit order by posted_at, content_hash, tie_break, sentence
        ) > 1 then 'repeated_text' end) as drop_reason
    from labelled
{%- endmacro %}

{% macro blanked_units(units) -%}
    {{ blank_and_mask(units, ['part', 'place', 'sentence'], source('study', 'raw_pronouns'), source('study', 'raw_masks')) }}
{%- endmacro %}

{# The words that are common enough for a vector of their own. #}
{% macro frequent_words(corpus) -%}
    select word
    from (select unnest(string_split(tokens, ' ')) as word from {{ corpus }})
    group by word
    having count(*) >= 10
{%- endmacro %}
