{# Names, found by their capitals. Labels and dates play no part. `texts` has tokens as `written`, case and all. #}

{# One row for each token. Its capital `shows_name` inside a sentence, or inside the word, unless the text is in Title Case. #}
{% macro spelled_words(texts, keys) -%}
    with split as (
        select
            {% for key in keys %}{{ key }}, {% endfor %}
            string_split(written, ' ') as spellings,
            written != lower(written) as has_capitals,
            has_capitals and len(regexp_extract_all(written, '(?:^| )\p{Lu}\pL{3}'))
                < 3 * len(regexp_extract_all(written, '(?:^| )\p{Ll}{4}')) as in_sentence_case
        from {{ texts }}
    ),

    spelled as (
        select
            * exclude (spellings),
            generate_subscripts(spellings, 1) as position,
            unnest(spellings) as spelling,
            unnest(list_prepend('', spellings[:-2])) as previous,
            unnest(spellings[2:]) as following
        from split
    )

    select
        *,
        lower(spelling) as word,
        spelling != word as is_capitalised,
        case when is_capitalised and in_sentence_case then
            regexp_matches(previous, '^[\pL\pN,-]') or regexp_matches(spelling, '\p{Ll}\p{Lu}')
        else false end as shows_name,
        -- As in "De Blasio said", where the first capital alone would say nothing.
        case when is_capitalised and in_sentence_case then regexp_matches(following, '^(?:\p{Lu}\p{Ll}|-$)') end as starts_name
    from spelled
{%- endmacro %}


{# The words that are a `name`, and those that are `either` that or an ordinary word, like Rice, so that each
   use's own capital decides. `known` has the kinds that the language pack gives. #}
{% macro word_kinds(texts, known, settings) -%}
    with counted as (
        select
            word,
            count(*) filter (shows_name) as as_name,
            -- Someone who never types a capital says nothing about a word.
            count(*) filter (has_capitals and not is_capitalised) as as_word,
            bool_and(is_capitalised) and bool_or(in_sentence_case) as is_always_capitalised
        from ({{ spelled_words(texts, []) }})
        where (select capitals_mark_names from {{ settings }})
        group by word
    ),

    kinds as (
        select
            word,
            case
                when known.kind = 'name' then 'name'
                when known.kind = 'never' or not regexp_matches(word, '^\pL') then null
                when regexp_matches(word, '^\pL(''\pL{1,2})?$') then null  -- an initial, or I'm
                when known.kind is null and (is_always_capitalised or as_name >= greatest(3 * as_word, 1)) then 'name'
                when as_name > 0 and 10 * as_name >= as_word then 'either'
            end as kind
        from counted
        full join {{ known }} as known using (word)
    )

    select * from kinds where kind is not null
{%- endmacro %}


{# Each text's lower-case `tokens`, with one <name> for each run of names, and the `names` that it held. #}
{% macro mask_names(texts, keys, kinds) -%}
    {%- set listed = keys | join(', ') -%}
    {%- set ending %}'''\pL{1,2}$'{% endset -%}
    with changes as (
        select
            {{ listed }},
            list(position) as positions,
            list(rtrim('<name> ' || regexp_extract(word, {{ ending }}))) as masks,
            list(regexp_replace(word, {{ ending }}, '')) as names
        from ({{ spelled_words(texts, keys) }})
        join {{ kinds }} using (word)
        left join (select word as previous_name from {{ kinds }} where kind = 'name') on previous_name = lower(previous)
        left join (select word as following_name from {{ kinds }} where kind = 'name') on following_name = lower(following)
        where kind = 'name' or (shows_name and spelling != upper(spelling)) or starts_name
            or (is_capitalised and coalesce(previous_name, following_name) is not null)
        group by {{ listed }}
    )

    select
        {{ listed }},
        case when names is null then lower(written) else regexp_replace(
            {{ with_changes("string_split(lower(written), ' ')", 'masks') }},
            '<name>(?:(?: [.&-]| \pL \.)* <name>)+', '<name>', 'g'
        ) end as tokens,
        list_sort(list_distinct(names)) as names
    from {{ texts }}
    left join changes using ({{ listed }})
{%- endmacro %}


{# A text's tokens with their capitals. `lowered` has them without, and saves the work if it has none. #}
{% macro written_tokens(text, lowered) -%}
    case when {{ text }} = lower({{ text }}) then {{ lowered }}
    else array_to_string({{ tokens(normalise(text, keep_case=true)) }}, ' ') end
{%- endmacro %}
