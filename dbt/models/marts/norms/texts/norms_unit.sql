select case when avg((sentence > 0)::integer) > 0.5 then 'sentence' else 'post' end as unit
from {{ ref('norms_texts') }}
