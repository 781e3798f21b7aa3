import json
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import httpx2
import pytest
from fastapi.testclient import TestClient
from scenery import DESK, ROOM

import whichone
from whichone.agent.demo import sample_photo
from whichone.serving.keeping.bounds import Bounds
from whichone.serving.web import schemas
from whichone.serving.web.app import make_app

UPLOAD = {"image": ("desk.json", DESK.read_bytes())}


def client(token=None, **bounds):
    return TestClient(make_app(whichone.Agent(), token, Bounds(**bounds)), base_url="http://127.0.0.1:8000/api")


def conversation(api, files=UPLOAD):
    scene = api.post("scenes", files=files).json()["id"]
    return f"conversations/{api.post('conversations', json={'scene': scene}).json()['id']}"


def refusal(response):
    return f"{response.status_code} {response.json()['error']}"


@pytest.mark.models
def test_point_gives_the_librarys_answer(coffee):
    response = client().post("point", files={"image": sample_photo().read_bytes()}, data={"phrase": "the red cup"})
    assert response.json() == whichone.point(coffee, "the red cup").to_dict()


def test_a_phrase_or_a_line_may_bring_a_gesture():
    api, at = client(), whichone.look(DESK).by_id["c2"].xyxy[:2]
    scene = f"scenes/{api.post('scenes', files=UPLOAD).json()['id']}"
    responses = [
        api.post("point", files=UPLOAD, data={"phrase": "that cup", "at": f"{at[0]},{at[1]}"}),
        api.post(f"{scene}/point", json={"phrase": "that cup", "at": at}),
        api.post(f"{conversation(api)}/hear", json={"line": "that cup", "at": at}),
    ]
    assert [[one["id"] for one in response.json()["referents"]] for response in responses] == [["c2"]] * 3
    refused = api.post(f"{scene}/point", json={"phrase": "that", "ray": [[0, 0, 0], [1, 0, 0]]})
    assert refusal(refused).startswith("400 a ray needs a scene with positions")


def test_a_scene_is_a_resource():
    api = client()
    scene = f"scenes/{api.post('scenes', files=UPLOAD).json()['id']}"
    assert api.post(f"{scene}/point", json={"phrase": "the cup"}).json() == whichone.point(DESK, "the cup").to_dict()
    assert api.post(f"{scene}/describe", json={"entity": "c1"}).json() == whichone.describe(DESK, "c1").to_dict()
    assert [api.request(method, scene).status_code for method in ("GET", "DELETE", "GET")] == [200, 204, 404]


def test_a_conversation_answers_as_its_schemas_say_and_downloads_as_a_file_that_resumes(write):
    talk = conversation(api := client())
    other = api.post("scenes", files=UPLOAD).json()["id"]
    for route, body, schema in [
        ("hear", {"line": "I like the cup"}, schemas.Turn),
        ("choose", {"entity": "c2"}, schemas.Turn),
        ("hear", {"line": "hello"}, schemas.Unclear),
        ("describe", {"entity": "l1"}, schemas.Expression),
        ("look", {"scene": other}, schemas.View),
    ]:
        schema.model_validate(api.post(f"{talk}/{route}", json=body).json(), extra="forbid")
    assert "I like the cup" in schemas.Conversation.model_validate(api.get(talk).json()).said["c2"]
    resumed = whichone.Conversation.resume(write("talk.jsonl", api.get(f"{talk}/file").content))
    assert resumed.hear("the cup I like").referents[0].id == "c2"


def test_done_moves_the_things_of_the_ready_order_and_a_failure_moves_none():
    talk = conversation(api := client(), {"image": ROOM.read_bytes()})
    api.post(f"{talk}/hear", json={"line": "put the red cup on the chair"})
    assert refusal(api.post(f"{talk}/done", json={"okay": False})).startswith('400 "okay"')
    assert api.post(f"{talk}/done", json={"ok": False}).json()["moved"] == []
    (move,) = api.post(f"{talk}/hear", json={"line": "try again"}).json()["steps"][0]["moves"]
    assert api.get(talk).json()["awaits_done"]
    (moved,), state = api.post(f"{talk}/done", json={}).json()["moved"], api.get(talk).json()
    assert moved["centre"] == move["position"] and moved in state["entities"] and not state["awaits_done"]
    assert api.post(f"{talk}/done", json={}).status_code == 400


def test_what_a_partial_view_leaves_out_is_out_of_view():
    talk = conversation(api := client(), {"image": ROOM.read_bytes()})
    part = json.dumps({"entities": [whichone.look(ROOM).by_id["s1"].to_dict()]}).encode()
    scene = api.post("scenes", files={"image": part}).json()["id"]
    assert api.post(f"{talk}/look", json={"scene": scene, "partial": True}).json()["gone"] == []
    assert api.post(f"{talk}/hear", json={"line": "the red cup"}).json()["referents"][0]["in_view"] is False
    assert "c1" in api.get(talk).json()["out_of_view"]


def test_conversations_cannot_see_each_other():
    first, second = conversation(api := client()), conversation(api)
    api.post(f"{first}/hear", json={"line": "I like the red cup"})
    heard = [api.post(f"{talk}/hear", json={"line": "the cup I like"}).json()["outcome"] for talk in (first, second)]
    assert (heard, api.get("conversations").status_code) == (["found", "missing"], 405)


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"files": {"image": b"no pixels"}, "data": {"phrase": "the cup"}}, '400 "image": this is not a photo'),
        ({"files": {"image": b"{"}, "data": {"phrase": "the cup"}}, '400 "image": not valid JSON'),
        ({"files": UPLOAD}, '400 "phrase": field required'),
        ({"files": UPLOAD, "data": {"phrase": "cup " * 600}}, "400 the phrase has 2,400 characters"),
        ({"data": {"image": str(DESK), "phrase": "the cup"}}, '400 "image"'),
        ({"content": b"--", "headers": {"Content-Type": "multipart/form-data"}}, "400 Missing boundary"),
    ],
)
def test_bad_input_is_an_error_as_json(sent, cause):
    assert refusal(client().post("point", **sent)).startswith(cause)


def test_an_uploaded_scene_file_cannot_name_a_photo():
    scene = json.dumps({"Image": str(sample_photo()), "entities": []})
    assert "none is read here" in refusal(client().post("scenes", files={"image": scene.encode()}))


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "example.test"}, 403),
        ({"Host": "127.0.0.1.example.test"}, 403),
        ({"Origin": "http://example.test"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused(headers, status):
    assert client().get("health", headers=headers).status_code == status


def test_another_address_needs_a_token_and_every_request_must_bring_it():
    with pytest.raises(whichone.InputError, match="needs a token"):
        whichone.serve(host="0.0.0.0")
    api = client("secret")
    given = [{}, {"Authorization": "Bearer wrong"}, {"Authorization": "Bearer secret", "Host": "robot.test"}]
    assert [api.post("scenes", files=UPLOAD, headers=headers).status_code for headers in given] == [401, 401, 201]


def test_a_large_body_is_refused_whether_or_not_it_states_its_length():
    api, limit = client(upload_bytes=300, json_bytes=30), "413 the request is larger than the limit of {} bytes"
    assert refusal(api.post("scenes", files=UPLOAD)) == limit.format(300)
    chunks = iter([b'{"scene": "', b"x" * 50, b'"}'])
    response = api.post("conversations", content=chunks, headers={"Content-Type": "application/json"})
    assert refusal(response) == limit.format(30)


def test_conversations_their_turns_and_their_idle_time_are_bounded(monkeypatch):
    talk = conversation(api := client(conversations=1, turns=1))
    scene = api.post("scenes", files=UPLOAD).json()["id"]
    assert refusal(api.post("conversations", json={"scene": scene})).startswith("429 there are 1 conversations")
    assert [api.post(f"{talk}/hear", json={"line": "the cup"}).status_code for _ in range(2)] == [200, 429]
    monkeypatch.setattr("whichone.serving.keeping.store.monotonic", lambda: 1e12)
    assert "idle for 30 minutes" in refusal(api.get(talk))


def test_a_full_queue_refuses_while_health_still_answers(serving):
    release = threading.Event()
    agent = whichone.Agent(detector=lambda _: release.wait(60) and [])
    with serving(agent, bounds=Bounds(queue=2)) as address, ThreadPoolExecutor() as pool:
        waiting = [pool.submit(httpx2.post, f"{address}/api/scenes/sample", timeout=60) for _ in range(3)]
        first, health = next(as_completed(waiting)).result(), httpx2.get(f"{address}/api/health")
        release.set()
        assert refusal(first).startswith("429 the queue is full") and health.json()["status"] == "ok"
        assert sorted(future.result().status_code for future in waiting) == [201, 201, 429]


def test_commands_give_the_librarys_order():
    api, said = client(), "put both cups down, but don't touch the dog"
    scene = f"scenes/{api.post('scenes', files=UPLOAD).json()['id']}"
    order = whichone.command(DESK, said).to_dict()
    assert api.post("command", files=UPLOAD, data={"command": said}).json() == order
    assert api.post(f"{scene}/command", json={"command": said}).json() == order
    assert api.post(f"{conversation(api)}/hear", json={"line": said}).json()["steps"] == order["steps"]
    assert refusal(api.post(f"{scene}/command", json={"command": ""})) == "400 the command is empty"


@pytest.mark.models
@pytest.mark.parametrize(("route", "field"), [("point", "phrase"), ("command", "command")])
def test_what_a_search_has_found_is_described_as_what_it_is(route, field):
    scene = f"scenes/{(api := client()).post('scenes/sample').json()['id']}"
    result = api.post(f"{scene}/{route}", json={field: "take the saucer"}).json()
    (found,) = (result["steps"][0]["theme"] if route == "command" else result)["referents"]
    assert "saucer" in api.post(f"{scene}/describe", json={"entity": found["id"]}).json()["phrase"]
