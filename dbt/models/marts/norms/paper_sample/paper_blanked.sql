with candidates as (
    select *, lower(written) as tokens from {{ ref('paper_candidates') }}
),

-- With their copies, since word vectors train on those.
drawn as (
    select * from candidates
    where case
        when pair = 'gender' then not has_no_label
        else wording in (select wording from candidates where pair = 'placebo' and drop_reason is null)
    end
)

select * from ({{ blank_and_mask(
    'drawn', ['part', 'place', 'sentence'], source('study', 'raw_paper_pronouns'), source('study', 'raw_paper_masks')
) }})
