with scored as (
    select series, author_key, day, label, weight, score, threshold
    from {{ ref('norms_scored') }}
    where evaluated and selected and profile = 'paper'
),

cells as (
    {{ panel_cells('scored', ref('norms_days'), ['series', 'author_key']) }}
),

-- Numbered by what they wrote, so that sums run in an order that the study's key cannot affect.
authors as (
    select author_key, row_number() over (order by min(text_id)) as author
    from {{ ref('norms_sample') }}
    where author_key is not null
    group by author_key
)

select
    series, authors.author, day, label, event_year, day_offset, calendar_day,
    n, follow_norms, gendered_language, gendered_language_squares
from cells
left join authors using (author_key)
