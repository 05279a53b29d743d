import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gnorms


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Hanö honör Johan", ["hanö", "honör", "johan"]),
        ("bra.hon sa:Då", ["bra", ".", "hon", "sa", ":", "då"]),
        ("100 2000 3.14 1,000", ["100", "2000", "3.14", "1,000"]),
        ("HAN he’s 'she'", ["han", "he's", "'", "she", "'"]),
        (unicodedata.normalize("NFD", "två"), ["två"]),
        ("a &amp; b &amp;amp; &lt;3 she&#39;s", ["a", "&", "b", "&", "<3", "she's"]),
        ("🤷🏽‍♀️❤️🇸🇪👍🏿", ["🤷🏽‍♀️", "❤️", "🇸🇪", "👍🏿"]),
        ("@Åsa_1 a.b@c.se @x.bsky.social @y@mastodon.nu", ["<user>"] * 4),
        (
            "ask u/some_one, /u/Other or you/them",
            ["ask", "<user>", ",", "<user>", "or", "you", "/", "them"],
        ),
        ("see https://t.co/he#she #MeToo #1", ["see", "<url>", "<hashtag>", "#", "1"]),
        ("awww.she ex-wife _he_", ["awww", ".", "she", "ex", "-", "wife", "_", "he", "_"]),
        ("a\u00a0b\u200b\nc", ["a", "b", "c"]),
        ("", []),
        (None, []),
    ],
)
def test_tokens(text, tokens):
    assert gnorms.tokenize([text]) == [tokens]


def test_long_runs_are_one_token():
    assert gnorms.tokenize(["1" * 50_000, "." * 50_000]) == [["1" * 50_000], ["." * 50_000]]


def test_order_is_kept_across_threads():
    numbers = [str(number) for number in range(300_000)]
    assert gnorms.tokenize(numbers) == [[number] for number in numbers]


def test_one_string_is_refused():
    with pytest.raises(gnorms.InputError, match="list of texts"):
        gnorms.tokenize("she said")


@given(st.lists(st.text(), max_size=20))
def test_tokens_never_hold_a_space(texts):
    for tokens in gnorms.tokenize(texts):
        assert all(token and " " not in token for token in tokens)
