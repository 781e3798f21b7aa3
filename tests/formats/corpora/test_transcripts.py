import json
from pathlib import Path

import openpyxl
import pympi
import pytest
from hypothesis import given
from hypothesis import strategies as st
from praatio import textgrid

import whichone
from whichone.core.dialogue import pattern_name
from whichone.formats.corpora.markup import read_marked
from whichone.language.content import ContentParser

SAMPLE = Path(__file__).parents[2] / "samples" / "corpus-v1.jsonl"
TABLE = """dialogue,speaker,text,mention,referent
d1,Ann,take the red cup,the red cup,c1
d1,Bo,okay,,
d1,Bo,the one on the left?,the one on the left,c1
d1,Ann,yes that,that,c1
"""
HEARD = [("ann", "c1", "colour+type"), ("bo", "c1", "relation"), ("ann", "c1", "")]
TIERS = {
    "Ann": [(0, 2, "take the red cup"), (6, 8, "yes that")],
    "Ann-mention": [(1, 2, "the red cup"), (7, 8, "that")],
    "Ann-referent": [(1, 2, "c1"), (7, 8, "c1")],
    "Bo": [(2, 3, "okay"), (3, 5, 'so <ref id="c1">the one on the left</ref>?')],
}


def mentions(path, **options):
    return [
        (utterance.speaker, "+".join(mention.referents), pattern_name(mention.pattern))
        for dialogue in whichone.read_corpus(path, **options).dialogues
        for utterance in dialogue.utterances
        for mention in utterance.mentions
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.csv", TABLE),
        ("tabs.tsv", TABLE.replace(",", "\t")),
        ("excel.csv", ("Étude 1;;\n\n" + TABLE.replace(",", ";").title()).replace("\n", "\r\n").encode("cp1252")),
    ],
)
def test_a_table_reads_as_people_save_it(write, name, content):
    assert mentions(write(name, content)) == HEARD


def test_a_workbook_reads_with_the_users_own_column_names(tmp_path):
    book = openpyxl.Workbook()
    for line in TABLE.replace("speaker", "Wer").replace("referent", "Ziel ID").splitlines():
        book.active.append(line.split(","))
    book.save(tmp_path / "talk.xlsx")
    assert mentions(tmp_path / "talk.xlsx", columns={"speaker": "wer", "referent": "Ziel ID"}) == HEARD


def test_elan(tmp_path):
    document = pympi.Eaf()
    for name, spans in TIERS.items():
        document.add_tier(name)
        for start, end, text in spans:
            document.add_annotation(name, 1000 * start, 1000 * end, text)
    document.to_file(str(tmp_path / "talk.eaf"))
    assert mentions(tmp_path / "talk.eaf") == HEARD


@pytest.mark.parametrize("layout", ["long_textgrid", "short_textgrid"])
def test_textgrid(tmp_path, layout):
    grid = textgrid.Textgrid()
    for name, spans in TIERS.items():
        grid.addTier(textgrid.IntervalTier(name, spans, 0, 8))
    grid.save(str(tmp_path / "talk.TextGrid"), layout, includeBlankSpaces=True)
    assert mentions(tmp_path / "talk.TextGrid") == HEARD


def test_the_users_own_labels_win(write):
    table = write("talk.csv", "speaker,mention,referent,pattern\nA,the red cup,c1,Other + Color\nB,the red cup,c1,\n")
    assert [pattern for *_, pattern in mentions(table)] == ["colour+other", "colour+type"]


def test_an_entity_table_gives_the_view_and_its_words(write):
    things = write("things.csv", "ID;Type;Color;Size;x;y\nc1;cup;red;0,5;1;2\nc2;cup;blue;2;3;4\n")
    view = whichone.read_corpus(write("talk.csv", TABLE), entities=things).dialogues[0].utterances[0].view
    assert (view.by_id["c1"].label, view.by_id["c1"].attributes) == ("cup", {"colour": "red", "size": 0.5})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TABLE.replace("referent", "thing"), r'no column "referent" \(found: dialogue, speaker'),
        (TABLE.replace("d1,Bo,the", "d1,,the"), r'row 4: "speaker" is empty'),
        (TABLE.replace("that,c1", "that,c9"), r'row 5: the referent "c9" is not in .*found: c1'),
        ("speaker,referent,pattern\nA,c1,shape\n", "row 2: .*must be one of type, colour, other, relation"),
        ('speaker,text\nA,"the <ref id=c1>cup"\n', "row 2: a <ref> tag lacks its partner"),
    ],
)
def test_an_error_names_the_file_the_row_and_the_choices(write, content, message):
    with pytest.raises(whichone.InputError, match=rf"talk\.csv.*{message}"):
        whichone.read_corpus(write("talk.csv", content), entities=write("things.csv", "id,type\nc1,cup\n"))


def test_version_1_opens_whole():
    (talk,) = whichone.read_corpus(SAMPLE).dialogues
    assert (talk.dyad, talk.number, talk.ink, talk.people) == ("pair 1", 2, "orderly", {"G": "p1", "F": "p2"})
    assert [(u.number, u.role, len(u.view.entities)) for u in talk.utterances] == [(1, "giver", 2), (4, "follower", 1)]
    assert mentions(SAMPLE) == [("G", "f1", "colour+type"), ("F", "f1", "other"), ("F", "f1", "")]


def test_the_commands_convert_and_check(run, write, tmp_path):
    table = write("talk.csv", TABLE.replace("referent", "Thing"))
    assert run("corpus", "convert", table, "--columns", "referent=Thing", "--out", tmp_path / "talk.jsonl")[0] == 0
    status, out, _ = run("corpus", "check", tmp_path / "talk.jsonl", "--json")
    assert (status, json.loads(out)["patterns"]) == (0, {"relation": 1})


@pytest.mark.parametrize(
    ("language", "words", "expected"),
    [
        ("en", "that thing", ""),
        ("en", "the second one", "relation"),
        ("en", "the big dot next to the red one", "other+relation+type"),
        ("en", "the chair facing left", "other+type"),
        ("de", "das hellblaue Teil links", "colour+relation"),
        ("de", "dem roten Kreuz", "colour+type"),
    ],
)
def test_patterns_come_from_the_words(language, words, expected):
    assert pattern_name(ContentParser(language).mention(words, []).pattern) == expected


@given(st.lists(st.sampled_from(["<ref id='a'>", "</ref>", "<ref", ">", " the ", "red ", "of ", "facing ", "ß,"])))
def test_any_markup_and_any_words_parse(pieces):
    marked = read_marked("".join(pieces))
    assert len(marked.references) <= sum(piece.startswith("<ref") for piece in pieces)
    for words, ids in marked.references:
        mention = ContentParser().mention(words, ids)
        assert not (mention.pronoun and mention.pattern)


def test_a_name_is_the_same_however_its_accent_is_composed(write):
    table, things = write("t.csv", TABLE.replace("c1", "Caf\u00e9")), write("e.csv", "id,type\ncafe\u0301,cup")
    assert {referent for _, referent, _ in mentions(table, entities=things)} == {"caf\u00e9"}


def test_a_footer_in_the_entity_table_is_no_entity_and_further_columns_are_named(write):
    table = write("t.csv", TABLE)
    with pytest.raises(whichone.InputError, match=r'e\.csv, row 3: "type" is empty'):
        whichone.read_corpus(table, entities=write("e.csv", "id,type\nc1,cup\nTotal,"))
    assert "remarks" in whichone.read_corpus(table, entities=write("e.csv", "id,type,remarks\nc1,cup,ok")).notes[0]


def test_several_referents_may_be_a_list_as_pandas_writes_it(write):
    (talk,) = whichone.read_corpus(write("t.csv", "text,referent\nboth,\"['c1', 'c2']\"")).dialogues
    assert list(talk.utterances[0].mentions[0].referents) == ["c1", "c2"]
