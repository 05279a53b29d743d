{{ config(
    materialized='incremental',
    incremental_strategy='append',
    tags='clean',
    post_hook="delete from {{ this }} where part not in (select part from {{ source('study', 'raw_parts') }})"
) }}

{#- On a cluster, the workers have already run the same macro on the new parts. #}
{%- set by_workers = var('tokenised_by_workers', false) %}

with posts as (
    select * from {{ source('study', 'raw_tokenised' if by_workers else 'raw_posts') }}
    {% if is_incremental() %}
    where part in (
        select part from {{ source('study', 'raw_parts') }}
        except
        select distinct part from {{ this }}
    )
    {% endif %}
)

select * from {{ 'posts' if by_workers else '(' ~ clean_posts('posts') ~ ')' }}
