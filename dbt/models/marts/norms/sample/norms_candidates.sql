with settings as (
    select * from {{ source('study', 'raw_settings') }}
),

forms as (
    select
        series,
        list(token) filter (label = 0) as first_form,
        list(token) filter (label = 1) as second_form
    from {{ source('study', 'raw_pronouns') }}
    group by series
),

texts as (
    select *, string_split(tokens, ' ') as words from {{ ref('norms_texts') }}
),

labelled as (
    select
        texts.*,
        forms.series,
        list_has_any(words, second_form)::integer as label,
        {{ wording_hash('tokens') }} as wording,
        {{ draw('sample') }} as draw,
        case
            when list_has_any(words, first_form) and list_has_any(words, second_form) then 'both_pronouns'
            when forms.series = 'gender'
                and {{ has_generic_pronoun('words', 'first_form || second_form', 'all_pronouns', 'pronoun_prefixes') }}
                then 'generic_pronoun'
            when len(words) < min_tokens then 'too_short'
            when len(words) > max_tokens then 'too_long'
        end as unfit
    from texts
    cross join forms
    cross join settings
    where (list_has_any(words, first_form) or list_has_any(words, second_form))
        and (forms.series = 'gender' or not is_control)
),

first_copies as (
    select
        *,
        coalesce(unfit, case when row_number() over (
            partition by series, wording, unfit order by posted_at, content_hash, tie_break, sentence
        ) > 1 then 'repeated_text' end) as excluded
    from labelled
),

gender_size as (
    select count(*) as texts from first_copies where series = 'gender' and excluded is null and not is_control
),

-- The placebo is cut to the same size, so that its model is as well trained.
subsampled as (
    select
        first_copies.*,
        coalesce(excluded, case when series = 'placebo' and row_number() over (
            partition by series, excluded order by {{ draw('placebo') }}, sentence
        ) > gender_size.texts then 'not_drawn' end) as drop_reason
    from first_copies
    cross join gender_size
    cross join settings
),

split as (
    select subsampled.*, case when is_control then 'none' else {{ paper_split() }} end as paper_split
    from subsampled
    cross join {{ ref('norms_window') }}
)

select
    series, part, place, sentence, author_key, content_hash, posted_at, day, hashtags,
    stratum, is_control, tokens, wording, label, draw, paper_split, drop_reason
from split
