"""Sheets from reference games: trials, no speaker, and many dialogues under one name."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import whichone

SAMPLE = Path(__file__).parents[2] / "samples" / "corpus-v3.jsonl"
HEADER = "gameid,trialNum,repetitionNum,intendedName,contents"


def trials(games=3):
    return [
        f"g{game},{2 * repetition + place + 1},{repetition + 1},{thing},{thing} said {repetition}"
        for game in range(games)
        for repetition in range(3)
        for place, thing in enumerate("AB")
    ]


def mentions(path, **options):
    return [
        (utterance.speaker, mention.repetition, mention.reply, mention.words)
        for dialogue in sorted(whichone.read_corpus(path, **options).dialogues, key=lambda dialogue: dialogue.id)
        for utterance in dialogue.utterances
        for mention in utterance.mentions
    ]


def test_a_sheet_without_speakers_loads_and_check_prints_the_mapping(run, write):
    folder = write("games/all.csv", "\n".join([HEADER, *trials()])).parent
    status, out, _ = run("corpus", "check", folder)
    assert status == 0 and "3 dialogues" in out and "No column says who speaks" in out and "Warning" not in out
    assert ["referent", "intendedName"] in [line.split() for line in out.splitlines()]
    assert json.loads(run("corpus", "check", folder, "--json")[1])["columns"]["dialogue"] == "gameid"


def test_a_trials_messages_are_one_mention_for_each_speaker(write):
    sheet = "round,sender,target,message\n1,D,A,a man\n1,M,A,kneeling?\n1,D,A,yes\n2,M,A,ready\n2,D,A,the man\n"
    found = mentions(write("g.csv", sheet + "3,D,A,man\n4,D,A,man\n5,D,A,man"))
    assert found[:4] == [
        ("d", 1, False, "a man yes"),
        ("m", 1, True, "kneeling?"),
        ("m", 2, True, "ready"),
        ("d", 2, False, "the man"),
    ]


def test_partners_who_take_turns_each_describe(write):
    sheet = "round,sender,target,message\n1,P,A,a man\n1,Q,A,ok\n2,Q,A,the man\n2,P,A,ok"
    assert [words for _, _, reply, words in mentions(write("g.csv", sheet)) if not reply] == ["a man", "the man"]


def test_repetitions_from_zero_are_counted_from_one(write):
    sheet = write("g.csv", "rep,target,message\n0,A,a man\n2.0,A,man")
    assert [repetition for _, repetition, _, _ in mentions(sheet)] == [1, 3]


def test_a_repetition_that_is_no_number_is_refused_unless_the_column_is_set_aside(write):
    sheet = write("g.csv", "rep,target,message\nfirst,A,a man")
    with pytest.raises(whichone.InputError, match=r"g\.csv, row 2: the repetition must be a whole number"):
        whichone.read_corpus(sheet)
    assert len(mentions(sheet, columns={"repetition": "none"})) == 1


@settings(max_examples=20)
@given(seed=st.integers(0, 1000))
def test_the_order_of_the_rows_does_not_matter(tmp_path_factory, seed):
    folder = tmp_path_factory.mktemp("sheets")
    (folder / "plain.csv").write_text("\n".join([HEADER, *trials()]))
    (folder / "sorted.csv").write_text("\n".join([HEADER, *random.Random(seed).sample(trials(), 18)]))
    assert mentions(folder / "sorted.csv") == mentions(folder / "plain.csv")


@pytest.mark.parametrize(
    ("lines", "sign"),
    [
        ([HEADER, *(f"all{row[2:]}" for row in trials(2))], "starts again once"),
        (["speaker,mention,referent", *(f"{who},the cup,c" for who in "ABABCDCD")], "2 groups that never meet"),
        (["team,mention,referent", *(f"{t},it,{x}" for t in "xyz" for x in "ababab")], "Try --columns dialogue=team"),
        (["mention,referent", *["the cup,a", "the mug,b"] * 70], "its typical referent has 70 rows"),
    ],
)
def test_one_dialogue_that_holds_many_gets_a_warning(write, lines, sign):
    (warning,) = whichone.read_corpus(write("g.csv", "\n".join(lines))).warnings
    assert "seems to hold many" in warning and sign in warning


def test_an_unknown_column_that_changes_where_the_numbers_start_again_tells_the_dialogues_apart(write):
    sheet = write("g.csv", "\n".join([HEADER.replace("gameid", "team"), *trials()]))
    corpus = whichone.read_corpus(sheet)
    assert (len(corpus.dialogues), corpus.columns["dialogue"], corpus.warnings) == (3, "team", [])
    (warning,) = whichone.read_corpus(sheet, columns={"dialogue": "none"}).warnings
    assert "starts again 2 times. Try --columns dialogue=team" in warning


def test_one_cell_without_its_number_does_not_hide_that_the_numbers_start_again(write):
    rows = [f"{team},{number},{thing},it" for team in "xy" for number in (1, 2, 3) for thing in "ab"]
    rows[3] = "x,n/a,b,it"
    assert len(whichone.read_corpus(write("g.csv", "\n".join(["team,round,target,message", *rows]))).dialogues) == 2


def test_one_game_sorted_by_its_referent_gets_no_warning(write):
    rows = sorted(trials(1), key=lambda row: row.split(",")[3])
    assert not whichone.read_corpus(write("g.csv", "\n".join([HEADER.replace("gameid", "team"), *rows]))).warnings


def test_version_3_opens_and_is_written_back_the_same(tmp_path):
    assert [found[:3] for found in mentions(SAMPLE)] == [("ann", 1, False), ("bo", 1, True), ("ann", 2, False)]
    corpus = whichone.read_corpus(SAMPLE)
    assert corpus.dialogues[0].utterances[0].mentions[0].columns == {"round": "1", "condition": "friends"}
    whichone.write_corpus(corpus, tmp_path / "again.jsonl")
    assert whichone.read_corpus(tmp_path / "again.jsonl").dialogues == corpus.dialogues


def test_a_transcripts_own_column_that_flags_repetitions_is_only_kept(write):
    sheet = write("t.csv", "speaker,referent,mention,repetition\nA,c1,the red cup,no\nB,c1,the cup,yes")
    assert len(mentions(sheet)) == 2


def test_a_games_messages_that_are_mapped_as_mentions_get_a_warning(write):
    rows = [f"{n},{who},{thing},a bird" for n in (1, 2) for thing in "ABCDEF" for who in ("d", "m")]
    corpus = whichone.read_corpus(write("g.csv", "\n".join(["round,speaker,referent,mention", *rows])))
    assert any("text=" in note for note in corpus.notes)
