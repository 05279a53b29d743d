{# The warehouse's tokens, masks and substitutions, for texts that come from Python. #}

{% macro tokenise_texts(texts) -%}
    select {{ tokens('normalised') }} as tokens
    from (select {{ normalise('text') }} as normalised from {{ texts }})
{%- endmacro %}


{% macro mask_texts(texts, pronouns, masks, kinds=none) -%}
    with as_written as (
        select 'gender' as pair, number, array_to_string({{ tokens('words') }}, ' ') as written
        from (select number, {{ normalise('text', keep_case=true) }} as words from {{ texts }})
    ),

    tokenised as (
        {% if kinds %}{{ mask_names('as_written', ['pair', 'number'], kinds) }}
        {% else %}select pair, number, lower(written) as tokens from as_written{% endif %}
    )

    select coalesce(masked, '') as masked
    from tokenised
    left join ({{ blank_and_mask('tokenised', ['number'], pronouns, masks) }}) using (number)
    order by number
{%- endmacro %}

{# `texts` has a `number`, a `text` and the `names` of its addressee. #}
{% macro substitute_texts(texts, substitutions, kinds=none) -%}
    with named as (
        select number, words, names, hash(names) as addressee
        from (select number, names, {{ normalise('text', keep_case=true) }} as words from {{ texts }})
    ),

    people as (
        select distinct addressee, names from named
    ),

    tokenised as (
        select number, addressee, array_to_string({{ tokens('words') }}, ' ') as written, lower(written) as tokens from named
    ),

    own as ({{ own_names('people', substitutions) }}),

    substituted as (
        select number, addressee, written, coalesce(masked, '') as masked
        from tokenised
        left join ({{ substitute('tokenised', substitutions, 'own') }}) using (number)
    )

    {% if kinds %}
    select masked, {{ without_masks_for_people('coalesce(nameless, masked)') }} as neutral
    from substituted
    left join (
        select number, masked as nameless
        from ({{ substitute('(' ~ texts_with_names('substituted', kinds) ~ ')', substitutions, 'own') }})
    ) using (number)
    {% else %}
    select masked, masked as neutral from substituted
    {% endif %}
    order by number
{%- endmacro %}
