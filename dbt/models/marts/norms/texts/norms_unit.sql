with settings as (
    select * from {{ source('study', 'raw_corpus_settings') }}
),

lengths as (
    select avg((len(string_split(tokens, ' ')) > max_tokens)::integer) as too_long
    from {{ ref('norms_pronoun_posts') }}
    cross join settings
)

select coalesce(unit, case when too_long > 0.5 then 'sentence' else 'post' end) as unit
from settings
cross join lengths
