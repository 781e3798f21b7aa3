import csv
import subprocess
import sys
from pathlib import Path

import pytest

import whichone

EXAMPLES = Path(__file__).parents[3] / "examples"
NAMES = ["monk", "rabbit", "skater", "ghost", "candle", "seal"]


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def figure(study, measure, level="all", group=""):
    (row,) = (row for row in study.results if (row["measure"], row["level"], row["group"]) == (measure, level, group))
    return row


@pytest.fixture
def games(write):
    """Every pair starts alike. The follower then coins a name of their own, which both keep."""
    lines = ["dialogue,speaker,mention,referent,Condition"]
    for number, name in enumerate(NAMES):
        said = ["Giver,the " + "big " * (number + 1) + "square", f"Follower,a big {name}", f"Giver,the {name}"]
        lines += [f"G{number},{turn},T1,{'odd' if number % 2 else 'even'}" for turn in [*said, f"Follower,{name}"]]
    return write("games.csv", "\n".join(lines))


def test_the_table_has_a_row_for_each_mention_with_the_users_columns(run, games, tmp_path):
    status, out, _ = run("study", "conventions", games, "--out", tmp_path / "out")
    rows = rows_of(tmp_path / "out" / "mentions.csv")
    assert status == 0 and "mentions.csv" in out and len(rows) == 24
    assert list(rows[1].items())[:7] == [
        *{"dialogue": "G0", "speaker": "Follower", "referent": "T1", "repetition": "2"}.items(),
        *{"words": "a big monk", "length": "3", "Condition": "even"}.items(),
    ]


def test_length_falls_with_an_interval_over_pairs(games, tmp_path):
    study = whichone.study_conventions(games, tmp_path)
    first = figure(study, "length", 1)
    assert [figure(study, "length", level)["mean"] for level in (1, 2, 3, 4)] == [5.5, 3, 2, 1]
    assert (first["low"], first["high"], first["pairs"]) == pytest.approx((3.54, 7.46, 6), abs=0.01)
    assert (figure(study, "dropped", "determiner")["mean"], figure(study, "words_saved")["mean"]) == (1, 4.5)


def test_partners_overlap_more_than_shuffled_pairs_and_pairs_diverge(games, tmp_path):
    study = whichone.study_conventions(games, tmp_path)
    assert [figure(study, name, 4)["mean"] for name in ("overlap_partner", "overlap_partner_shuffled")] == [1, 0]
    assert [figure(study, name, 4)["mean"] for name in ("overlap_own", "overlap_own_shuffled")] == [0.5, 0]
    assert [figure(study, "overlap_others", level)["mean"] for level in (1, 4)] == [1, 0]


def test_pairs_who_all_say_the_same_are_no_closer_than_shuffled_ones(write, tmp_path):
    lines = [f"g{number},{who},the red cup,c" for number in range(6) for who in "ABAB"]
    sheet = write("g.csv", "\n".join(["dialogue,speaker,mention,referent", *lines]))
    study = whichone.study_conventions(sheet, tmp_path)
    assert [figure(study, f"overlap_{whose}_lead")["mean"] for whose in ("own", "partner")] == [0, 0]


def test_it_finds_who_coined_the_name_and_when_it_settled(games, tmp_path):
    study = whichone.study_conventions(games, tmp_path)
    name = rows_of(tmp_path / "names.csv")[0]
    assert [name[key] for key in ("opened_by", "coined_by", "coined_at", "settled_at")] == [
        *("Giver", "Follower"),
        *"23",
    ]
    assert [figure(study, measure)["mean"] for measure in ("coined_by_opener", "settled_at")] == [0, 3]


def test_any_column_splits_it_whatever_its_letter_case(games, tmp_path):
    study = whichone.study_conventions(games, tmp_path, by="condition")
    assert [figure(study, "length", 1, group)["mean"] for group in ("even", "odd")] == [5, 6]
    assert figure(study, "length", 1, "odd")["low"] is None  # three pairs
    assert figure(
        whichone.study_conventions(games, tmp_path, by=["Condition", "speaker"]), "length", 2, "odd, Follower"
    )


def test_an_unknown_column_gets_the_choices_and_nothing_is_written(run, games, tmp_path):
    status, _, error = run("study", "conventions", games, "--out", tmp_path / "out", "--by", "age")
    assert status == 2 and 'no column "age"' in error and "Condition" in error and not (tmp_path / "out").exists()


def test_the_corpus_is_never_written_over(games, tmp_path):
    corpus = games.rename(tmp_path / "mentions.csv")
    with pytest.raises(whichone.InputError, match="overwrite the corpus"):
        whichone.study_conventions(corpus, tmp_path)
    with pytest.raises(whichone.InputError, match="part of the corpus"):
        whichone.study_conventions(tmp_path, tmp_path)


def test_text_stays_text_and_numbers_stay_numbers(write, tmp_path):
    sheet = "referent,mention,length,score,note\nA,=1+1,long,-0.50,<script>x</script>\nA,@cup,short,007,-1+2"
    whichone.study_conventions(write("g.csv", sheet), tmp_path, by="note")
    first, second = rows_of(tmp_path / "mentions.csv")
    assert [first[key] for key in ("words", "length", "your_length", "score")] == ["'=1+1", "1", "long", "-0.50"]
    assert [second[key] for key in ("words", "score", "note")] == ["'@cup", "007", "'-1+2"]
    assert "<script" not in (tmp_path / "report.html").read_text()


def test_it_says_what_a_corpus_cannot_show(write, tmp_path):
    study = whichone.study_conventions(write("g.csv", "referent,mention\nA,the cup\nB,the mug"), tmp_path)
    assert "Nothing is described twice" in study.summary and "An interval needs 5 pairs" in study.summary
    assert (tmp_path / "report.html").read_text().count("this corpus cannot show it") == 5


def test_a_folder_of_saved_conversations_is_a_corpus(tmp_path):
    (tmp_path / "talks").mkdir()
    for number in range(2):
        talk = whichone.Conversation(EXAMPLES / "table.json")
        talk.hear("the red cup")
        talk.describe("c1")
        talk.save(tmp_path / "talks" / f"{number}.jsonl")
    study = whichone.study_conventions(tmp_path / "talks", tmp_path / "out")
    assert (figure(study, "overlap_partner")["mean"], figure(study, "overlap_partner")["pairs"]) == (1, 2)


def test_it_needs_no_extra(tmp_path):
    script = "import sys, whichone; whichone.study_conventions(*sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, EXAMPLES / "games.csv", tmp_path]
    imported = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert "pygal" in imported and not imported & {"sklearn", "numba", "torch", "pandas"}


def test_the_tangram_games_fall_from_15_words_to_3(data, tmp_path):
    study = whichone.study_conventions(data / "dialogues" / "tangrams", tmp_path)
    lengths = [round(row["mean"], 1) for row in study.results if row["measure"] == "length"]
    assert lengths == [15.4, 9.5, 6.1, 4.5, 3.9, 3.4]
    assert figure(study, "overlap_own_lead")["low"] > 0 > figure(study, "overlap_others_change")["high"]


@pytest.mark.parametrize(
    ("first", "second"),
    [("Friends", "friends"), ("old friends", "Old  friends"), ("caf\u00e9", "cafe\u0301"), ("2", "2.0")],
)
def test_a_group_is_one_however_it_is_written(write, tmp_path, first, second):
    write("one.csv", f"referent,mention,Group\nA,the cup,{first}\nB,the mug,others")
    write("two.csv", f"referent,mention,group\nA,the red cup,{second}")
    study = whichone.study_conventions(tmp_path, tmp_path / "out", by="group")
    assert {row["group"] for row in study.results} == {first, "others"}
    assert [row["Group"] for row in rows_of(tmp_path / "out" / "mentions.csv")][:2] == [first, "others"]


def test_a_role_is_one_however_it_is_written_in_our_own_format(write):
    said = [{"speaker": "a", "role": role} for role in ("Giver", "giver ", "Follower")]
    (dialogue,) = whichone.read_corpus(write("c.jsonl", {"id": "d", "utterances": said})).dialogues
    assert [utterance.role for utterance in dialogue.utterances] == ["Giver", "Giver", "Follower"]
