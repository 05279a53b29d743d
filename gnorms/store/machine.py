"""How much of the machine this process may use."""

import resource
from functools import cache

_DUCKDB_SHARE = 0.8  # of the memory that it finds, which is its default limit


@cache
def machine_limits() -> tuple[int, int]:
    """Bytes of memory, and cores. DuckDB knows the limits of a container and of a Slurm job."""
    import duckdb

    with duckdb.connect() as connection:
        [(default, cores)] = connection.execute(
            "select parse_formatted_bytes(current_setting('memory_limit')), "
            "current_setting('threads')"
        ).fetchall()
    # Other schedulers limit a job as `ulimit` does.
    limits = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    return min([int(default / _DUCKDB_SHARE), *(limit for limit in limits if limit > 0)]), cores
