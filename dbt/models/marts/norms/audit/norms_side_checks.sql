with uses as (
    select * from {{ ref('norms_word_uses') }}
),

days as (
    select * from {{ ref('norms_days') }}
),

folds_seen as (
    select word, bit_or(1 << fold) as folds from uses where before_event group by word
),

-- A word is new to the adherence model if no other fold held it before the event.
new_words as (
    select side, day_offset, has_twin, (coalesce(folds, 0) & ~(1 << fold) = 0)::integer as label, count(*) as weight
    from uses
    left join folds_seen using (word)
    group by all
),

right_length as (
    select
        {{ side() }} as side,
        day_offset,
        has_twin,
        (coalesce(drop_reason, '') not in ('too_short', 'too_long'))::integer as label,
        count(*) as weight
    from {{ ref('norms_candidates') }}
    join days using (day)
    where series = 'gender' and coalesce(drop_reason, '') not in ('both_pronouns', 'generic_pronoun')
    group by all
),

-- Each is a share, so it takes the form of the share of posts about women.
placed as (
    select *, null::varchar as stratum, null::integer as topic, 0.0::double as score
    from (select 'new_words' as scorer, * from new_words union all select 'right_length', * from right_length)
)

select * from ({{ period_cells('placed') }})
