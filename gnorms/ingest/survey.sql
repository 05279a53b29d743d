{# What `inspect` and `init` count, over one batch of parsed records. #}

{% macro survey_totals() -%}
    select
        count(*) filter (repost) as reposts,
        count(reply_to) as replies,
        min(posted_at) as first,
        max(posted_at) as last,
        list(distinct hash(author)) filter (author is not null) as authors,
        histogram(gender) as genders
    from parsed
    where rejection is null
{%- endmacro %}


{# `forms` has the pronouns of each language. Posts with no letters of one are not even tokenised. #}
{% macro survey_days(forms) -%}
    with posts as (
        select number, timezone('UTC', posted_at)::date as day, repost, language, text
        from parsed
        where rejection is null
    ),

    candidates as (
        select number, day, language, {{ tokens('words') }} as tokens
        from (select *, {{ normalise('text') }} as words from posts where not repost and regexp_matches(text, $mention))
    ),

    pronouns as (
        select day, pack, min(label) as label, len(any_value(tokens)) as length
        from (select *, unnest(tokens) as token from candidates)
        join {{ forms }} using (token)
        where language is null or language = 'und' or list_contains(codes, language)
        group by number, day, pack
        having count(distinct label) = 1
    )

    select day, pack, label, length >= $shortest as long_enough, length > $longest as too_long, count(*) as posts
    from pronouns
    group by all

    union all
    select day, null, null, false, false, count(*) from posts group by day
{%- endmacro %}
