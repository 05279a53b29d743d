{# Every row meets the condition. With `per`, it is a condition on each such group's aggregates. #}
{% test holds(model, condition, per=none) %}
    {% if per %}
    select {{ per }} from {{ model }} group by {{ per }} having not ({{ condition }})
    {% else %}
    select 1 as broken from {{ model }} where not ({{ condition }})
    {% endif %}
{% endtest %}
