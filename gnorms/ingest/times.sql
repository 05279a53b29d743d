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


{# AST, CST and IST each name several zones, so only `own` can give them. #}
{% macro zone_offsets(own) -%}
    {%- set offsets = {
        '-1000': 'HST', '-0900': 'AKST', '-0800': 'PST AKDT', '-0700': 'MST PDT', '-0600': 'MDT',
        '-0500': 'EST CDT COT PET', '-0400': 'EDT BOT VET CLT', '-0330': 'NST', '-0300': 'ADT ART BRT CLST UYT',
        '-0230': 'NDT', '-0200': 'BRST', '+0000': 'UTC GMT WET', '+0100': 'CET BST WEST WAT',
        '+0200': 'CEST EET SAST CAT', '+0300': 'EEST MSK EAT IDT TRT', '+0500': 'PKT', '+0700': 'WIB ICT',
        '+0800': 'AWST HKT SGT MYT PHT', '+0900': 'JST KST', '+0930': 'ACST', '+1000': 'AEST', '+1030': 'ACDT',
        '+1100': 'AEDT', '+1200': 'NZST', '+1300': 'NZDT',
    } -%}
    map {
        {%- for offset, names in offsets.items() %}{% for name in names.split() %}'{{ name }}': '{{ offset }}', {% endfor %}{% endfor %}
        {%- for name, offset in own.items() %}'{{ name }}': '{{ offset }}', {% endfor -%}
    }
{%- endmacro %}


{% macro parse_time(value, day_first, zones) -%}
    {%- set clocks = ['', ' %H:%M', ' %H:%M:%S', ' %H:%M:%S.%f', ' %I:%M %p', ' %I:%M:%S %p'] -%}
    {%- set order = '%d/%m/' if day_first else '%m/%d/' -%}
    {%- set days = [
        order ~ '%y', order ~ '%Y', '%Y/%m/%d', '%d %b %y', '%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y'
    ] -%}
    case
        when regexp_full_match({{ value }}, '\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:. +Z-]*)?')
            then try_cast(
                -- The cast wants seconds before an offset, and no space.
                regexp_replace(replace(replace({{ value }}, ' +', '+'), ' -', '-'), '^(.{16})([Z+-])', '\1:00\2')
                as timestamptz
            )
        when regexp_full_match({{ value }}, '\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]* [A-Z]{3,4}')
            then try_cast(
                try_cast(regexp_replace({{ value }}, ' [A-Z]+$', '') as timestamp)::varchar
                    || {{ zone_offsets(zones) }}[regexp_extract({{ value }}, '[A-Z]+$')]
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
