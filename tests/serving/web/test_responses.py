import json
import mimetypes

import pytest
from fastapi.testclient import TestClient
from scenery import ROOM

import whichone
from whichone.formats.scenes import scene_from_dict
from whichone.serving.web.verdicts import verdict_of

HALF = "\ud83d"  # of a surrogate pair, as JavaScript leaves when it cuts a string
CUP = {"id": f"c{HALF}", "label": "cup", "xyxy": [0, 0, 9, 9.5], "attributes": {"colour": "red", f"k{HALF}": HALF}}
FULL = {**CUP, "score": 0.9, "data": {HALF: [1, 1.0, None, True, 10**30]}, "class_scores": {"cup": 0.9, HALF: 0.1}}
SCENE = {"entities": [FULL, {"label": "book", "xyxy": [20, 0, 29, 9]}]}


def test_the_schemas_add_drop_and_change_nothing(api_with):
    api, scene = api_with(), scene_from_dict(SCENE, None)

    def post(route, **body):
        return api.post(route, content=json.dumps(body), headers={"Content-Type": "application/json"})

    created = api.post("scenes", files={"image": json.dumps(SCENE).encode()})
    name, entities = created.json()["id"], [entity.to_dict() for entity in scene.entities]
    heading = {"id": name, "frame": scene.frame, "has_photo": False}
    assert created.text == json.dumps({**heading, "entities": entities, "words": scene.words})
    answer = whichone.point(scene, f"the cup {HALF}")
    assert post(f"scenes/{name}/point", phrase=answer.phrase).text == json.dumps(answer.to_dict())
    assert post(f"scenes/{name}/describe", entity="e2").text == json.dumps(whichone.describe(scene, "e2").to_dict())
    assert HALF * 2 in post(f"scenes/{name}/describe", entity=HALF * 2).json()["error"]

    talk, twin = f"conversations/{post('conversations', scene=name).json()['id']}", whichone.Conversation(scene)
    for line in ("I like the cup", "the book", "the fork", "hello", f"the cup {HALF}"):
        turn = twin.hear(line)
        reasons = {"reasons": turn.reasons} if turn.reasons else {}
        why = reasons | {"explanation": turn.explanation.to_dict(), "verdict": verdict_of(turn), "captions": []}
        assert post(f"{talk}/hear", line=line).text == json.dumps(turn.to_dict() | why)
    assert post(f"{talk}/look", scene=name).text == json.dumps(twin.look(scene).to_dict())
    assert api.get(talk).json()["said"][CUP["id"]] == twin.said_of(CUP["id"])


def test_the_published_entity_has_every_key_that_is_sent(api_with):
    published = api_with().app.openapi()["components"]["schemas"]["Entity"]
    assert set(published["properties"]) == {*FULL, "centre", "size", "yaw", "aliases", "mask", "seen_xyxy"}


def test_a_room_is_sent_with_its_poses_and_without_boxes(api_with):
    api, stated = api_with(), json.loads(ROOM.read_text())
    scene = api.post("scenes", files={"image": ROOM.read_bytes()}).json()
    assert all(scene[key] == stated[key] for key in ("viewpoint", "speaker", "entities"))
    answer = api.post(f"scenes/{scene['id']}/point", json={"phrase": "the table"}).json()
    assert answer == whichone.point(ROOM, "the table").to_dict()
    assert list(answer["referents"][0]) == ["id", "label", "centre", "size", "probability", "in_view"]


@pytest.mark.parametrize("change", [{"unpublished": 1}, {"outcome": "perhaps"}])
def test_a_body_that_breaks_its_schema_is_not_sent(api_with, monkeypatch, change):
    to_dict = whichone.Answer.to_dict
    monkeypatch.setattr(whichone.Answer, "to_dict", lambda answer: to_dict(answer) | change)
    api = TestClient(api_with().app, base_url="http://127.0.0.1", raise_server_exceptions=False)
    response = api.post("/api/point", files={"image": json.dumps(SCENE).encode()}, data={"phrase": "the cup"})
    assert (response.status_code, response.json()) == (500, {"error": "the server has failed; its log says why"})


def test_numbers_that_json_lacks_are_sent_as_null(api_with):
    api = api_with()
    upload = {"image": b'{"entities": [{"label": "cup", "xyxy": [0, 0, 9, 9], "data": [NaN, -Infinity, 1e999]}]}'}
    scene = api.post("scenes", files=upload).json()
    talk = f"conversations/{api.post('conversations', json={'scene': scene['id']}).json()['id']}"
    turn = api.post(f"{talk}/hear", json={"line": "the cup"}).json()
    assert scene["entities"][0]["data"] == turn["referents"][0]["data"] == [None] * 3
    assert json.loads(api.get(f"{talk}/file").text, parse_constant=pytest.fail)["utterances"]


@pytest.mark.parametrize(
    ("path", "kind"), [("", "html"), ("static/main.js", "javascript"), ("static/styles/base.css", "css")]
)
def test_the_pages_files_have_their_types_whatever_the_system_says(api_with, monkeypatch, path, kind):
    mimetypes.init()
    for suffix in (".html", ".js", ".css"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert api_with().get(f"http://127.0.0.1:8000/{path}").headers["content-type"] == f"text/{kind}; charset=utf-8"
