with candidates as (
    select * from {{ ref('norms_candidates') }}
    where coalesce(drop_reason, '') not in ('both_pronouns', 'generic_pronoun') and not is_control
),

found as (
    select
        series,
        paper_split,
        count(*) as texts,
        sum(label)::bigint as second_pronoun,
        count(*) filter (drop_reason is null or drop_reason in ('repeated_text', 'not_drawn')) as right_length,
        count(*) filter (drop_reason is null) as sampled
    from candidates
    group by series, paper_split
),

evaluated as (
    select series, paper_split, count(*) as evaluated
    from {{ ref('norms_sample') }}
    where left_out is null
    group by series, paper_split
)

select series, paper_split, texts, second_pronoun, right_length, sampled, coalesce(evaluated.evaluated, 0) as evaluated
from found
left join evaluated using (series, paper_split)
