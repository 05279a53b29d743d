"""Names are found by the corpus's own capitals."""

from dataclasses import replace

import pyarrow as pa
import pytest

from gnorms import sql
from gnorms.text.accepted import with_accepted
from gnorms.text.known_words import known_words
from gnorms.text.lexicon import Lexicon
from gnorms.text.masks import build_masks
from gnorms.text.pack import BUILT_IN, Pack
from gnorms.text.substitutions import Substitutions

PACK = Pack.read(BUILT_IN / "en")
MASKS = build_masks(PACK)
CORPUS = [
    "they said that Zorblat and O'Quarke would never agree about this",
    "people asked whether Zorblat's plan , or Rice , could work , but I'm sure",
    "some people prefer rice with their dinner , said De Quux",
    "Dinner with them means rice , rice and more rice , de luxe",
    "realZorb posted another long message about dinner",
    "Quibble arrived early with everyone else",
    "Storm Damages Harbour While Residents Sleep",
    "zorblat zorblat zorblat , types someone who uses no capitals",
]


def kinds(capitals_mark_names=True, spared=()):
    tables = {
        "texts": pa.table({"written": CORPUS}),
        "known": known_words(PACK, MASKS, spared),
        "settings": pa.table({"capitals_mark_names": [capitals_mark_names]}),
    }
    return sql.on_tables("word_kinds", **tables)


def masked(text, found):
    lexicon = replace(Lexicon.of_robust(PACK, MASKS), word_kinds=found)
    return lexicon.apply([text])["masked"][0].as_py()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("zorblat and o'quarke met her", "<name> and <name> met <pronoun>"),
        ("She likes Zorblat's plan", "___ likes <name> 's plan"),
        ("he asked Anna J. Zorblat-O'Quarke twice", "___ asked <name> twice"),
        ("she cooked rice with Rice today", "___ cooked rice with <name> today"),
        ("Rice was what she cooked", "rice was what ___ cooked"),
        ("De Quux praised him today", "<name> praised <pronoun> today"),
        ("Anna Rice Damages Her Harbour", "<name> damages <pronoun> harbour"),
        ("realzorb and quibble know I'm his", "<name> and <name> know i'm <pronoun>"),
        ("a guy, two ladies and her mum", "a <person> , two <person> and <pronoun> <mum/dad>"),
    ],
)
def test_what_is_masked(text, expected):
    assert masked(text, kinds()) == expected


def test_a_pack_can_say_that_capitals_are_no_guide():
    assert masked("she met Zorblat and Anna", kinds(False)) == "___ met zorblat and <name>"


@pytest.mark.parametrize(
    "reply",
    [
        "Mrs. Zorblat is great",
        "Mr quux is great",
        "guy is great",
        "Zorblat is great",
        "queen is great",
    ],
)
def test_the_bias_verdict_reads_no_trace_of_a_word_for_a_person(reply):
    found = kinds(spared=PACK.grammar.titles)
    substitutions = replace(Substitutions.of(PACK, MASKS), word_kinds=found)
    assert substitutions.apply([reply])["neutral"].to_pylist() == ["is great"]


def test_a_lopsided_pair_can_be_accepted_as_a_mask(tmp_path):
    (tmp_path / "masks.txt").write_text("<queen/king> zorb mum\n")
    masks = with_accepted(MASKS, tmp_path / "masks.txt")
    assert [masks[word] for word in ("king", "queen's", "zorb", "mum")] == [
        "<masked>",
        "<masked> 's",
        "<masked>",
        "<mum/dad>",
    ]
