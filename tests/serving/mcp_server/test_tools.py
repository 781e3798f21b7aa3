import base64
import io
import json
import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import whichone
from whichone.agent.demo import sample_photo
from whichone.serving.mcp.tools import TOOLS


def ids(reference):
    return [thing["id"] for thing in reference["referents"]]


def write_scene(path, *entities):
    path.write_text(json.dumps({"entities": entities}))
    return path.name


def cup(number, **more):
    return {"id": f"c{number}", "label": "cup", "xyxy": [50 * number, 0, 50 * number + 40, 40], **more}


def test_each_tool_is_published_with_its_arguments_and_its_result(assistant):
    tools = assistant.tools()
    assert " ".join(tools) == "look point command describe start_conversation hear choose done new_view meaning_schema"
    for tool in tools.values():
        assert tool.description and tool.output_schema["required"]
        assert all(argument["description"] for argument in tool.input_schema["properties"].values())
    assert list(tools["point"].input_schema["properties"]) == ["scene", "phrase", "draw", "at", "ray"]
    assert tools["point"].annotations.read_only_hint and not tools["hear"].annotations.read_only_hint


def test_a_find_has_its_box_and_data_and_no_empty_fields(assistant):
    result = assistant.raw("point", scene="table.json", phrase="the red cup")
    red = {"id": "c1", "label": "cup", "probability": 1, "xyxy": [40, 170, 100, 240], "data": {"pose": [0.42, -0.25]}}
    expected = {"outcome": "found", "referents": [red], "reply": "Here is the red cup.", "probability": 1}
    assert result.structured_content == expected
    assert [json.loads(part.text) for part in result.content] == [expected]


@pytest.mark.parametrize(
    ("phrase", "outcome", "advice"),
    [
        ("the cup", "ambiguous", "Ask the user"),
        ("the dog", "missing", "Do not use another thing"),
        ("the laptop kitty-corner to the cup", "found", "check with the user"),
    ],
)
def test_an_answer_that_is_not_safe_to_act_on_says_what_to_do(assistant, phrase, outcome, advice):
    answer = assistant.call("point", scene="table.json", phrase=phrase)
    assert answer["outcome"] == outcome and advice in answer["advice"]


def test_a_gesture_settles_which_one(assistant):
    assert ids(assistant.call("point", scene="table.json", phrase="that cup", at=[370, 200])) == ["c2"]


def test_a_command_gives_its_steps_with_positions_and_prohibitions(assistant):
    text = "put the red cup on the counter, but don't touch the kettle"
    order = assistant.call("command", scene="room.json", command=text)
    put, touch = order["steps"]
    assert order["ready"] and "advice" not in order
    assert (ids(put["theme"]), put["goal"]["relation"], put["forbidden"]) == (["cup1"], "on", False)
    assert put["goal"]["position"] == pytest.approx([4.35, 4.2, 0.95])
    assert (ids(touch["theme"]), touch["forbidden"]) == (["kettle"], True)


@pytest.mark.parametrize(
    "text", ["put the red cup on the book", "don't touch the laptop", "take the laptop if it rains", "never mind"]
)
def test_what_is_not_ready_says_to_carry_out_nothing(assistant, text):
    order = assistant.call("command", scene="table.json", command=text)
    turn = assistant.call("hear", conversation=assistant.start(), line=text)
    for result in (order, turn):
        assert result["ready"] is False and result["advice"].startswith("Carry out nothing")


def test_a_description_leads_back_to_its_thing(assistant):
    seen = assistant.call("look", scene="table.json")
    assert seen["counts"] == {"cup": 2, "book": 2, "laptop": 1}
    for thing in seen["things"]:
        phrase = assistant.call("describe", scene=seen["scene"], thing=thing["id"])["phrase"]
        assert ids(assistant.call("point", scene=seen["scene"], phrase=phrase)) == [thing["id"]]


def test_the_turn_that_answers_the_last_question_has_the_whole_command(assistant):
    talk = assistant.start()
    question = assistant.call("hear", conversation=talk, line="put the cup on the book")
    second = next(thing["id"] for thing in question["referents"] if thing["option"] == 2)
    assert not assistant.call("hear", conversation=talk, line="2")["ready"]
    turn = assistant.call("choose", conversation=talk, thing="b2")
    (step,) = turn["steps"]
    assert turn["ready"] and (ids(step["theme"]), ids(step["goal"])) == ([second], ["b2"])


def test_a_ready_turn_has_its_moves_and_asks_for_done_which_applies_them(assistant):
    talk = assistant.start("room.json")
    turn = assistant.call("hear", conversation=talk, line="put the red cup on the counter")
    assert "call done" in turn["advice"] and '"ok": field required' in assistant.refusal("done", conversation=talk)
    assert assistant.call("done", conversation=talk, ok=False)["moved"] == []
    (move,) = assistant.call("hear", conversation=talk, line="try again")["steps"][0]["moves"]
    (moved,) = assistant.call("done", conversation=talk, ok=True, draw=True)["moved"]
    assert (moved["id"], moved["centre"]) == ("cup1", move["position"])
    assert "order" in assistant.refusal("done", conversation=talk, ok=True)


def test_what_a_partial_view_leaves_out_is_out_of_view(assistant, root):
    talk = assistant.start("room.json")
    part = write_scene(root / "part.json", whichone.look(root / "room.json").by_id["kettle"].to_dict())
    assert assistant.call("new_view", conversation=talk, scene=part, partial=True)["gone"] == []
    assert assistant.call("hear", conversation=talk, line="the red cup")["referents"][0]["in_view"] is False
    listed = assistant.call("look", scene=talk)["things"]
    assert [thing["id"] for thing in listed if thing.get("in_view", True)] == ["kettle"]


def test_an_unclear_line_does_not_say_that_anything_is_missing(assistant):
    turn = assistant.call("hear", conversation=assistant.start(), line="hello")
    assert turn["kind"] == "unclear" and "outcome" not in turn


def test_conversations_remember_apart_and_through_a_new_view(assistant, root):
    scene = write_scene(root / "moving.json", cup(1, attributes={"colour": "red"}), cup(2))
    mine, yours = assistant.start(scene), assistant.start(scene)
    assistant.call("hear", conversation=mine, line="the red cup is Anna's")
    write_scene(root / scene, cup(1, attributes={"colour": "red"}), cup(3))
    view = assistant.call("new_view", conversation=mine, scene=scene)
    assert (view["kept"], [thing["id"] for thing in view["new"]], view["gone"]) == (1, ["c3"], ["c2"])
    assert [thing["id"] for thing in assistant.call("look", scene=mine)["things"]] == ["c1", "c3"]
    assert ids(assistant.call("hear", conversation=mine, line="Anna's cup")) == ["c1"]
    assert assistant.call("hear", conversation=yours, line="Anna's cup")["outcome"] != "found"
    assert "has gone" in assistant.refusal("describe", scene=mine, thing="c2")


def test_a_saved_conversation_can_be_the_first_thing_that_a_process_opens(launch, root):
    saved = whichone.Conversation(root / "table.json")
    saved.hear("hand me the cup")
    saved.save(root / "saved.jsonl")
    assistant = launch()
    talk = assistant.call("start_conversation", resume="saved.jsonl")["conversation"]
    assert ids(assistant.call("hear", conversation=talk, line="blue")) == ["c2"]


def test_a_path_means_the_file_as_it_is_now_and_an_id_as_it_was(assistant, root):
    scene = write_scene(root / "changing.json", cup(1))
    before = assistant.call("look", scene=scene)["scene"]
    write_scene(root / scene, cup(2))
    assert ids(assistant.call("point", scene=scene, phrase="the cup")) == ["c2"]
    assert ids(assistant.call("point", scene=before, phrase="the cup")) == ["c1"]


def test_a_long_list_comes_in_pages_and_says_what_is_left_out(assistant, root):
    scene = write_scene(root / "many.json", cup(0, data="x" * 1000), *map(cup, range(1, 60)))
    first = assistant.call("look", scene=scene)
    rest = assistant.call("look", scene=first["scene"], offset=first["next_offset"])
    assert [thing["id"] for thing in first["things"] + rest["things"]] == [f"c{number}" for number in range(60)]
    assert "next_offset" not in rest
    every = assistant.call("point", scene=scene, phrase="all the cups")
    assert (len(every["referents"]), every["more_referents"]) == (50, 10)
    (bulky,) = assistant.call("point", scene=scene, phrase="the leftmost cup")["referents"]
    assert bulky["too_long"] == ["data"] and "data" not in bulky


def test_what_json_cannot_hold_does_not_stop_the_writer(assistant, root):
    scene = write_scene(root / "odd.json", cup(1, data={"weight": float("nan"), "note": "half \ud83d"}))
    (found,) = assistant.call("point", scene=scene, phrase="the cup")["referents"]
    assert found["data"] == {"weight": None, "note": "half ?"}


@pytest.mark.parametrize("scene", ["table.json", "room.json"])
def test_a_picture_comes_on_request(assistant, scene):
    talk = assistant.start(scene)
    calls = {
        "look": {"scene": scene},
        "point": {"scene": scene, "phrase": "the cup"},
        "command": {"scene": scene, "command": "take the red cup"},
        "hear": {"conversation": talk, "line": "put the red cup on the book"},
        "new_view": {"conversation": talk, "scene": scene},
    }
    pictures = set()
    for tool, arguments in calls.items():
        _, image = assistant.raw(tool, **arguments, draw=True).content
        picture = Image.open(io.BytesIO(base64.b64decode(image.data)))
        assert image.mime_type == picture.get_format_mimetype() and max(picture.size) <= 1024
        pictures.add(image.data)
    assert len(pictures) == len(calls) - 1  # look and new_view show the same


def test_own_boxes_and_depth_go_with_a_photo_and_what_is_skipped_is_reported(assistant, root):
    (folder := root / "frames" / "one" / "two").mkdir(parents=True)
    Image.new("RGB", (200, 100), "grey").save(folder / "a.png")
    np.save(folder / "a.npy", np.full((100, 200), 200.0))
    (folder / "a.txt").write_text("41 0.5 0.5 0.2 0.4\n41 0.5 0.5 0 0")
    files = {key: f"frames/one/two/a.{end}" for key, end in {"scene": "png", "depth": "npy", "boxes": "txt"}.items()}
    seen = assistant.call("look", **files, intrinsics=[200, 200, 100, 50], depth_scale=0.01, labels="coco")
    (thing,) = seen["things"]
    assert (thing["label"], thing["xyxy"], len(thing["centre"])) == ("cup", [80, 30, 120, 70], 3)
    assert "has no area" in seen["warnings"][0]


@pytest.mark.models
@pytest.mark.parametrize(("tool", "argument"), [("point", "phrase"), ("command", "command")])
def test_what_a_search_has_found_is_described_as_what_it_is(assistant, root, tool, argument):
    shutil.copy(sample_photo(), root / f"{tool}.jpg")
    result = assistant.call(tool, scene=f"{tool}.jpg", **{argument: "take the saucer"})
    (found,) = ids(result["steps"][0]["theme"] if tool == "command" else result)
    assert "saucer" in assistant.call("describe", scene=f"{tool}.jpg", thing=found)["phrase"]


@pytest.mark.models
def test_the_agents_options_hold_for_a_photo(launch, assistant, root):
    shutil.copy(sample_photo(), root / "desk.jpg")
    assert assistant.call("point", scene="desk.jpg", phrase="the cup")["outcome"] == "found"
    careful = launch("--caution", 1, "--masks", "--device", "cpu")
    answer = careful.call("point", scene="desk.jpg", phrase="the cup")
    (left, top, right, bottom), (x, y) = answer["referents"][0]["xyxy"], answer["referents"][0]["grip"]
    assert answer["outcome"] == "ambiguous" and left < x < right and top < y < bottom


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("grab", {}, 'no tool "grab" (found: look, point'),
        ("point", {"scene": "table.json"}, '"phrase": field required'),
        ("point", {"scene": "table.json", "phrase": "the cup", "depth": "a.png"}, "point takes: scene, phrase"),
        ("point", {"scene": ["table.json"], "phrase": "the cup"}, '"scene": input should be a valid string'),
        ("point", {"scene": "table.json", "phrase": "cup " * 1000}, "2,000"),
        ("point", {"scene": "table.json", "phrase": "that", "at": [1]}, '"at" must be'),
        ("point", {"scene": "scene:old", "phrase": "the cup"}, "call look"),
        ("look", {"scene": "nothing.jpg"}, "nothing.jpg: no such file"),
        ("look", {"scene": " "}, "cannot be empty"),
        ("look", {"scene": "a\0b"}, "NUL"),
        ("look", {"scene": "x" * 100_000}, "name too long"),
        ("look", {"scene": "table.json", "depth": "a.png"}, "intrinsics"),
        ("describe", {"scene": "table.json", "thing": "c9"}, 'no entity "c9" (found: c1'),
        ("start_conversation", {}, 'name a "scene"'),
        ("start_conversation", {"resume": "table.json"}, "not a conversation"),
        ("hear", {"conversation": "table.json", "line": "the cup"}, "call start_conversation"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_call_is_a_short_tool_error_that_names_the_cause(assistant, tool, arguments, cause):
    message = assistant.refusal(tool, **arguments)
    assert cause in message and len(message) < 1100
    assert ids(assistant.call("point", scene="table.json", phrase="the laptop")) == ["l1"]


@settings(max_examples=100)
@given(st.sampled_from([name for name, tool in TOOLS.items() if tool.argument_names()]), st.data())
def test_no_arguments_make_a_tool_fail_without_saying_why(assistant, tool, data):
    sound = {"scene": "table.json", "conversation": assistant.start(), "thing": "c1"}
    sound |= dict.fromkeys(("phrase", "command", "line"), "take the cup")
    names, scalars = TOOLS[tool].argument_names(), st.none() | st.integers() | st.floats() | st.text(max_size=20)
    odd = data.draw(st.dictionaries(st.sampled_from(names), scalars | st.lists(scalars, max_size=6), max_size=2))
    result = assistant.raw(tool, **{name: sound[name] for name in names if name in sound} | odd)
    assert "its log says why" not in result.content[0].text


def test_a_fault_of_ours_is_a_tool_error_and_is_logged(within, root, caplog):
    Image.new("RGB", (20, 20)).save(root / "black.png")
    assistant = within(whichone.Agent(detector=lambda pixels: 1 / 0))
    assert "its log says why" in assistant.refusal("look", scene="black.png")
    assert "ZeroDivisionError" in caplog.text
    assert assistant.call("look", scene="table.json")["total"] == 5


@pytest.mark.parametrize("blank", [None, "", " ", [], {}, "null", "[]", 0])
def test_a_blank_argument_is_an_absent_one(assistant, blank):
    given = {"scene": "table.json", "phrase": "the cup", "command": "take the cup", "line": "the cup", "thing": "c1"}
    for name, tool in TOOLS.items():
        arguments = dict.fromkeys(tool.model_fields, blank)
        known = given | {"conversation": assistant.start(), "ok": True}
        if name == "done":
            assistant.call("hear", conversation=known["conversation"], line="take the laptop")
        assistant.call(name, **arguments | {key: value for key, value in known.items() if key in arguments})


@pytest.mark.parametrize("at", [[0, 0], [0.0, 0.0], "[0, 0]", "0,0", ["0", "0"], [-1, -1], [None, None]])
def test_a_placeholder_for_a_gesture_settles_nothing(assistant, at):
    talk, gesture = assistant.start(), {"at": at, "ray": [0] * 6}
    assert assistant.call("point", scene="table.json", phrase="the cup", **gesture)["outcome"] == "ambiguous"
    assert not assistant.call("command", scene="table.json", command="take the cup", **gesture)["ready"]
    assert assistant.call("hear", conversation=talk, line="that cup", **gesture)["outcome"] == "ambiguous"


def test_a_real_gesture_counts_beside_a_placeholder(assistant):
    answer = assistant.call("point", scene="table.json", phrase="the cup", at=[370, 200], ray=[[0, 0, 0], [0, 0, 0]])
    assert ids(answer) == ["c2"]
