{# `texts` has a series, its `keys` and space-separated `tokens`. #}
{% macro blank_and_mask(texts, keys, pronouns, masks) -%}
    {%- set keys = (['series'] + keys) | join(', ') -%}
    with words as (
        select {{ keys }}, generate_subscripts(split, 1) as position, unnest(split) as token
        from (select *, string_split(tokens, ' ') as split from {{ texts }})
    ),

    replaced as (
        select
            {{ keys }},
            string_agg(coalesce(pronouns.replacement, token), ' ' order by position) as blanked,
            string_agg(coalesce(pronouns.replacement, masks.replacement, token), ' ' order by position) as masked
        from words
        left join {{ pronouns }} as pronouns using (series, token)
        left join {{ masks }} as masks using (token)
        group by {{ keys }}
    )

    select {{ keys }}, blanked, {{ without_gendered_emoji('masked') }} as masked
    from replaced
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
