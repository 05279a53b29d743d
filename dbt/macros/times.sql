{# Times as people write them. The connection's time zone is the study's. #}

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
