{# Two versions of one file, as the views `old` and `new` over their parts.
   `lost` are the old records that the new version lacks, and `fresh` the other way round. #}
{% macro compare_versions() -%}
    create temporary table lost as
    select place, posted_at, author_key, hash(author_key, text) as wording, text != '' as has_text,
        hash(author_key, addressee_key, reply_to_key, id_key) as slot
    from old anti join new using (tie_break);
    create temporary table fresh as
    select posted_at, author_key, hash(author_key, text) as wording
    from new anti join old using (tie_break)
{%- endmacro %}

{# The lost posts from dates that the new version does not cover.
   It covers from where its posts start to match the old ones in number, so one stray date, such
   as a pinned post's, does not stretch it. #}
{% macro uncovered_posts() -%}
    with balance as (
        select posted_at, sum(weight) as weight, min(weight) < 0 as in_new
        from (select posted_at, 1 as weight from old union all select posted_at, -2 from new)
        group by posted_at
    ),

    running as (
        select
            *,
            sum(weight) over (order by posted_at rows unbounded preceding) - weight as ahead_before,
            sum(weight) over (order by posted_at desc rows unbounded preceding) - weight as ahead_after
        from balance
    ),

    covered as (
        select
            arg_max(posted_at, (ahead_before, -epoch(posted_at))) as first, max(ahead_before) > 0 as starts_later,
            arg_max(posted_at, (ahead_after, epoch(posted_at))) as last, max(ahead_after) > 0 as ends_sooner
        from running
        where in_new
    ),

    -- An export of each account's latest posts moves on by account.
    moved_on as (
        select author_key, min(posted_at) as first_of_author
        from new
        where 2 * (select count(*) from lost) <= (select count(*) from old)
        group by author_key
        having max(posted_at) > (select max(posted_at) from old)
    )

    select place
    from lost
    cross join covered
    left join moved_on using (author_key)
    where (starts_later and posted_at <= first) or (ends_sooner and posted_at >= last) or posted_at < first_of_author
{%- endmacro %}

{# Without dates: the lost records at either end of the file, whose place in a thread is not refilled. #}
{% macro uncovered_records() -%}
    {%- set slot = 'hash(author_key, addressee_key, reply_to_key, id_key) as slot' %}
    with refilled as (
        select slot
        from (select {{ slot }}, count(*) as records from old group by slot)
        join (select {{ slot }}, count(*) as records from new group by slot) using (slot, records)
    ),

    retained as (
        select min(place) as first, max(place) as last from old anti join lost using (place)
    )

    select place
    from lost
    anti join refilled using (slot)
    cross join retained
    where first is null or place not between first and last
{%- endmacro %}

{# Whether the new version is a later export, and not a correction. The table `uncovered` exists. #}
{% macro is_another_export(dated) -%}
    with span as (
        select quantile_disc(posted_at, 0.01) as early, quantile_disc(posted_at, 0.99) as late from old
    ),

    -- Less any date that is far from all the others.
    extent as (
        select min(posted_at) as first, max(posted_at) as last
        from old
        cross join span
        where posted_at between early - (late - early) - interval 1 day and late + (late - early) + interval 1 day
    ),

    left_behind as (
        select
            count(*) as records,
            -- The same texts under other dates or ids have been corrected.
            count(*) filter (has_text and wording in (select wording from fresh)) as rewritten
        from lost
        semi join uncovered using (place)
    )

    select
        exists (select 1 from fresh{% if dated %} cross join extent where posted_at not between first and last{% endif %})
        and 2 * rewritten <= records
        -- Where the two share almost nothing over the same dates, one is simply in the other's place.
        and 10 * (records + (select count(*) from old) - (select count(*) from lost)) >= (select count(*) from old)
    from left_behind
{%- endmacro %}
