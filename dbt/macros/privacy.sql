{# How many people stand behind a group of rows. Posts count only where the corpus names no authors. #}
{% macro authors(corpus) -%}
    count(distinct case when (select count(author_key) > 0 from {{ corpus }}) then author_key else content_hash end)
{%- endmacro %}


{# A word is published only when this many authors used it. #}
{% macro fewest_authors() -%}
    10
{%- endmacro %}

