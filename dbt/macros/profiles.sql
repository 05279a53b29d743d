{# Whole-table profiles, small enough for Great Expectations to validate at once. #}

{% macro profile_ingest() -%}
    select
        part,
        any_value(raw_parts.records - raw_parts.rejected) - count(raw_posts.place) as unaccounted,
        count(raw_posts.place) - count(distinct raw_posts.place) as repeated_places,
        count(raw_posts.place) filter (text is null or (raw_posts.role = 'timeline' and day is null)) as incomplete
    from raw_parts
    left join raw_posts using (part)
    group by part
{%- endmacro %}


{# The tokens of a part are searched once, so that a new file costs what it adds. #}
{% macro profile_clean() -%}
    with counted as (
        select part, count(*) as posts from stg_posts group by part
    ),

    -- The tokeniser would split a handle that it had missed, so they are counted in the text.
    written as (
        select part, place, len(regexp_extract_all(text, '(?i)(?:^|\s)(?:@\w|\S*https?://)')) as handles_and_links
        from raw_posts
        where part in (select part from raw_parts where not checked) and (place < 10000 or place % 20 = 0)
    ),

    searched as (
        select
            part,
            count(*) filter (len(regexp_extract_all(tokens, '<user>|<url>')) < handles_and_links) as with_handle_or_link,
            count(*) filter (contains(tokens, '  ')) as with_empty_token
        from stg_posts
        join written using (part, place)
        group by part
    )

    select
        part,
        coalesce(records - rejected, 0) - coalesce(posts, 0) as unaccounted,
        coalesce(with_handle_or_link, 0) as with_handle_or_link,
        coalesce(with_empty_token, 0) as with_empty_token
    from raw_parts
    full join counted using (part)
    left join searched using (part)
{%- endmacro %}


{% macro profile_norms_sample() -%}
    with words as (
        select series, unnest(string_split(masked, ' ')) as token from norms_sample
    )

    select
        (select sum(records * files) from raw_parts) - (select sum(posts) from norms_flow) as unaccounted,
        (select count(*) from words join raw_pronouns using (series, token)) as pronouns_left,
        (select count(*) from words join raw_masks using (token)) as masks_missed,
        count(*) filter (not contains(masked, '___')) as without_blank,
        count(*) - count(distinct text_id) as repeated_ids,
        (
            select count(*) - count(distinct (series, wording)) from norms_candidates where drop_reason is null
        ) as repeated_texts,
        count(distinct (day_offset, fold)) - count(distinct day_offset) as dates_in_two_folds
    from norms_sample
{%- endmacro %}


{% macro profile_norms_scores() -%}
    with due as (
        select model, text_id
        from raw_models
        join norms_sample using (series)
        where profile != 'paper' or paper_split in ('test', 'evaluation')
    )

    select
        model,
        count(*) filter (raw_scores.text_id is null) as unscored,
        count(*) filter (due.text_id is null) as not_held_out,
        count(*) - count(distinct text_id) as scored_twice,
        count(*) filter (not score between 0 and 1) as not_a_probability
    from due
    full join raw_scores using (model, text_id)
    group by model
{%- endmacro %}


{% macro profile_norms_daily() -%}
    select
        (select sum(posts) from norms_flow where outcome = 'kept')
            - coalesce(round(sum(n_she + n_he) filter (grain = 'all' and scorer = 'robust')), 0) as unaccounted,
        round(coalesce(sum(case grain when 'day' then 1 when 'week' then -1 end * (n_she + n_he)), 0))
            as days_less_weeks,
        count(*) filter (not auc between -1e-9 and 1 + 1e-9) as impossible_auc,
        (select count(*) from norms_panel where follow_norms > n + 1e-9 or n <= 0) as impossible_cells
    from norms_periods
    where stratum is null and topic is null
{%- endmacro %}


{% macro profile_bias_sample() -%}
    with words as (
        select unnest(string_split(masked, ' ')) as token from bias_replies
    )

    select
        (select sum(records * files) from raw_parts where role in ('replies', 'threads'))
            - (
                select coalesce(sum(files), 0) from stg_posts join raw_parts using (part, role)
                where role = 'threads' and reply_to_key is null
            )
            - (select sum(replies) from bias_flow) as unaccounted,
        (select sum(replies) from bias_flow where outcome = 'kept') - (select count(*) from bias_replies) as lost,
        (
            select count(*) from words join raw_substitutions using (token) where kind not in ('function', 'ending')
                and token != replacement and not starts_with(token, '<')
        ) as masks_missed,
        count(distinct (addressee_key, split)) - count(distinct addressee_key) as in_two_splits,
        count(distinct (addressee_key, fold)) - count(distinct addressee_key) as in_two_folds,
        count(distinct (addressee_key, label)) - count(distinct addressee_key) as with_two_genders
    from bias_addressees
{%- endmacro %}
