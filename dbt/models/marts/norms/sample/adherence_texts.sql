{{ config(materialized='view') }}

select event, text_id, texts.pair, texts.masked, texts.label, texts.fold, texts.validation_slice, sample.before_event
from {{ ref('norms_sample') }} as sample
join {{ ref('norms_texts') }} as texts using (text_id)
where event > 0
