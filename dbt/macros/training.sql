{# What the training stages read from the warehouse. #}

{% macro frequent_words(profile, min_count) -%}
    select word
    from (select unnest(string_split({{ profile }}_tokens, ' ')) as word from norms_vector_corpus)
    group by word
    having count(*) >= {{ min_count }}
{%- endmacro %}


{# The hash shuffles the corpus, and fixes its order whatever the order of the files. #}
{% macro vector_texts(profile) -%}
    select {{ profile }}_tokens as tokens
    from norms_vector_corpus
    where tokens is not null
    order by content_hash, sentence, tokens
{%- endmacro %}


{% macro training_sample(series, limit) -%}
    select
        masked, blanked, label, fold, draw, paper_split,
        not event_year or day_offset < 0 as before_event
    from norms_sample
    where series = '{{ series }}'
    order by text_id
    limit {{ limit }}
{%- endmacro %}


{% macro sample_words() -%}
    select distinct unnest(string_split(masked || ' ' || blanked, ' ')) as word
    from norms_sample
{%- endmacro %}


{% macro longest_text() -%}
    select max(len(string_split(masked, ' '))) from norms_sample
{%- endmacro %}


{% macro texts_to_score() -%}
    select text_id, series, masked, blanked, fold, paper_split
    from norms_sample
    order by text_id
{%- endmacro %}


{% macro validation_sample() -%}
    select
        sample.masked, sample.label, sample.fold, sample.draw, sample.paper_split,
        not sample.event_year or sample.day_offset < 0 as before_event,
        sample.day, sample.side, sample.day_offset, sample.has_twin, sample.weight, scored.evaluated, scored.topic, scored.score
    from norms_sample as sample
    join norms_scored as scored using (text_id)
    where scored.scorer = 'robust'
    order by text_id
{%- endmacro %}


{% macro monitor_span() -%}
    select data_first_day as first, least(data_last_day, current_date) as last from norms_window
{%- endmacro %}


{# Weeks count from `start`, a date. #}
{% macro monitor_texts(start, first_week, end_week, limit="all") -%}
    select masked, label, weight, floor((day - date '{{ start }}') / 7)::integer as week, left_out is null as evaluated
    from norms_sample
    where series = 'gender' and side != 'group' and week >= {{ first_week }} and week < {{ end_week }}
    order by text_id
    limit {{ limit }}
{%- endmacro %}
