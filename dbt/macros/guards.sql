{# Who is talking, and about whom. A norm is broad, so its step must survive each of these changes to the sample.

   `texts` has the columns of `score_measures`, and a `text_id`, its `post`, `author`, `masked` tokens and `names`. #}

{% macro in_halves(texts) -%}
    select *, hash(event, subgroup, side) as series, day_offset >= 0 as is_after from {{ texts }} where event > 0
{%- endmacro %}


{# What the guards leave out of each side: its busiest authors, its most mentioned names, and its shifted words. #}
{% macro guard_subjects(texts) -%}
    with texts as materialized ({{ in_halves(texts) }}),

    halves as (
        select
            series, event, subgroup, side,
            sum(weight) filter (not is_after) as all_before, sum(weight) filter (is_after) as all_after
        from texts
        group by all
    ),

    uses as (
        select series, is_after, label, weight, 'author' as kind, printf('%016x', author) as subject from texts
        union all
        select series, is_after, label, weight, 'name', unnest(names) from texts
        union all
        select series, is_after, 0, weight, 'word', unnest(list_distinct(string_split(masked, ' '))) from texts
    ),

    cells as (
        select series, kind, subject, is_after, label, sum(weight) as weight from uses where subject is not null group by all
    ),

    totals as (
        select series, is_after, label, sum(weight) as total from texts group by all
    ),

    counted as (
        select
            series, kind, subject,
            coalesce(sum(weight) filter (not is_after), 0) as uses_before,
            coalesce(sum(weight) filter (is_after), 0) as uses_after,
            -- One woman can be a small part of the news, and most of its news about women.
            max(weight / total) as prominence
        from cells
        left join totals using (series, is_after, label)
        group by series, kind, subject
    ),

    compared as (
        select
            *,
            uses_before / all_before as share_before,
            uses_after / all_after as share_after,
            -- In standard errors, were its uses split as the texts are.
            abs(uses_after * all_before - uses_before * all_after)
                / sqrt((uses_before + uses_after) * all_before * all_after) as surprise
        from counted
        join halves using (series)
    ),

    prominent as (
        -- One who comes or goes is the likelier cause, even beside larger ones who stay.
        select *, row_number() over (
            partition by series, kind order by round(prominence + 2 * abs(share_after - share_before), 9) desc, subject
        ) as place
        from compared
        where kind != 'word' and prominence >= 0.02
        qualify place <= case kind when 'author' then 3 else 5 end
    ),

    subjects as (
        select * exclude (place), 'separation_without_' || kind || '_' || place as measure from prominent
        union all
        select *, 'separation_steady_words' from compared
        where kind != 'author' and surprise > 4 and greatest(share_before, share_after) >= 2 * least(share_before, share_after)
    )

    select series, event, subgroup, side, measure, kind, subject, share_before, share_after from subjects
{%- endmacro %}


{# The texts again for each guard, which is their `measure`, with its weights. #}
{% macro guarded_texts(texts, subjects) -%}
    with texts as materialized ({{ in_halves(texts) }}),

    mentions as (
        select series, text_id, post, 'author' as kind, printf('%016x', author) as subject from texts
        union all
        select series, text_id, post, 'name', unnest(names) from texts
        union all
        select series, text_id, post, 'word', unnest(string_split(masked, ' ')) from texts
        where series in (select series from {{ subjects }} where kind = 'word')
    ),

    -- A post that names someone is about them throughout, though most of its sentences say only she.
    left_out as (
        select distinct series, measure, case when measure = 'separation_steady_words' then text_id::ubigint else post::ubigint end as unit
        from mentions
        join {{ subjects }} using (series, kind, subject)
    ),

    guards as (
        select distinct event, subgroup, measure from {{ subjects }}
        union
        select distinct event, subgroup, 'separation_steady_words' from texts where masked is not null
    ),

    authors as ({{ capped_authors('texts', ['series', 'is_after']) }}),

    weighted as (
        select texts.* replace (guards.measure as measure)
        from texts
        join guards on guards.event = texts.event and guards.subgroup is not distinct from texts.subgroup
        anti join left_out on left_out.series = texts.series and left_out.measure = guards.measure
            and left_out.unit = case when guards.measure = 'separation_steady_words' then text_id::ubigint else texts.post::ubigint end

        union all
        select texts.* replace ('separation_authors_capped' as measure, weight * factor as weight)
        from texts
        join authors using (series, is_after, author)

        union all
        select texts.* replace ('separation_same_authors' as measure)
        from texts
        semi join (select series, author from authors group by all having count(*) = 2) using (series, author)
    ),

    -- Only a short window is tested by the day.
    spans as (
        select event, subgroup, min(weeks) < 16 as is_short
        from (select event, subgroup, count(distinct floor(day_offset / 7)) as weeks from texts group by event, subgroup, side, is_after)
        group by event, subgroup
    )

    select
        weighted.event, measure, model, weighted.subgroup, null::integer as topic, side, day_offset, has_twin, text_id, label,
        weight, score, is_short
    from weighted
    join spans on spans.event = weighted.event and spans.subgroup is not distinct from weighted.subgroup
{%- endmacro %}


{# The `factor` on each author's weight that leaves none of them over 1% of their `keys`' total.
   Among a few outlets that cannot be had, so the limit is at least twice an equal share. #}
{% macro capped_authors(texts, keys) -%}
    {%- set keys = keys | join(', ') -%}
    with authors as (
        select {{ keys }}, author, round(sum(weight), 6) as own from {{ texts }} where author is not null group by all
    ),

    tried as (
        select
            *,
            greatest(0.01, 2 / count(*) over (partition by {{ keys }})) as most,
            -- The total, were this author's weight the cap.
            own * count(*) over (partition by {{ keys }} order by own desc)
                + sum(own) over (partition by {{ keys }}) - sum(own) over (partition by {{ keys }} order by own desc) as total
        from authors
    )

    select
        {{ keys }}, author,
        least(max(own) filter (own <= most * total + 1e-6) over (partition by {{ keys }}) / own, 1) as factor
    from tried
{%- endmacro %}


{% macro guard_measures(guarded) -%}
    {{ score_measures(guarded, "grain = 'week' or (grain = 'day' and is_short)") }}
{%- endmacro %}
