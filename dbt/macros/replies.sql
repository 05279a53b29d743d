{# The bias study's substitutions. #}

{# `texts` has a `number`, space-separated `tokens` and an `addressee`. #}
{% macro substitute(texts, substitutions, own_names) -%}
    with split as (
        select number, addressee, string_split({{ without_gendered_emoji('tokens') }}, ' ') as written
        from {{ texts }}
    ),

    words as (
        select
            number,
            addressee,
            generate_subscripts(written, 1) as position,
            unnest(written) as token,
            written[position - 1] as previous,
            case when previous = '.' and position > 2 then written[position - 2] else previous end as lead
        from split
    ),

    replaced as (
        select
            number,
            position,
            case
                -- "Mr. Jones" and "Miss Jones" must come out alike, so the stop goes with the name.
                when titles.token is not null and words.token = '.' and previous != '.' then ''
                when titles.token is not null and regexp_matches(words.token, '^\p{L}')
                    and coalesce(listed.kind != 'function', true) then ''
                when listed.kind in ('title', 'gendered') then listed.replacement
                else coalesce(own.replacement, listed.replacement, words.token)
            end as replacement,
            words.token
        from words
        left join {{ substitutions }} as listed on listed.token = words.token
        left join (select token from {{ substitutions }} where kind = 'title') as titles on titles.token = words.lead
        left join {{ own_names }} as own on own.addressee = words.addressee and own.token = words.token
    ),

    changes as (
        select number, list(position) as positions, list(replacement) as replacements
        from replaced
        where replacement != token
        group by number
    )

    select number, {{ with_changes('written', 'replacements') }} as masked
    from split
    left join changes using (number)
{%- endmacro %}


{# Each word of each name, with each ending. `people` has an addressee and their `names`. #}
{% macro own_names(people, substitutions) -%}
    with words as (
        select distinct addressee, unnest({{ tokens('normalised') }}) as word
        from (select addressee, {{ normalise('names') }} as normalised from {{ people }})
        where normalised is not null
    ),

    forms as (
        select addressee, word || ending as token, trim('<name> ' || ending) as replacement, ending
        from words
        cross join (select replacement as ending from {{ substitutions }} where kind = 'ending')
        where regexp_matches(word, '^\p{L}.') and word not in (
            select token from {{ substitutions }} where kind = 'function'
        )
    )

    select addressee, token, arg_min(replacement, length(ending)) as replacement
    from forms
    where token not in (select token from {{ substitutions }} where kind = 'function')
    group by addressee, token
{%- endmacro %}


{# Those of the `texts` that hold a name, with it masked. They have a `number`, an `addressee` and tokens as `written`. #}
{% macro texts_with_names(texts, kinds) -%}
    select number, addressee, tokens from ({{ mask_names(texts, ['number', 'addressee'], kinds) }}) where names is not null
{%- endmacro %}


{# What the verdict's model reads. Even having such a mask may tell the gender: "this guy" is far commoner than "this gal". #}
{% macro without_masks_for_people(masked) -%}
    trim(regexp_replace(' ' || {{ masked }}, ' <(?:name|person|masked|gender|\S+/\S+)>', '', 'g'))
{%- endmacro %}
