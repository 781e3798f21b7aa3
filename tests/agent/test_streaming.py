import numpy as np
import pytest
from scenery import numbered

import whichone
from whichone.agent.resources import Resources
from whichone.core.scene import Entity

DESK = np.random.default_rng(0).integers(40, 200, (24, 32, 3), np.uint8).repeat(10, 0).repeat(10, 1)


@pytest.fixture
def perceived(monkeypatch):
    """The photos that the built-in detector is shown. Its boxes shift by a pixel each time."""
    photos = []

    def perceive(_, photo):
        photos.append(photo)
        cup, jar = (20 + len(photos), 20, 100, 100), (200 + len(photos), 120, 300, 220)
        return numbered([Entity("e1", "cup", cup), Entity("e2", "jar", jar)], photo)

    monkeypatch.setattr(Resources, "perceive", perceive)
    return photos


def test_a_conversation_does_not_detect_again_while_nothing_changes(perceived):
    talk = whichone.Conversation(DESK)
    views = [talk.look(DESK + shift) for shift in (1, 0, 2)]
    assert len(perceived) == 1 and all(view.kept == ("e1", "e2") for view in views)
    assert (talk.scene.photo.pixels == DESK + 2).all()


def test_after_a_change_only_the_things_that_it_touches_get_new_boxes(perceived):
    agent, later = whichone.Agent(), DESK.copy()
    later[150:154, 250:254] += 50
    scene = agent.look(later, after=agent.look(DESK))
    assert [entity.xyxy[0] for entity in scene.entities] == [21, 202]


def test_two_conversations_with_one_agent_share_nothing(perceived):
    agent = whichone.Agent()
    for _ in range(2):
        whichone.Conversation(DESK, agent=agent).look(DESK + 1)
    assert len(perceived) == 2


def test_a_users_own_detector_sees_every_frame():
    frames = []
    agent = whichone.Agent(detector=lambda rgb: frames.append(rgb) or [])
    agent.look(DESK, after=agent.look(DESK))
    assert len(frames) == 2


def test_what_comes_before_must_be_a_scene():
    with pytest.raises(whichone.InputError, match="after is the Scene"):
        whichone.Agent().look(DESK, after=DESK)
