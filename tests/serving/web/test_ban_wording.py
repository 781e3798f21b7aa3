import pytest
from scenery import DESK

from whichone import Conversation
from whichone.agent.conversation import state_of
from whichone.serving.web.ban_wording import BanWording
from whichone.serving.web.card_names import names_in


@pytest.mark.parametrize(
    ("lines", "in_force", "by_thing"),
    [
        (["avoid the laptop"], ["touch the laptop"], {}),
        (["avoid the laptop", "you may touch the laptop"], [], {}),
        (["don't touch the cup", "hello"], ["touch the red cup or the blue cup"], {"c1": ["touch"], "c2": ["touch"]}),
        (["don't touch the fork"], ["touch the fork"], {}),
        (["don't touch anything except the laptop"], ["touch anything but the laptop"], {}),
        (
            ["don't put the red cup on the laptop"],
            ["put the red cup on the laptop"],
            {"c1": ["put it on the laptop"], "l1": ["put the red cup on it"]},
        ),
    ],
)
def test_every_ban_in_force_has_its_words(lines, in_force, by_thing):
    talk = Conversation(DESK)
    for line in lines:
        talk.hear(line)
    bans = BanWording(state := state_of(talk), names_in(state))
    assert (bans.in_force(), bans.by_thing()) == (in_force, by_thing)
