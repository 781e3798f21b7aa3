import math

import pytest
from scenery import scene, thing

import whichone
from whichone.core.dialogue import Dialogue, Mention, Utterance
from whichone.speaker.model_json import shipped_speaker
from whichone.speaker.shortening import fit_shortening


def game(*turns):
    said = [turn.split(": ") for turn in turns]
    mentions = [(who, Mention(("a",), words, frozenset(), pronoun=words == "it")) for who, words in said]
    return Dialogue("d", [Utterance(n, who, "", (mention,)) for n, (who, mention) in enumerate(mentions, 1)])


def test_a_word_costs_the_log_odds_that_its_speaker_drops_it():
    games = [game("A: the big red cups", "B: that mug", "A: it", "A: red cup", "A: cup")] * 500
    assert fit_shortening(games).costs == pytest.approx((0, math.log(3)), abs=0.01)


def test_people_who_never_shorten_make_words_worth_keeping():
    assert -math.inf < fit_shortening([game("A: the red cup", "A: the red cup")]).cost(5) < 0


@pytest.mark.parametrize(("cost", "later"), [(9, "the cup"), (-9, "the red cup")])
def test_the_stored_cost_decides_whether_a_conversation_shortens(write, cost, later):
    folder = write("speaker.json", {"version": 2, "shortening": [cost], "later": {}}).parent
    things = scene(thing("a", "cup", 0, 0, colour="red"), thing("b", "book", 100, 0, colour="blue"))
    talk = whichone.Conversation(things, agent=whichone.Agent(speaker=folder))
    talk.hear("the red cup")
    assert [talk.describe("a").phrase for _ in range(2)] == ["the red cup", later]


def test_the_shipped_costs_are_those_of_the_tangram_games(data):
    fitted = fit_shortening(whichone.read_corpus(data / "dialogues" / "tangrams").dialogues)
    assert shipped_speaker().shortening.costs == pytest.approx(fitted.costs, abs=0.02)
