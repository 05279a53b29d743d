import shutil
from collections import Counter

import pytest

from gnorms import InputError, tokenize
from gnorms.text.lexicon import Lexicon
from gnorms.text.masks import FIRST_NAME, build_masks, pair_masks
from gnorms.text.names import read_register
from gnorms.text.pack import BUILT_IN, Pack


def masked(language, text, *registers):
    pack = Pack.read(BUILT_IN / language)
    lexicon = Lexicon.of_paper(pack, build_masks(pack, *registers))
    return lexicon.apply([text])["masked"][0].as_py()


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "She’s his, hers, herself", "___ 's <pronoun> , <pronoun> , <pronoun>"),
        ("en", "Mom's dad", "<mum/dad> 's <mum/dad>"),
        (
            "en",
            "Anna will hope for Clinton's rain",
            "<firstname> will hope for <familyname> 's rain",
        ),
        ("en", "🤷‍♀️ 🤷‍♂️ 👩 👨 ♀", "🤷 🤷 🧑 🧑 <gender>"),
        ("sv", "Hon såg Hans och hennes", "___ såg <pronoun> och <pronoun>"),
        ("sv", "Annas mormors dag", "<firstname> s <mormor/morfar> s dag"),
        ("sv", "Hanö honör", "hanö honör"),
    ],
)
def test_masks(language, text, expected):
    assert masked(language, text) == expected


@pytest.mark.parametrize("language", ["en", "sv"])
def test_coverage(language):
    pack = Pack.read(BUILT_IN / language)
    assert len(pair_masks(pack)) > 400
    assert Counter(build_masks(pack).values())[FIRST_NAME] > 2000


@pytest.mark.parametrize("language", ["en", "sv"])
def test_each_paired_word_is_one_token_on_one_line(language):
    words = [
        word for female, male in Pack.read(BUILT_IN / language).pairs for word in female + male
    ]
    assert tokenize(words) == [[word] for word in words]
    assert [word for word, uses in Counter(words).items() if uses > 1] == []


def test_a_register_adds_names_but_not_words(tmp_path):
    register = tmp_path / "names.csv"
    register.write_text("count;Name\n3;Xiomarra\n9;The\n4;She\n", encoding="utf-16")
    assert masked("en", "she met the Xiomarra", [register]) == "___ met the <firstname>"
    assert masked("en", "Xiomarra", [], [register]) == "<familyname>"


def test_a_register_without_names_is_refused(tmp_path):
    (tmp_path / "counts.csv").write_text("1,Anna\n2,Erik\n")
    with pytest.raises(InputError, match="heading `name`"):
        read_register(tmp_path / "counts.csv")


def test_national_registers(real_data):
    names = real_data / "names"
    english = masked("en", "you will see the tamir in a day", [names / "us_first_names.csv.gz"])
    assert english == "you will see the <firstname> in a day"
    swedish = [names / "swedish_first_names.csv.gz"], [names / "swedish_surnames.csv"]
    assert masked("sv", "du ska kalla Vendla Abrahamsson", *swedish) == (
        "du ska kalla <firstname> <familyname>"
    )


def test_a_broken_pair_names_its_line(tmp_path):
    folder = shutil.copytree(BUILT_IN / "en", tmp_path / "mine")
    (folder / "pairs.txt").write_text("mum / dad\n\nqueen king\n")
    with pytest.raises(InputError, match=r"pairs\.txt, line 3"):
        Pack.read(folder)
