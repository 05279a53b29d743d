with uses as (
    select * from {{ ref('norms_word_uses') }}
),

totals as (
    select sum(label) as all_she, sum(1 - label) as all_he
    from {{ ref('norms_sample') }}
    where event = 0 and left_out is null
),

words as (
    select
        word,
        sum(label)::bigint as she,
        sum(1 - label)::bigint as he,
        {{ authors(ref('norms_texts')) }} as authors
    from uses
    group by word
)

select
    word,
    she,
    he,
    authors,
    {{ log_ratio() }} as log_ratio,
    sqrt(1 / (she + 0.5) + 1 / (he + 0.5)) as se
from words
cross join totals
where authors >= {{ fewest_authors() }}
