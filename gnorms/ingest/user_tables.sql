{# A user's file of texts to score, or of scores to estimate from. #}

{% macro given_texts() -%}
    select place, damage as problem, coalesce(text, '') as text from records order by number
{%- endmacro %}


{% macro given_labelled() -%}
    select
        place,
        coalesce(damage, case when {{ category('label') }} is null then 'the label is missing' end) as problem,
        coalesce(text, '') as text,
        lower({{ category('label') }}) as label
    from records
    order by number
{%- endmacro %}


{% macro given_scores(day_first, zones) -%}
    with typed as (
        select
            number,
            place,
            damage,
            ({{ parse_time('written', day_first, zones) }})::timestamp as time,
            {{ identifier('author') }} as author,
            case
                when lower(trim(label)) in ('1', '1.0', '1,0', 'she', 'hon', 'true') then 1
                when lower(trim(label)) in ('0', '0.0', '0,0', 'he', 'han', 'false') then 0
            end as label,
            {{ category('topic') }} as topic,
            try_cast(trim(control) as boolean) as control,
            coalesce(trim(control), '') != '' as has_control,
            text,
            weight,
            score
        from (select *, {{ written_time() }} as written from records)
    )

    select
        * exclude (number, damage, has_control),
        case
            when damage is not null then damage
            when has_control and control is null then 'control is not true or false'
            when time is null then 'the time is missing or unreadable'
            when label is null then 'the label is not 1 (she) or 0 (he)'
        end as problem
    from typed
    order by number
{%- endmacro %}
