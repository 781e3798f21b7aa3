import copy
import json
import random

import pytest
from scenery import DESK, ROOM, row, scene, thing

import whichone
from whichone.agent import turns
from whichone.dialogue.explanations import MOST_IDS
from whichone.language.english.word_roles import PART_OF_TAG
from whichone.language.reader.tags import TAGS

CUPS = row("red:cup", "blue:cup", "white:cup", "laptop")


def explained(source, *lines, agent=None, **gesture):
    talk = whichone.Conversation(source, agent=agent)
    for line in lines[:-1]:
        talk.hear(line)
    return talk.hear(lines[-1], **gesture).explanation


def parts(explanation):
    return [f"{word.text}: {word.part}" for word in explanation.words if word.part != "ignored"]


def findings(explanation, number=0):
    return [(one.words or one.cause, one.effect, *sorted(one.ids)) for one in explanation.things[number].findings]


def test_every_tag_has_a_part_in_plain_words():
    assert PART_OF_TAG.keys() == set(TAGS)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("take the cup next to the laptop", ["take: act", "cup: thing", "next: place", "laptop: landmark"]),
        ("the red, no, the blue cup", ["red: taken back", "blue: colour", "cup: thing"]),
        ("don't touch the biggest cup", ["don't: ban", "touch: act", "biggest: size", "cup: thing"]),
        ("zxq blorp", ["zxq: not followed", "blorp: not followed"]),
    ],
)
def test_each_word_is_marked_with_its_part(line, expected):
    assert parts(explained(CUPS, line)) == expected


def test_an_order_with_no_verb_is_marked_as_the_order_that_it_was_taken_for():
    as_an_order = explained(DESK, "red cup on the laptop", agent=whichone.Agent(actions=["put"]))
    assert parts(as_an_order) == ["red: colour", "cup: thing", "on: goal", "laptop: landmark"]
    assert "on: place" in parts(explained(DESK, "red cup on the laptop"))


def test_a_meaning_from_outside_shows_its_parts_and_what_they_did():
    cup = {"type": "cup", "colours": [{"names": ["red"]}]}
    put = {"kind": "put", "verb": "put", "themes": [cup], "goal": [{"name": "on", "landmarks": [{"type": "laptop"}]}]}
    explanation = explained(CUPS, {"acts": [put]})
    assert parts(explanation) == ["put: act", "red: colour", "cup: thing", "on: goal", "laptop: landmark"]
    assert [(one.role, one.phrase) for one in explanation.things] == [
        ("thing", "the red cup"),
        ("landmark", "the laptop"),
    ]
    assert explanation.things[0].findings[1].text == "“red” ruled out the blue cup and the white cup."


def test_each_part_is_given_only_what_it_was_the_first_to_rule_out():
    things = row("red:cup", "blue:cup", "laptop", "blue:cup", "red:cup")
    explanation = explained(things, "the red cup to the left of the laptop")
    assert [one[1:] for one in findings(explanation)] == [
        ("matched", "a", "b", "d", "e"),
        ("ruled out", "b", "d"),
        ("ruled out", "e"),
        ("left", "a"),
    ]
    assert findings(explanation, 1) == [("laptop", "matched", "c"), ("all", "left", "c")]


@pytest.mark.parametrize(
    ("lines", "finding"),
    [
        (["the wooden laptop"], ("wooden", "unchecked")),
        (["the fork"], ("fork", "matched")),
        (["the five cups"], ("count", "left", "a", "b", "c")),
        (["a cup"], ("any", "may match", "b", "c")),
        (["the red cup", "it"], ("conversation", "left", "a")),
        (["the red cup", "another cup"], ("conversation", "ruled out", "a")),
        (["the cup", "blue"], ("question", "left", "a", "b", "c")),
        (["take the cup", "blue"], ("answer", "ruled out", "a", "c")),
        (["don't touch the red cup", "take a cup"], ("ban", "ruled out", "a")),
        (["don't touch the red cup", "take the red cup"], ("ban", "forbidden", "a")),
    ],
)
def test_whatever_decided_is_named(lines, finding):
    assert finding in findings(explained(CUPS, *lines))


def test_a_gesture_is_named():
    assert ("gesture", "ruled out", "a", "c") in findings(explained(CUPS, "that cup", at=(80, 20)))


def test_in_a_room_the_source_is_explained_too():
    explanation = explained(ROOM, "take the cup from the table")
    assert [one.role for one in explanation.things] == ["thing", "source"]


@pytest.mark.models
def test_in_a_photo_the_words_are_not_blamed_for_what_was_too_faint_to_look_at(data):
    explanation = explained(data / "scenes/coco-val/images/000000329323.jpg", "the man in a blue shirt")
    by_cause = {one.cause: one for one in reversed(explanation.things[0].findings)}
    assert by_cause["pixels"].words == "man in a blue shirt"
    assert by_cause["speck"].ids and set(by_cause["speck"].ids).isdisjoint(by_cause["pixels"].ids)


def test_thousands_of_things_are_counted_and_not_listed():
    crowd = [thing(f"c{at}", "cup", x=50 * (at % 60), y=50 * (at // 60), colour="blue") for at in range(3000)]
    explanation = explained(scene(*crowd, thing("r", "cup", y=-60, colour="red")), "the red cup")
    ruled_out = explanation.things[0].findings[1]
    assert (ruled_out.count, len(ruled_out.ids)) == (3000, MOST_IDS) and ruled_out.text.endswith("3,000 cups.")
    assert len(json.dumps(explanation.to_dict())) < 3000


def test_nothing_is_explained_until_it_is_wanted_and_later_turns_do_not_change_it(monkeypatch):
    talk = whichone.Conversation(CUPS)
    with monkeypatch.context() as patched:
        patched.setattr(turns, "explanation_of", pytest.fail)
        turn = talk.hear("the red cup")
        talk.look(row("laptop"))
    assert copy.copy(turn).explanation == turn.explanation == explained(CUPS, "the red cup")


@pytest.mark.parametrize("seed", range(40))
def test_every_thing_of_the_kind_is_accounted_for_and_none_that_is_ruled_out_is_meant(seed):
    pick = random.Random(seed).choice
    things = row(*(f"{pick(['red', 'blue'])}:{pick(['cup', 'cup', 'book'])}" for _ in range(6)), "laptop")
    cup = {"type": "cup", "colours": pick([[], [{"names": ["red"]}]]), "ranks": pick([[], [{"key": "left"}]])}
    cup["relations"] = pick([[], [{"name": pick(["near", "left", "right"]), "landmarks": [{"type": "laptop"}]}]])
    cup["determiner"] = pick(
        [{"least": 1, "most": most, "take": take} for most, take in [(1, 1), (None, 1), (None, None)]]
    )
    turn = whichone.Conversation(things).hear({"things": [cup]})
    noun, *steps, left = turn.explanation.things[0].findings
    ruled_out = [one for step in steps if step.effect == "ruled out" for one in step.ids]
    assert set(left.ids) == {one.id for one in turn.referents}
    assert len({*ruled_out, *left.ids}) == len(ruled_out) + len(left.ids)
    assert {one for step in (*steps, left) for one in step.ids} == set(noun.ids)
