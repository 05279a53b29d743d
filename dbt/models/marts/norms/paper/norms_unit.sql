select case when max(sentence) > 0 then 'sentence' else 'post' end as unit
from {{ ref('norms_texts') }}
