with replies as (
    select addressee, label, author_key, content_hash, neutral
    from {{ ref('bias_replies') }}
    join {{ ref('bias_addressees') }} using (addressee)
),

totals as (
    select sum(label) as all_she, sum(1 - label) as all_he from replies
),

words as (
    select
        word,
        sum(label)::bigint as she,
        sum(1 - label)::bigint as he,
        count(distinct addressee) filter (label = 1) as women,
        count(distinct addressee) filter (label = 0) as men,
        {{ authors('replies') }} as authors
    from (select * exclude (neutral), unnest(list_distinct(string_split(neutral, ' '))) as word from replies)
    where word != ''
    group by word
)

-- Replies to one person are alike, so the error counts people. A word for a few of them could name one.
select word, she, he, authors, {{ log_ratio() }} as log_ratio, sqrt(1 / (women + 0.5) + 1 / (men + 0.5)) as se
from words
cross join totals
where least(authors, women + men) >= {{ fewest_authors() }}
