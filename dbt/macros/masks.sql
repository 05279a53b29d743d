{# `texts` has a series, its `keys` and space-separated `tokens`. #}
{% macro blank_and_mask(texts, keys, pronouns, masks) -%}
    {%- set keys = (['series'] + keys) | join(', ') -%}
    with split as (
        select
            {{ keys }},
            string_split(tokens, ' ') as written,
            string_split({{ without_gendered_emoji('tokens') }}, ' ') as neutral
        from {{ texts }}
    ),

    words as (
        select {{ keys }}, generate_subscripts(written, 1) as position, unnest(written) as token, unnest(neutral) as plain
        from split
    )

    select
        {{ keys }},
        string_agg(coalesce(pronouns.replacement, words.token), ' ' order by position) as blanked,
        string_agg(coalesce(pronouns.replacement, masks.replacement, plain), ' ' order by position) as masked
    from words
    left join {{ pronouns }} as pronouns using (series, token)
    left join {{ masks }} as masks on masks.token = words.plain
    group by {{ keys }}
{%- endmacro %}


{% macro mask_texts(texts, pronouns, masks) -%}
    with tokenised as (
        select 'gender' as series, number, array_to_string({{ tokens('words') }}, ' ') as tokens
        from (select number, {{ normalise('text') }} as words from {{ texts }})
    )

    select coalesce(masked, '') as masked
    from tokenised
    left join ({{ blank_and_mask('tokenised', ['number'], pronouns, masks) }}) using (number)
    order by number
{%- endmacro %}
