{# How much commoner a word is with label 1. Half a text is added to each count, so that a word seen with one label alone has a ratio. #}
{% macro log_ratio() -%}
    ln((she + 0.5) / (all_she + 1)) - ln((he + 0.5) / (all_he + 1))
{%- endmacro %}
