{# The people whom replies are to. #}

{# Deals the addressees of each label in turn. `people` has an addressee, a label and a draw. #}
{% macro deal_addressees(people) -%}
    select
        addressee,
        ((row_number() over (partition by label order by draw, addressee) - 1) % 5)::integer as fold,
        case fold when 1 then 'validation' when 2 then 'test' else 'train' end as split
    from {{ people }}
{%- endmacro %}


{% macro is_reply() -%}
    (role = 'replies' or (role = 'threads' and reply_to_key is not null))
{%- endmacro %}
