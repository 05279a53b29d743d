{{ config(materialized='view') }}

with guarded as (
    {{ guarded_texts(ref('norms_guard_texts'), ref('norms_guard_subjects')) }}
)

select * from ({{ guard_measures('guarded') }})
