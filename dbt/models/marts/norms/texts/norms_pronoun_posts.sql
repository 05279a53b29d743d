with forms as (
    select list(token) as gender_forms from {{ source('study', 'raw_pronouns') }} where pair = 'gender'
)

select part, place, author_key, content_hash, tie_break, posted_at, day, tokens
from {{ ref('norms_posts') }}
cross join forms
where drop_reason is null and list_has_any(string_split(tokens, ' '), gender_forms)
