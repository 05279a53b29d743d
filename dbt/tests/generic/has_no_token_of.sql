{% test has_no_token_of(model, column_name, listing, listed='true') %}
    select token
    from (select unnest(string_split({{ column_name }}, ' ')) as token from {{ model }})
    semi join (select token from {{ listing }} where {{ listed }}) using (token)
{% endtest %}
