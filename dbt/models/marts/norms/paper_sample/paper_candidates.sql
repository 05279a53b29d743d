with labelled as (
    {{ labelled_units(ref('paper_units'), source('study', 'raw_paper_pronouns'), 'paper_lengths') }}
),

gender_size as (
    select count(*) as texts from labelled where pair = 'gender' and drop_reason is null
)

select
    labelled.* replace (
        -- The placebo is cut to the same size, so that its model is as well trained.
        coalesce(drop_reason, case when pair = 'placebo' and row_number() over (
            partition by pair, drop_reason order by {{ draw('placebo') }}, sentence
        ) > gender_size.texts then 'not_drawn' end) as drop_reason
    ),
    {{ paper_split() }} as paper_split
from labelled
cross join gender_size
cross join {{ source('study', 'raw_corpus_settings') }}
cross join (select * from {{ ref('norms_windows') }} where event = 1)
