with candidates as (
    select * from {{ ref('norms_candidates') }}
),

-- Copies and texts of the wrong length are blanked too: word vectors train on them.
wanted as (
    select *
    from candidates
    where (series = 'gender' and coalesce(drop_reason, '') not in ('both_pronouns', 'generic_pronoun'))
        or (series = 'placebo' and wording in (
            select wording from candidates where series = 'placebo' and drop_reason is null
        ))
)

select series, part, place, sentence, blanked, masked
from ({{ blank_and_mask(
    'wanted', ['part', 'place', 'sentence'], source('study', 'raw_pronouns'), source('study', 'raw_masks')
) }})
