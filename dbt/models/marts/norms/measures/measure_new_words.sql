{{ config(materialized='view') }}

with uses as (
    select event, side, day_offset, has_twin, before_event, fold, unnest(list_distinct(string_split(masked, ' '))) as word
    from {{ ref('norms_sample') }}
    join (select text_id, fold, masked from {{ ref('norms_texts') }}) using (text_id)
    where event > 0 and left_out is null
),

folds_seen as (
    select event, word, bit_or(1 << fold) as folds from uses where before_event group by event, word
),

-- A word is new to the adherence model if no other fold held it before the event.
words as (
    select event, side, day_offset, has_twin, (coalesce(folds, 0) & ~(1 << fold) = 0)::integer as value, count(*) as weight
    from uses
    left join folds_seen using (event, word)
    group by all
)

{{ mean_measure('new_words', 'words') }}
