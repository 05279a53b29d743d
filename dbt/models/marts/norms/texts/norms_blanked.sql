-- Copies and texts of the wrong length are blanked too: word vectors train on them.
with labelled as (
    select * from {{ ref('norms_candidates') }} where not has_no_label
)

select * from ({{ blanked_units('labelled') }})
