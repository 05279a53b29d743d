{# A number in [0, 1) that depends only on the seed, the purpose and a post's content. #}
{% macro draw(purpose) -%}
    (md5_number_lower(concat_ws(':', seed, '{{ purpose }}', content_hash)) >> 11) / 9007199254740992
{%- endmacro %}


{# The same for copies of a text that differ only in their handles, links and hashtags. #}
{% macro wording_hash(tokens) -%}
    md5_number_lower(regexp_replace({{ tokens }} || ' ', '<(?:user|url|hashtag)> ', '', 'g'))
{%- endmacro %}
