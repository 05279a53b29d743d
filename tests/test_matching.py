import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gnorms

# Eighths are exact in binary, and so tie often.
SCORES = st.one_of(
    st.integers(-16, 16).map(lambda n: n / 8), st.integers(-(2**30), 2**30).map(lambda n: n / 2**28)
)
ROWS = st.lists(st.tuples(SCORES, st.booleans(), st.sampled_from("ab")), max_size=60)
CALIPERS = st.sampled_from([0, 0.125, 0.5, 2, np.inf])


def brute_force(rows, caliper):
    candidates = sorted(
        (abs(a[0] - b[0]), min(a[0], b[0]), i, j)
        for i, a in enumerate(rows)
        for j, b in enumerate(rows)
        if a[1] and not b[1] and a[2] == b[2] and abs(a[0] - b[0]) <= caliper
    )
    taken, pairs = set(), []
    for *_, i, j in candidates:
        if not {i, j} & taken:
            taken |= {i, j}
            pairs.append((rows[i], rows[j]))
    return sorted(pairs)


@settings(max_examples=400)
@given(ROWS, CALIPERS, st.randoms())
def test_the_same_pairs_as_brute_force_in_any_order(rows, caliper, random):
    expected = brute_force(rows, caliper)
    for order in (rows, random.sample(rows, len(rows))):
        score, treated, strata = ([row[n] for row in order] for n in range(3))
        pairs = gnorms.match(score, treated, caliper, strata)
        assert pairs.shape == (len(expected), 2)
        assert len(set(pairs.ravel())) == pairs.size
        assert sorted((order[i], order[j]) for i, j in pairs) == expected


def test_groups_that_lie_apart_are_matched_from_the_middle_outwards():
    count = 100_000
    pairs = gnorms.match(np.arange(2 * count), np.arange(2 * count) < count, np.inf)
    assert (pairs.sum(1) == 2 * count - 1).all()
    assert len(pairs) == count


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([0, np.nan], [1, 0], 1), "missing"),
        (([0, 1], [1, 0], 1, ["a", None]), "missing"),
        (([0, 1], [1, 2], 1), "true or false"),
        (([0, 1], ["W", "M"], 1), "true or false"),
        (([0, 1], [1], 1), "one length"),
        (([0, 1], [1, 0], -1), "caliper"),
    ],
)
def test_wrong_arguments(arguments, message):
    with pytest.raises(gnorms.InputError, match=message):
        gnorms.match(*arguments)
