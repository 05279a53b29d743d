{% test same_total(model, total, other, other_total) %}
    select own, others
    from (select coalesce({{ total }}, 0) as own from {{ model }})
    cross join (select coalesce({{ other_total }}, 0) as others from {{ other }})
    where abs(own - others) > 0.01
{% endtest %}
