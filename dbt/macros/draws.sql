{# A number in [0, 1) that depends only on the seed, the purpose and a post's content. #}
{% macro draw(purpose) -%}
    (md5_number_lower(concat_ws(':', seed, '{{ purpose }}', content_hash)) >> 11) / 9007199254740992
{%- endmacro %}


{# The same for copies of a text that differ only in their handles, links and hashtags. #}
{% macro wording_hash(tokens) -%}
    md5_number_lower(regexp_replace({{ tokens }} || ' ', '<(?:user|url|hashtag)> ', '', 'g'))
{%- endmacro %}


{# Calendar weeks, from Monday, are dealt in turn. No event has a say, so none makes the models train again. #}
{% macro fold(day) -%}
    ((floor(({{ day }} - date '1970-01-05') / 7)::integer % 5 + 5) % 5)::integer
{%- endmacro %}

{# The fold whose model validates on a text, if under 5. The draw's leading digits have ordered the texts. #}
{% macro validation_slice(draw) -%}
    (floor({{ draw }} * 1073741824)::bigint % 8)::integer
{%- endmacro %}

{# With no earlier year, the first half of the time before the event stands in for it. #}
{% macro paper_split() -%}
    case
        when has_earlier_year and day >= first_day then 'evaluation'
        when has_earlier_year and draw < 0.64 then 'train'
        when has_earlier_year and draw < 0.8 then 'validation'
        when has_earlier_year then 'test'
        when day >= event_day then 'evaluation'
        when day - first_day >= (event_day - first_day) / 2 then 'test'
        when draw < 0.8 then 'train'
        else 'validation'
    end
{%- endmacro %}
