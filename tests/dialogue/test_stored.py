import random

import pytest

from whichone import Conversation, Entity, Scene
from whichone.agent.conversation import state_of
from whichone.dialogue import phrases, stored

NAMES = ["".join(random.Random(seed).choices("bdgkmpvz", k=9)) for seed in range(40)]


def in_a_row(*labels):
    return Scene([Entity(f"t{n}", label, (10 * n, 0, 10 * n + 9, 9)) for n, label in enumerate(labels)])


def test_the_work_of_reading_a_name_again_does_not_grow_with_the_other_names(tmp_path, monkeypatch):
    talk, nouns_searched, read_phrase = Conversation(in_a_row(*["cup"] * 40)), [], phrases.read_phrase
    for number, name in enumerate(NAMES):
        talk.choose(f"t{number}")
        talk.hear(f"call it {name}")
    talk.save(tmp_path / "talk.jsonl")

    def counting(words, names, line=None):
        nouns_searched.append(len(names.nouns))
        return read_phrase(words, names, line)

    for module in (phrases, stored):
        monkeypatch.setattr(module, "read_phrase", counting)
    resumed = Conversation.resume(tmp_path / "talk.jsonl")
    assert len(nouns_searched) >= 40 and max(nouns_searched) <= 2
    assert [thing.id for thing in resumed.hear(NAMES[17]).referents] == ["t17"]


@pytest.mark.parametrize(
    "line", ["the left flux capacitor", "both flux capacitors", "the zorb next to the red rover", "a flux capacitor"]
)
def test_phrases_with_the_scenes_own_nouns_mean_the_same_once_resumed(line, tmp_path):
    talk = Conversation(in_a_row("flux capacitor", "flux capacitor", "zorb", "red rover"))
    talk.hear(line)
    talk.hear("the flux capacitor")
    talk.save(tmp_path / "talk.jsonl")
    before, after = state_of(talk).memory, state_of(Conversation.resume(tmp_path / "talk.jsonl")).memory
    assert stored.memory_to_dict(after) == stored.memory_to_dict(before)
    assert [after.called(one)[0].type for one in after.pacts] == [before.called(one)[0].type for one in before.pacts]
