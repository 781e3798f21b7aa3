"""The numbers of a question's options mean the same until an answer rules something out."""

import pytest

from whichone import Conversation, Entity, Scene


def cans(*lefts):
    return Scene([Entity(f"c{left}", "can", (left, 0, left + 50 + at, 90)) for at, left in enumerate(lefts)])


FOUR, SEVEN = cans(200, 0, 300, 100), cans(200, 0, 300, 100, 600, 500, 400)


@pytest.mark.parametrize("answer", ["5", "the fifth one", "take number 5", "1 and 5"])
def test_a_number_that_was_not_offered_is_refused_and_the_question_stays(answer):
    talk = Conversation(FOUR)
    talk.hear("hand me the can")
    assert talk.hear(answer).reply == "There is no 5. The options are numbered 1 to 4."
    turn = talk.hear("3")
    assert turn.ready and turn.referents[0].id == "c200"


@pytest.mark.parametrize("scene", [FOUR, SEVEN])
def test_an_answer_that_chooses_nothing_keeps_the_numbers_also_in_a_saved_file(scene, tmp_path):
    talk = Conversation(scene)
    options = talk.hear("hand me the can").options
    for answer in ("that one", "the can", "yes"):
        assert talk.hear(answer).options == options
    talk.save(file := tmp_path / "talk.jsonl")
    assert {one.id for one in Conversation.resume(file).hear("3").referents} == set(options[2])


def test_the_question_after_a_click_places_each_thing_among_all_of_its_kind():
    turn = Conversation(cans(0, 20, 200, 300)).hear("that can", at=(35, 45))
    assert turn.reply == "Which one: the can on the left or the second one from the left?"
