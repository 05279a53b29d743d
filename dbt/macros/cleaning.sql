{# From a part's rows to those of stg_posts. #}
{% macro clean_posts(posts) -%}
    with normalised as (
        select
            *,
            case when not repost and text not in ('[deleted]', '[removed]') then {{ normalise('text') }} end as words
        from {{ posts }}
    ),

    tokenised as (
        select
            part,
            role,
            place,
            post_key,
            author_key,
            handle_key,
            content_hash,
            tie_break,
            posted_at,
            day,
            repost,
            id_key,
            reply_to_key,
            addressee_key,
            gender,
            names,
            case when language not in ('und', 'unknown', 'undefined', 'na', 'nan', 'none', 'null') then language end
                as language,
            nullif(array_to_string({{ tokens('words') }}, ' '), '') as tokens,
            case when regexp_matches(words, '[#＃]') then list_distinct({{ hashtags('words') }}) end as hashtags
        from normalised
    )

    select * from tokenised
{%- endmacro %}
