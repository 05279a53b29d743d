{# Few values need it, and asking is ten times cheaper than trimming. #}
{% macro trimmed(value) -%}
    {%- set blanks = ["' '", 'chr(9)', 'chr(10)', 'chr(13)', 'chr(160)'] -%}
    case when {% for blank in blanks %}prefix({{ value }}, {{ blank }}) or suffix({{ value }}, {{ blank }}){{ ' or ' if not loop.last }}{% endfor %}
        then trim({{ value }}, {{ blanks | join(' || ') }})
        else {{ value }}
    end
{%- endmacro %}


{% macro category(value) -%}
    nullif(regexp_replace(nfc_normalize({{ trimmed(value) }}), '^(\d+)\.0$', '\1'), '')
{%- endmacro %}


{# Whether `keep` or `drop` leaves a record out. Each filter names a position among its `cells`. #}
{% macro is_filtered_out(cells) -%}
    len(list_filter(
        filters, lambda one: coalesce(list_contains(one.listed, lower({{ cells }}[one.position])), false) != one.keeps
    )) > 0
{%- endmacro %}
