with scored as (
    select profile, day, label, weight, score
    from {{ ref('norms_scored') }}
    where evaluated and selected and profile != 'paper'
)

select profile, side, grain, position, n_she, n_he, auc, score_she, score_he
from ({{ period_cells('scored', ref('norms_days'), ['profile']) }})
