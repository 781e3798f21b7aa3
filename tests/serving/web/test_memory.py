import gc
import io
import json
import tracemalloc
import weakref

import numpy as np
import pytest
from PIL import Image
from visiting import photo as plain_photo

from whichone.serving.keeping.memory_size import held_by, parsed_bytes
from whichone.serving.web.service import Service

MB = 1 << 20


def scene_file(data=None, label="cup", count=2):
    cups = [{"label": label, "xyxy": [20 * n, 0, 20 * n + 9, 9], "data": data} for n in range(count)]
    return {"image": json.dumps({"entities": cups}).encode()}


def photo():
    """A megabyte of pixels."""
    Image.new("RGB", (600, 600)).save(file := io.BytesIO(), "PNG")
    return {"image": file.getvalue()}


def bulky():
    """About a megabyte when parsed, from 48 KB of text."""
    return scene_file([[]] * 6_000)


def kept(api, upload):
    return api.post("scenes", files=upload).json()["id"]


def conversation(api, scene):
    return f"conversations/{api.post('conversations', json={'scene': scene}).json()['id']}"


@pytest.fixture
def seen(monkeypatch):
    """Weak references to each scene that the server reads, and to its entities and photo."""
    references, look = [], Service.look

    def noting(*arguments, **named):
        scene = look(*arguments, **named)
        references.extend(weakref.ref(part) for part in (scene, *scene.entities, scene.photo) if part)
        return scene

    monkeypatch.setattr(Service, "look", noting)
    return references


def alive(references):
    assert references
    gc.collect()
    return [reference() for reference in references if reference()]


@pytest.mark.parametrize("upload", [scene_file, pytest.param(photo, marks=pytest.mark.models)])
@pytest.mark.parametrize("phrase", ["the cup", "the left cup", "the fork"])
def test_point_keeps_neither_scene_nor_photo(api_with, seen, upload, phrase):
    api = api_with()
    assert api.post("point", files=upload(), data={"phrase": phrase}).status_code == 200
    assert alive(seen) == []


def test_point_keeps_no_label_and_no_word_of_the_phrase(api_with):
    api, word = api_with(), "".join(reversed("tobrazniuq"))  # so that no constant of this file holds it
    assert api.post("point", files=scene_file(label=f"{word} cup"), data={"phrase": f"the {word}"}).status_code == 200
    api.get("health")
    gc.collect()
    texts, visited, waiting = set(), set(), gc.get_objects()
    while waiting:
        value = waiting.pop()
        if type(value) is str and word in value and value is not word:
            texts.add(value)
        elif id(value) not in visited:
            visited.add(id(value))
            waiting += held_by(value)
    assert texts == set()


def test_what_is_deleted_is_freed(api_with, seen):
    api = api_with()
    talk = conversation(api, scene := kept(api, scene_file()))
    for resource in (f"scenes/{scene}", talk):
        assert api.post(f"{resource}/describe", json={"entity": "e1"}).status_code == 200
        api.delete(resource)
    assert alive(seen) == []


@pytest.mark.parametrize("route", ["scenes", "point"])
def test_a_scene_file_that_would_swell_is_refused_unparsed(api_with, monkeypatch, route):
    monkeypatch.setattr("whichone.serving.web.service.parse_json", pytest.fail)
    response = api_with(scene_memory=MB // 2).post(route, files=bulky(), data={"phrase": "the cup"})
    assert response.status_code == 413 and "the limit is 512 KB" in response.json()["error"]


def test_a_photo_is_held_to_the_same_bound(api_with):
    response = api_with(scene_memory=100_000).post("scenes", files={"image": ("a.png", plain_photo((400, 300)))})
    assert response.status_code == 413 and "the limit is 97.7 KB" in response.json()["error"]


def test_the_same_data_as_a_string_is_taken(api_with):
    upload = scene_file(json.dumps([["\\"]] * 6_000))
    assert api_with(scene_memory=MB // 2).post("scenes", files=upload).status_code == 201


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("item", [[], {}, [[[[]]]], {"a": {"b": 0.5}}, 0.25, "ab", ["\u2222", [], []], "x" * 200])
def test_the_estimate_from_the_text_is_near_what_parsing_takes(item, encoding):
    document = json.dumps([item] * 5_000, ensure_ascii=False).encode(encoding)
    tracemalloc.start()
    parsed = json.loads(document)
    taken, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert parsed and 0.9 < parsed_bytes(document) / taken < 4


@pytest.mark.parametrize("upload", [bulky, photo])
def test_kept_scenes_are_bounded_in_bytes_until_one_is_deleted(api_with, upload):
    api = api_with(kept_memory=int(2.7 * MB))
    first, _ = kept(api, upload()), kept(api, upload())
    refused = api.post("scenes", files=upload())
    assert refused.status_code == 429 and "MB of memory" in refused.json()["error"]
    api.delete(f"scenes/{first}")
    assert api.post("scenes", files=upload()).status_code == 201


@pytest.mark.parametrize("upload", [bulky, photo])
def test_a_scene_counts_once_and_for_as_long_as_a_conversation_holds_it(api_with, upload):
    api = api_with(kept_memory=int(1.7 * MB))
    scene = kept(api, upload())
    talks = [conversation(api, scene) for _ in range(2)]
    for resource in (f"scenes/{scene}", *talks):
        assert api.post("scenes", files=upload()).status_code == 429
        api.delete(resource)
    assert api.post("scenes", files=upload()).status_code == 201


def test_what_a_photo_remembers_counts(api_with, seen):
    api = api_with(kept_memory=2 * MB)
    scene = kept(api, photo())
    seen[-1]().memo["learnt"] = np.zeros(MB, np.uint8)
    statuses = [api.post(f"scenes/{scene}/describe", json={"entity": "none"}).status_code for _ in range(2)]
    assert statuses == [400, 429]


def test_a_conversations_views_count_after_their_scenes_are_deleted(api_with):
    api, statuses = api_with(conversation_memory=int(3.6 * MB)), []
    talk = conversation(api, kept(api, scene_file()))
    for _ in range(4):
        scene = kept(api, bulky())
        statuses.append(api.post(f"{talk}/look", json={"scene": scene}).status_code)
        api.post(f"{talk}/hear", json={"line": "the left cup"})
        api.delete(f"scenes/{scene}")
    assert statuses == [200, 200, 200, 429]


def test_a_conversations_turns_count_and_it_can_still_be_downloaded(api_with):
    api = api_with(conversation_memory=100_000)
    talk = conversation(api, kept(api, scene_file()))
    statuses = [api.post(f"{talk}/hear", json={"line": "the left cup" + " " * 1_900}).status_code for _ in range(50)]
    assert (statuses[0], statuses[-1], api.get(f"{talk}/file").status_code) == (200, 429, 200)
