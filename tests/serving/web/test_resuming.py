import base64
import json

import pytest
from scenery import DESK, ROOM
from visiting import desk_without, photo

import whichone
from whichone.agent.demo import sample_photo


def begun(api, content, *lines):
    scene = api.post("scenes", files={"image": content}).json()["id"]
    talk = f"conversations/{api.post('conversations', json={'scene': scene}).json()['id']}"
    for line in lines:
        api.post(f"{talk}/hear", json={"line": line}).raise_for_status()
    return talk


def resume(api, document, **more):
    return api.post("conversations/resume", files={"conversation": json.dumps(document).encode(), **more})


@pytest.mark.parametrize("file", [DESK, ROOM])
def test_a_resumed_conversation_stands_where_the_saved_one_did(api_with, file):
    talk = begun(api := api_with(), file.read_bytes(), "I like the left thing", "never mind", "take the cup")
    before, after = api.get(talk).json(), resume(api_with(), api.get(f"{talk}/file").json()).json()
    assert len(before["options"]) == 2 and {**after, "id": before["id"]} == before


def test_a_conversation_says_what_is_forbidden_and_what_was_said_of_the_gone(api_with):
    talk = begun(api := api_with(), DESK.read_bytes(), "I bought the laptop", "don't touch the red cup")
    later = api.post("scenes", files={"image": json.dumps(desk_without("l1")).encode()}).json()["id"]
    api.post(f"{talk}/look", json={"scene": later})
    state = api.get(talk).json()
    assert (state["forbidden"], [one["id"] for one in state["gone"]]) == (["c1"], ["l1"])
    assert "I bought the laptop" in state["said"]["l1"] and state["looks"]["l1"]["name"] == "the laptop"


def test_a_photo_comes_inside_the_file_or_beside_it_and_never_from_a_path(api_with):
    content = sample_photo().read_bytes()
    saved = (api := api_with()).get(f"{begun(api, content)}/file").json()
    saved["conversation"]["scene"]["image"] = str(sample_photo())
    assert "a photo that it does not hold" in resume(api, saved).json()["error"]
    beside = resume(api, saved, image=content).json()
    saved["conversation"]["photo"] = base64.b64encode(content).decode()
    for state in (beside, resume(api, saved).json()):
        assert state["frame"] == [0, 0, 600, 400]
        assert api.get(f"conversations/{state['id']}/photo").headers["content-type"] == "image/jpeg"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"photo": "not Base64"}, '"photo": this must be a photo\'s file'),
        ({"photo": base64.b64encode(photo()[:60]).decode()}, '"photo": the photo is cut off'),
        ({"memory": {}}, 'its "memory" is damaged'),
        ({"scene": []}, '"scene" must be'),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(api_with, change, cause):
    saved = (api := api_with()).get(f"{begun(api, DESK.read_bytes())}/file").json()
    saved["conversation"] |= change
    response = resume(api, saved)
    assert response.status_code == 400 and response.json()["error"].startswith(f'"conversation": {cause}')


@pytest.mark.parametrize(
    "bound", [{"turns": 1}, {"remembered_bytes": 5}, {"conversation_memory": 1000, "upload_bytes": 1000}]
)
def test_a_file_past_a_bound_is_refused(api_with, bound):
    saved = (api := api_with()).get(f"{begun(api, DESK.read_bytes(), 'the cup', 'red')}/file").json()
    assert resume(api_with(**bound), saved).status_code == 413


@pytest.mark.parametrize("name", ["room", "blocks"])
def test_a_sample_is_a_scene_file_with_a_viewpoint(api_with, write, name):
    scene = whichone.look(write("sample.json", api_with().get(f"samples/{name}").content))
    assert scene.is_room and scene.viewpoint and len(scene.entities) > 10


def shelf(view, things, prefix):
    cups = [{"id": f"{prefix}{n}", "label": "cup", "xyxy": [10 * n, view, 10 * n + 9, view + 9]} for n in range(things)]
    return json.dumps({"entities": cups}).encode()


@pytest.mark.parametrize("things_come_and_go", [False, True])
def test_a_conversation_that_has_grown_to_its_end_is_resumed(api_with, things_come_and_go):
    api = api_with(conversation_memory=600_000, scene_memory=60_000, upload_bytes=10_000, remembered_bytes=3_000)
    talk = begun(api, shelf(0, 30, "c"))
    for view in range(1, 200):
        content = shelf(view, 30, f"v{view}-" if things_come_and_go else "c")
        scene = api.post("scenes", files={"image": content}).json()["id"]
        responses = [api.post(f"{talk}/look", json={"scene": scene}), api.post(f"{talk}/hear", json={"line": "hello"})]
        api.delete(f"scenes/{scene}")
        if responses[-1].status_code == 429:
            break
    saved = api.get(f"{talk}/file")
    assert 3 < view < 199 and len(saved.content) > 10_000
    assert api.post("conversations/resume", files={"conversation": saved.content}).status_code == 201


def test_a_conversation_ends_before_it_remembers_more_than_can_be_resumed(api_with):
    talk = begun(api := api_with(remembered_bytes=1_000), DESK.read_bytes())
    lines = (f"I bought the laptop for {price} euros" for price in range(200))
    assert any(api.post(f"{talk}/hear", json={"line": line}).status_code == 429 for line in lines)
    assert resume(api, api.get(f"{talk}/file").json()).status_code == 201


def test_more_things_may_have_gone_than_one_scene_can_hold(api_with, monkeypatch):
    monkeypatch.setattr("whichone.core.limits.ENTITIES", 4)
    talk = begun(api := api_with(), shelf(0, 4, "a"))
    for prefix in "bc":
        api.post(f"{talk}/look", json={"scene": api.post("scenes", files={"image": shelf(0, 4, prefix)}).json()["id"]})
    assert len(resume(api, api.get(f"{talk}/file").json()).json()["gone"]) == 8


def test_what_is_out_of_view_is_held_to_the_limits_of_an_upload(api_with):
    talk = begun(api := api_with(), DESK.read_bytes())
    saved = api.get(f"{talk}/file").json()
    saved["conversation"]["memory"]["sightings"]["aside"] = [{"label": "cup" * 400, "xyxy": [0, 0, 9, 9]}]
    assert '"label" has 1,200 characters' in resume(api, saved).json()["error"]
