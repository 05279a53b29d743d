{# How many people stand behind a group of rows. Posts count only where the corpus names no authors. #}
{% macro authors(corpus) -%}
    count(distinct case when (select count(author_key) > 0 from {{ corpus }}) then author_key else content_hash end)
{%- endmacro %}


{# A word is published only when this many authors used it. #}
{% macro fewest_authors() -%}
    10
{%- endmacro %}


{% macro private_scores() -%}
    copy (
        select
            sample.day, sample.side, sample.label, sample.fold, scored.topic, sample.paper_split, sample.left_out,
            printf('%016x', sample.author_key) as author, sample.masked as text,
            max(scored.score) filter (scored.profile = 'robust') as robust_score,
            max(scored.score) filter (scored.profile = 'paper') as paper_score
        from norms_sample as sample
        join norms_scored as scored using (text_id)
        where scored.selected and sample.series = 'gender'
        group by all
        order by sample.day, text
    ) to $path (format parquet)
{%- endmacro %}


{% macro private_examples() -%}
    select masked as text, label, predicted, score
    from norms_paper_texts
    where paper_split = 'test'
    qualify row_number() over (partition by label, predicted order by text_id) <= 5
    order by label = predicted desc, label desc, text_id
{%- endmacro %}
