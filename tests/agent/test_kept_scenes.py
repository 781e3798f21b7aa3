import gc
import weakref

import pytest

import whichone


@pytest.mark.parametrize("box", [(0.0, 0.0, 5.0, 5.0), [0, 0, 5, 5]])
def test_an_agent_keeps_no_scene_that_its_caller_has_dropped(box):
    agent, scene = whichone.Agent(), whichone.Scene([whichone.Entity("c1", "cup", box)])
    assert agent.point(scene, "the cup").outcome == "found"
    assert agent.describe(scene, "c1").phrase == "the cup"
    assert agent.look(scene) is agent.look(scene)
    kept = [weakref.ref(scene), weakref.ref(agent.look(scene).entities[0])]
    del scene
    gc.collect()
    gc.collect()  # the first frees the scene, and so lets go of its describer
    assert [reference() for reference in kept] == [None, None]
