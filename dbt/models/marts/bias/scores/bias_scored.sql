{{ config(materialized='view') }}

select scores.model, replies.reply, addressees.addressee, addressees.label, addressees.fold, addressees.split, scores.score
from {{ ref('stg_scores') }} as scores
join {{ ref('bias_replies') }} as replies on replies.reply = scores.text_id
join {{ ref('bias_addressees') }} as addressees using (addressee)
