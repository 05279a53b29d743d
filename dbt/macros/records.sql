{# From a file's raw fields to a part. #}

{% macro create_records(fields) -%}
    create temporary table records (
        place bigint, damage varchar{% for field in fields %}, {{ field }} varchar{% endfor %}
    )
{%- endmacro %}


{% macro trimmed(value) -%}
    trim({{ value }}, ' ' || chr(9) || chr(10) || chr(13) || chr(160))
{%- endmacro %}


{# Null for a blank, a deleted account, or digits that a spreadsheet has rounded away. #}
{% macro identifier(value) -%}
    case when not regexp_full_match({{ value }}, '\s*(?:\[deleted\]|\[removed\]|\d(?:[.,]\d+)?[Ee]\+\d+)?\s*')
        then {{ category(value) }}
    end
{%- endmacro %}


{% macro category(value) -%}
    nullif(regexp_replace(nfc_normalize({{ trimmed(value) }}), '^(\d+)\.0$', '\1'), '')
{%- endmacro %}


{% macro filled_fields(fields) -%}
    select list_filter(
        [{% for field in fields %}case when max({{ field }}) != '' then '{{ field }}' end, {% endfor %}],
        lambda field: field is not null
    )
    from records
{%- endmacro %}


{% macro parse_records(role, traits, day_first, max_text) -%}
    create temporary table parsed as
    with fields as (
        select place, damage, language,
            {{ category('stratum') }} as stratum,
            lower({{ category('cohort') }}) as cohort,
            -- However it was saved, the same text must get the same hash.
            {{ trimmed("replace(replace(nfc_normalize(coalesce(text, '')), chr(160), ' '), chr(13) || chr(10), chr(10))") }} as text,
            {{ written_time() }} as written,
            lower({{ trimmed("coalesce(repost, '')") }}) as flag,
            {{ identifier('author') }} as author,
            {{ identifier('id') }} as id,
            {{ identifier('reply_to') }} as reply_to,
            {{ identifier('addressee') }} as addressee,
            lower({{ category('gender') }}) as gender,
            nullif(concat_ws(' ', {{ category('name') }}, {{ category('other_names') }}), '') as names,
            [{% for trait in traits %}lower({{ category(trait) }}), {% endfor %}]::varchar[] as traits
        from records
    ),
    typed as (
        select *,
            date_trunc('second', timezone('UTC', {{ parse_time('written', day_first) }})) as posted_at,
            case
                when flag in ('0', 'false', 'f', 'no', 'n', 'falskt', 'nej') then false
                when flag in ('1', 'true', 't', 'yes', 'y', 'sant', 'ja') then true
                when flag in ('', 'na', 'n/a', 'nan', 'null', 'none') then starts_with(text, 'RT @')
                when try_cast(replace(flag, ',', '.') as double) in (0, 1) then replace(flag, ',', '.')::double = 1
                -- The id of the post that was reposted.
                when regexp_full_match(flag, '\d{8,}(?:\.0)?|\d[.,]\d+e\+\d+') then true
            end as repost
        from fields
    )
    select * exclude (damage),
        case
            when damage is not null then damage
            {%- if role == 'timeline' %}
            when coalesce(written, '') = '' then 'no_time'
            when posted_at is null or year(posted_at) not between 1700 and 2200 then 'unreadable_time'
            {%- elif role in ('posts', 'addressees') %}
            when {{ 'id' if role == 'posts' else 'author' }} is null then 'no_id'
            {%- endif %}
            when repost is null then 'unreadable_repost_flag'
            when length(text) > {{ max_text }} then 'text_too_long'
        end as rejection
    from typed;
    drop table records
{%- endmacro %}


{% macro keyed_hash(value) -%}
    ('0x' || left(sha256($key || {{ value }}), 16))::ubigint
{%- endmacro %}


{% macro write_part(role) -%}
    {#- Without a time, a record is told apart by where it stands in a thread. #}
    {%- set setting = 'posted_at' if role == 'timeline' else "concat_ws(chr(31), addressee, reply_to, id)" %}
    copy (
        select
            $part::varchar as part,
            '{{ role }}' as role,
            place,
            -- An id alone will not do: many exports number their rows from 1 in every file.
            {{ keyed_hash("concat_ws(chr(31), '" ~ role ~ "', coalesce(author, ''), " ~ setting ~ ", coalesce(id, text))") }} as post_key,
            {{ keyed_hash('author') }} as author_key,
            md5_number_lower(concat_ws(chr(31), posted_at, text)) as content_hash,
            -- Orders the same text, posted in the same second by two authors.
            md5_number_lower(concat_ws(chr(31), {{ setting }}, text, author)) as tie_break,
            posted_at,
            timezone('UTC', posted_at)::date as day,
            text,
            repost,
            stratum,
            cohort,
            {% for key, value in [('id_key', 'id'), ('reply_to_key', 'reply_to'), ('addressee_key', 'addressee')] -%}
            {{ 'null::ubigint' if role == 'timeline' else keyed_hash(value) }} as {{ key }},
            {% endfor -%}
            gender,
            names,
            traits,
            nullif(regexp_extract(lower(nfc_normalize(language)), '\p{L}+'), '') as language
        from parsed
        where rejection is null
    ) to $path (format parquet, compression zstd, compression_level 1)
{%- endmacro %}


{% macro write_rejected() -%}
    copy (
        select $file::varchar as file, place, rejection as reason, written as time,
            flag as repost, left(text, 1000) as text
        from parsed
        where rejection is not null
        order by place
    ) to $path (format json)
{%- endmacro %}


{% macro count_rejections() -%}
    select rejection, count(*), min(place),
        arg_min(case rejection when 'unreadable_time' then written when 'unreadable_repost_flag' then flag end, place)
    from parsed
    where rejection is not null
    group by rejection
    order by count(*) desc, rejection
{%- endmacro %}
