{# From a file's raw fields to a part. The connection's time zone is the study's. #}

{% macro create_records(fields) -%}
    create temporary table records (
        place bigint, damage varchar{% for field in fields %}, {{ field }} varchar{% endfor %}
    )
{%- endmacro %}


{% macro trimmed(value) -%}
    trim({{ value }}, ' ' || chr(9) || chr(10) || chr(13) || chr(160))
{%- endmacro %}


{% macro written_time() -%}
    case when date is not null and regexp_matches(time, '^\s*\d{1,2}:\d\d')
        then {{ trimmed('date') }} || ' ' || {{ trimmed('time') }}
        else {{ trimmed('time') }}
    end
{%- endmacro %}


{% macro date_order_evidence() -%}
    with dates as (
        select place, written,
            regexp_extract(written, '^(\d{1,2})([/.-])(\d{1,2})[/.-]\d', ['a', 'mark', 'b']) as cut
        from (select place, {{ written_time() }} as written from records)
        where regexp_matches(written, '^\d{1,2}[/.-]\d{1,2}[/.-]\d')
    )
    select
        -- Nobody writes the month first with dots.
        coalesce(bool_or(cut.a::int > 12 or cut.mark = '.'), false) as day_first,
        coalesce(bool_or(cut.b::int > 12), false) as month_first,
        min(place) filter (cut.a::int != cut.b::int) as place,
        arg_min(written, place) filter (cut.a::int != cut.b::int) as example
    from dates
{%- endmacro %}


{% macro parse_time(value, day_first) -%}
    {%- set clocks = ['', ' %H:%M', ' %H:%M:%S', ' %H:%M:%S.%f', ' %I:%M %p', ' %I:%M:%S %p'] -%}
    {%- set order = '%d/%m/' if day_first else '%m/%d/' -%}
    {%- set days = [
        order ~ '%y', order ~ '%Y', '%Y/%m/%d', '%d %b %y', '%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y'
    ] -%}
    case
        when regexp_full_match({{ value }}, '\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[^APap]*)?')
            then try_cast(
                -- The cast wants seconds before an offset, and no space.
                regexp_replace(replace(replace({{ value }}, ' +', '+'), ' -', '-'), '^(.{16})([Z+-])', '\1:00\2')
                as timestamptz
            )
        when regexp_full_match({{ value }}, '\d{9,10}(?:\.\d+)?') then to_timestamp({{ value }}::double)
        when regexp_full_match({{ value }}, '\d{12,13}(?:\.\d+)?') then to_timestamp({{ value }}::double / 1e3)
        when regexp_full_match({{ value }}, '\d{15,16}') then to_timestamp({{ value }}::double / 1e6)
        when regexp_full_match({{ value }}, '\d{18,19}') then to_timestamp({{ value }}::double / 1e9)
        -- A spreadsheet counts days from 1899-12-30.
        when regexp_full_match({{ value }}, '[3-6]\d{4}(?:[.,]\d+)?') then (
            timestamp '1899-12-30' + to_seconds(round(replace({{ value }}, ',', '.')::double * 86400))
        )::timestamptz
        when regexp_matches({{ value }}, '^[A-Za-z]{3},? .* [+-]\d{4}')
            then try_strptime({{ value }}, ['%a %b %d %H:%M:%S %z %Y', '%a, %d %b %Y %H:%M:%S %z'])
        else try_strptime(
            regexp_replace(regexp_replace(regexp_replace(replace({{ value }}, ',', ''),
                '^(\d+)[.-](\d+)[.-]', '\1/\2/'), '^(\d+)-([A-Za-z]+)-', '\1 \2 '), '[\s\p{Z}]+', ' ', 'g'),
            [{% for day in days %}{% for clock in clocks %}'{{ day }}{{ clock }}', {% endfor %}{% endfor %}
             '%Y%m%d', '%Y%m%d%H%M%S']
        )::timestamptz
    end
{%- endmacro %}


{# Null for a blank, a deleted account, or digits that a spreadsheet has rounded away. #}
{% macro identifier(value) -%}
    case when not regexp_full_match({{ value }}, '\s*(?:\[deleted\]|\[removed\]|\d(?:[.,]\d+)?[Ee]\+\d+)?\s*')
        then regexp_replace({{ trimmed(value) }}, '^(\d+)\.0$', '\1')
    end
{%- endmacro %}


{% macro category(value) -%}
    nullif(regexp_replace(nfc_normalize({{ trimmed(value) }}), '^(\d+)\.0$', '\1'), '')
{%- endmacro %}


{% macro parse_records(day_first, max_text) -%}
    create temporary table parsed as
    with fields as (
        select place, damage, language,
            {{ category('stratum') }} as stratum,
            lower({{ category('cohort') }}) as cohort,
            {{ trimmed("replace(coalesce(text, ''), chr(13) || chr(10), chr(10))") }} as text,
            {{ written_time() }} as written,
            lower({{ trimmed("coalesce(repost, '')") }}) as flag,
            {{ identifier('author') }} as author,
            {{ identifier('id') }} as id
        from records
    ),
    typed as (
        select *,
            date_trunc('second', timezone('UTC', {{ parse_time('written', day_first) }})) as posted_at,
            case
                when flag in ('0', '0.0', 'false', 'f', 'no', 'n', 'falskt', 'nej') then false
                when flag in ('1', '1.0', 'true', 't', 'yes', 'y', 'sant', 'ja') then true
                when flag in ('', 'na', 'n/a', 'nan', 'null', 'none') then starts_with(text, 'RT @')
                -- The id of the post that was reposted.
                when regexp_full_match(flag, '\d{8,}(?:\.0)?|\d[.,]\d+e\+\d+') then true
            end as repost
        from fields
    )
    select * exclude (damage),
        case
            when damage is not null then damage
            when coalesce(written, '') = '' then 'no_time'
            when posted_at is null or year(posted_at) not between 1700 and 2200 then 'unreadable_time'
            when repost is null then 'unreadable_repost_flag'
            when length(text) > {{ max_text }} then 'text_too_long'
        end as rejection
    from typed;
    drop table records
{%- endmacro %}


{% macro keyed_hash(value) -%}
    ('0x' || left(sha256($key || {{ value }}), 16))::ubigint
{%- endmacro %}


{% macro write_part() -%}
    copy (
        select
            $part::varchar as part,
            place,
            -- An id alone will not do: many exports number their rows from 1 in every file.
            {{ keyed_hash("concat_ws(chr(31), coalesce(author, ''), posted_at, coalesce(id, text))") }} as post_key,
            {{ keyed_hash('author') }} as author_key,
            md5_number_lower(concat_ws(chr(31), posted_at, text)) as content_hash,
            -- Orders the same text, posted in the same second by two authors.
            md5_number_lower(concat_ws(chr(31), posted_at, text, author)) as tie_break,
            posted_at,
            timezone('UTC', posted_at)::date as day,
            text,
            repost,
            stratum,
            cohort,
            nullif(regexp_extract(lower(language), '\p{L}+'), '') as language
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


{% macro given_texts() -%}
    select place, damage as problem, coalesce(text, '') as text from records order by place
{%- endmacro %}


{% macro given_scores(day_first) -%}
    with typed as (
        select
            place,
            damage,
            ({{ parse_time('written', day_first) }})::timestamp as time,
            {{ identifier('author') }} as author,
            case
                when lower(trim(label)) in ('1', '1.0', '1,0', 'she', 'hon', 'true') then 1
                when lower(trim(label)) in ('0', '0.0', '0,0', 'he', 'han', 'false') then 0
            end as label,
            {{ category('topic') }} as topic,
            try_cast(trim(control) as boolean) as control,
            coalesce(trim(control), '') != '' as has_control,
            try_cast(replace(replace(score, ',', '.'), '−', '-') as double) as score
        from (select *, {{ written_time() }} as written from records)
    )

    select
        * exclude (damage, has_control),
        case
            when damage is not null then damage
            when has_control and control is null then 'control is not true or false'
            when time is null then 'the time is missing or unreadable'
            when label is null then 'the label is not 1 (she) or 0 (he)'
            when score is null or not isfinite(score) then 'the score is not a number'
        end as problem
    from typed
    order by place
{%- endmacro %}
