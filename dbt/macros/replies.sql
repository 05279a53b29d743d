{# The bias study's substitutions, and what its stages read from the warehouse. #}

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


{# `texts` has a `number`, a `text` and the `names` of its addressee. #}
{% macro substitute_texts(texts, substitutions) -%}
    with named as (
        select number, words, names, hash(names) as addressee
        from (select number, names, {{ normalise('text') }} as words from {{ texts }})
    ),

    people as (
        select distinct addressee, names from named
    ),

    tokenised as (
        select number, addressee, array_to_string({{ tokens('words') }}, ' ') as tokens from named
    ),

    own as ({{ own_names('people', substitutions) }})

    select coalesce(masked, '') as masked
    from tokenised
    left join ({{ substitute('tokenised', substitutions, 'own') }}) using (number)
    order by number
{%- endmacro %}


{% macro bias_vocabulary(most) -%}
    select word from bias_words group by word order by sum(uses) desc, word limit {{ most }}
{%- endmacro %}


{% macro bias_column(model, column) -%}
    select {{ column }} as value from bias_{{ model }} order by {{ {'posts': 'post', 'replies': 'reply'}[model] }}
{%- endmacro %}


{% macro written_genders() -%}
    select distinct gender from raw_posts where gender is not null
{%- endmacro %}

{% macro genders_found() -%}
    select coalesce(gender, '') as gender, count(*) as addressees
    from bias_people
    where genders < 2
    group by gender
    order by addressees desc, gender
    limit 8
{%- endmacro %}


{# `chosen` has a `reply` and its `rank`. The texts are as they were written. #}
{% macro replies_with_posts(chosen) -%}
    select chosen.* exclude (reply), printf('%016x', people.addressee_key) as addressee,
        written_posts.text as post, written_replies.text as reply, replies.masked as read_as
    from {{ chosen }} as chosen
    join bias_replies as replies using (reply)
    join bias_posts as posts using (post)
    join bias_addressees as people on people.addressee = posts.addressee
    join raw_posts as written_posts on written_posts.part = posts.part and written_posts.place = posts.place
    join raw_posts as written_replies on written_replies.part = replies.part and written_replies.place = replies.place
    order by rank
{%- endmacro %}


{% macro private_reply_scores(models) -%}
    copy (
        select printf('%016x', people.addressee_key) as addressee, people.gender, people.fold, people.split,
            replies.post, {% for model in models %}1 / (1 + exp(-scores."{{ model }}")) as "{{ model }}", {% endfor %}
            replies.masked as text
        from scores
        join bias_replies as replies using (reply)
        join bias_addressees as people using (addressee)
        order by reply
    ) to $path (format parquet)
{%- endmacro %}
