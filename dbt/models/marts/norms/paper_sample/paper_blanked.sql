with placebos as (
    select * from {{ ref('paper_candidates') }} where pair = 'placebo'
),

-- With their copies, since word vectors train on those.
drawn as (
    select * from placebos where wording in (select wording from placebos where drop_reason is null)
)

select * from {{ ref('norms_blanked') }} semi join {{ ref('paper_units') }} using (part, place, sentence)
union all
select * from ({{ blanked_units('drawn') }})
