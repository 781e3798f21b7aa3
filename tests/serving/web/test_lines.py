"""Meanings and a recogniser's guesses, wherever the API takes words."""

import json
import re

import jsonschema
import pytest
from scenery import row

import whichone

SCENE = {"image": ("scene.json", json.dumps(row("whisk", "bowl", "ball").to_dict()))}
MEANING = whichone.read("pass the whisk").to_dict()
ROUTES = ["point", "command", "scene point", "scene command", "hear"]


@pytest.fixture
def api(api_with):
    return api_with()


def send(api, route, said):
    key = "command" if route.endswith("command") else "phrase"
    if route in ("point", "command"):
        return api.post(f"/{route}", files=SCENE, data={key: said if isinstance(said, str) else json.dumps(said)})
    scene = api.post("/scenes", files=SCENE).json()["id"]
    if route == "hear":
        talk = api.post("/conversations", json={"scene": scene}).json()["id"]
        return api.post(f"/conversations/{talk}/hear", json={"line": said})
    return api.post(f"/scenes/{scene}/{route.split()[1]}", json={key: said})


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("said", [MEANING, ["pass the risk", "pass the whisk"]], ids=["meaning", "guesses"])
def test_a_meaning_or_guesses_get_the_answer_that_the_words_do(api, route, said):
    answer, plain = send(api, route, said).json(), send(api, route, "pass the whisk").json()
    assert answer["outcome"] == "found"
    assert all(answer.get(key) == plain.get(key) for key in ("phrase", "command", "ready", "reply"))


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(
    ("said", "cause"),
    [({"acts": [{"kind": "juggle", "verb": "juggle"}]}, "at acts[0].kind"), ([], "empty list"), (["a", 1], "guess 2")],
)
def test_a_fault_is_named_with_its_place(api, route, said, cause):
    response = send(api, route, said)
    assert response.status_code == 400 and cause in response.json()["error"]


def test_a_form_tells_broken_json_from_words_in_brackets(api):
    assert '"command": not valid JSON' in send(api, "command", '{"acts": [').json()["error"]
    assert send(api, "command", "[music] pass the whisk").status_code == 200


def test_a_conversation_of_meanings_and_guesses_resumes(api):
    scene = api.post("/scenes", files=SCENE).json()
    talk = api.post("/conversations", json={"scene": scene["id"]}).json()
    assert scene["words"] == talk["words"] == ["ball", "bowl", "whisk"]
    for line in ({"acts": MEANING["acts"]}, ["take the bowl", "take the ball"]):
        api.post(f"/conversations/{talk['id']}/hear", json={"line": line}).raise_for_status()
    saved = api.get(f"/conversations/{talk['id']}/file").content
    resumed = api.post("/conversations/resume", files={"conversation": saved}).json()
    assert resumed["yes_or_no"]
    assert api.post(f"/conversations/{resumed['id']}/hear", json={"line": "yes"}).json()["ready"]


def test_the_schema_is_published_alone_and_in_openapi(api):
    jsonschema.validate(MEANING, api.get("/schemas/meaning").json())
    api.app.openapi()
    components = api.app.openapi()["components"]
    assert set(re.findall(r'"\$ref": "#/([^"]*)"', json.dumps(components))) <= {
        f"components/schemas/{name}" for name in components["schemas"]
    }
    line = jsonschema.Draft202012Validator({"$ref": "#/components/schemas/Line", "components": components})
    verdicts = [line.is_valid({"line": said}) for said in ("yes", ["yes"], MEANING, 7, {"acts": [{}]})]
    assert verdicts == [True, True, True, False, False]
