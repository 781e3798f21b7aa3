import json
import threading
from concurrent.futures import as_completed

import pytest
from PIL import Image

import whichone


def look(assistant, scene="table.json"):
    return assistant.call("look", scene=scene)["scene"]


def test_at_the_bound_the_scene_that_was_used_longest_ago_makes_way(within):
    assistant = within(scenes=2)
    first, second = look(assistant), look(assistant)
    assistant.call("point", scene=first, phrase="the laptop")
    third = look(assistant)
    assert "call look" in assistant.refusal("point", scene=second, phrase="the laptop")
    assert [look(assistant, first), look(assistant, third)] == [first, third]


def test_a_conversation_outlasts_its_scene_and_makes_way_for_other_conversations(within):
    assistant = within(scenes=1, conversations=2)
    talk = assistant.start(look(assistant))
    look(assistant)
    assert assistant.call("hear", conversation=talk, line="the laptop")["outcome"] == "found"
    assistant.start(), assistant.start()
    assert "call start_conversation" in assistant.refusal("hear", conversation=talk, line="the laptop")


def test_memory_is_bounded_as_well_as_numbers(within, root):
    heavy = {"id": "c1", "label": "cup", "xyxy": [0, 0, 9, 9], "data": "x" * 1_000_000}
    (root / "heavy.json").write_text(json.dumps({"entities": [heavy]}))
    assistant = within(kept_memory=2_500_000)
    scenes = [look(assistant, "heavy.json") for _ in range(4)]
    assert [assistant.raw("look", scene=scene).is_error for scene in scenes] == [True, True, False, False]


@pytest.mark.parametrize(
    ("bounds", "cause"), [({"turns": 2}, "at most 2 turns"), ({"views": 2}, "at most 2 new views")]
)
def test_a_conversation_ends_at_its_own_bounds(within, bounds, cause):
    assistant = within(**bounds)
    arguments = {"conversation": assistant.start(), "scene": "table.json"}
    assistant.call("new_view", **arguments), assistant.call("new_view", **arguments)
    assert cause in assistant.refusal("new_view", **arguments)


def test_a_photo_is_perceived_once_until_it_is_written_again(within, root):
    widths = []

    def detector(pixels):
        widths.append(pixels.shape[1])
        return [whichone.Entity("c1", "cup", (0, 0, 9, 9))]

    assistant = within(whichone.Agent(detector=detector))
    for width in (20, 30):
        Image.new("RGB", (width, 20)).save(root / "camera.png")
        assert look(assistant, "camera.png") == look(assistant, "camera.png")
    assert widths == [20, 30]


def test_calls_past_the_queue_are_refused_while_one_is_being_answered(within, root):
    has_started, may_end = threading.Event(), threading.Event()

    def detector(pixels):
        has_started.set()
        may_end.wait(60)
        return []

    Image.new("RGB", (20, 20)).save(root / "slow.png")
    assistant = within(whichone.Agent(detector=detector), queue=2)

    def send(scene):
        return assistant.portal.start_task_soon(assistant.client.call_tool, "look", {"scene": scene})

    slow = send("slow.png")
    assert has_started.wait(60)
    later = [send("table.json") for _ in range(3)]
    refused = next(as_completed(later, 60)).result()
    may_end.set()
    assert "2 calls are waiting" in refused.content[0].text
    assert sorted(call.result().is_error for call in (slow, *later)) == [False, False, False, True]
