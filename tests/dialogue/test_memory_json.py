import random

import pytest

from whichone import Conversation, Entity, Scene
from whichone.agent.conversation import state_of
from whichone.dialogue import memory_json
from whichone.language import ENGLISH

NAMES = ["".join(random.Random(seed).choices("bdgkmpvz", k=9)) for seed in range(10)]


def in_a_row(*labels):
    return Scene([Entity(f"t{n}", label, (10 * n, 0, 10 * n + 9, 9)) for n, label in enumerate(labels)])


def test_nothing_is_read_again_on_resuming(tmp_path, monkeypatch):
    talk = Conversation(in_a_row(*["cup"] * len(NAMES)))
    for number, name in enumerate(NAMES):
        talk.choose(f"t{number}")
        talk.hear({"statements": [{"about": {"type": "it"}, "name": name}]})
    talk.hear("never drop a cup")
    talk.save(tmp_path / "talk.jsonl")
    with monkeypatch.context() as patched:
        patched.setattr(ENGLISH.read, "graphs", pytest.fail)
        resumed = Conversation.resume(tmp_path / "talk.jsonl")
    assert state_of(resumed).memory == state_of(talk).memory
    assert [thing.id for thing in resumed.hear({"things": [{"type": NAMES[7]}]}).referents] == ["t7"]


@pytest.mark.parametrize(
    "line", ["the left flux capacitor", "both flux capacitors", "the zorb next to the red rover", "a flux capacitor"]
)
def test_phrases_with_the_scenes_own_nouns_mean_the_same_once_resumed(line, tmp_path):
    talk = Conversation(in_a_row("flux capacitor", "flux capacitor", "zorb", "red rover"))
    talk.hear(line)
    talk.hear("the flux capacitor")
    talk.save(tmp_path / "talk.jsonl")
    before, after = state_of(talk).memory, state_of(Conversation.resume(tmp_path / "talk.jsonl")).memory
    assert memory_json.memory_to_dict(after) == memory_json.memory_to_dict(before)
    assert [after.called(one)[0].type for one in after.pacts] == [before.called(one)[0].type for one in before.pacts]
