{# A number in [0, 1) that depends only on the seed, the purpose and a post's content. #}
{% macro draw(purpose) -%}
    (md5_number_lower(concat_ws(':', seed, '{{ purpose }}', content_hash)) >> 11) / 9007199254740992
{%- endmacro %}


{# The same for copies of a text that differ only in their handles, links and hashtags. #}
{% macro wording_hash(tokens) -%}
    md5_number_lower(regexp_replace({{ tokens }} || ' ', '<(?:user|url|hashtag)> ', '', 'g'))
{%- endmacro %}


{# Weeks count from the event, so one model scores a whole week, in both years. #}
{% macro fold(day_offset) -%}
    ((floor({{ day_offset }} / 7)::integer % 5 + 5) % 5)::integer
{%- endmacro %}


{# With no earlier year, the first half of the time before the event stands in for it. #}
{% macro paper_split() -%}
    case
        when has_earlier_year and day >= first_day then 'evaluation'
        when has_earlier_year and draw < 0.64 then 'train'
        when has_earlier_year and draw < 0.8 then 'validation'
        when has_earlier_year then 'test'
        when day >= event then 'evaluation'
        when day - first_day >= (event - first_day) / 2 then 'test'
        when draw < 0.8 then 'train'
        else 'validation'
    end
{%- endmacro %}
