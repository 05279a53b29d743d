{%- set measures = [
    ref('measure_scores'),
    ref('measure_guards'),
    ref('measure_new_words'),
    ref('measure_right_length'),
] %}

{% for measure in measures %}
select {{ measure_columns() }} from {{ measure }}
{{ 'union all' if not loop.last }}
{% endfor %}
