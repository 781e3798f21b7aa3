import random

import pytest
from jsonschema import Draft202012Validator

import whichone
from whichone.formats.lines import line_of
from whichone.formats.meanings import meaning_schema

SCHEMA = meaning_schema()
ROOM, TABLE = "examples/tabletop/scene.json", "examples/table.json"
ACCEPTED = {"type", "description", "properties", "required", "additionalProperties", "items", "enum", "anyOf", "$ref"}
LINES = [
    "put the red block on the tray but don't touch the mug",
    "take the apple and put it in the bowl",
    "swap the fork and the knife",
    "move the blue block 10 cm closer to me",
    "put the green block on top of the block nearest the tray",
    "bring me all the blocks except the yellow one",
    "how many apples are on the table?",
    "if it rains, pick up the mug",
    "put the banana north of the bowl",
]


def parts_of(schema):
    yield schema
    nested = [*schema.get("properties", {}).values(), *schema.get("anyOf", ()), *filter(None, [schema.get("items")])]
    for part in nested:
        yield from parts_of(part)


def test_the_schema_keeps_to_what_constrained_decoders_accept():
    whole = {key: value for key, value in SCHEMA.items() if key not in ("title", "$defs", "examples")}
    for part in (part for one in (whole, *SCHEMA["$defs"].values()) for part in parts_of(one)):
        assert part.keys() <= ACCEPTED and ("$ref" not in part or len(part) == 1)
        assert part.get("type") != "object" or part["additionalProperties"] is False


@pytest.mark.parametrize("example", SCHEMA["examples"], ids=lambda example: example["text"][:30])
def test_each_example_is_valid_and_loses_nothing(example):
    Draft202012Validator(SCHEMA).validate(example)
    assert list(line_of(example, "line").unheard) == example.get("unheard", [])


@pytest.mark.parametrize("line", LINES)
def test_a_meaning_gets_the_answer_of_its_sentence(line):
    meaning = whichone.read(line).to_dict()
    Draft202012Validator(SCHEMA).validate(meaning)
    by_text, by_meaning = (whichone.command(ROOM, said) for said in (line, meaning))
    assert (by_meaning.ready, by_meaning.reply) == (by_text.ready, by_text.reply)
    assert [step.moves for step in by_meaning.steps] == [step.moves for step in by_text.steps]


@pytest.mark.parametrize(
    ("thing", "meant"),
    [
        ({"type": "Cup", "attributes": ["Red"]}, ["c1"]),
        ({"type": "cups", "determiner": {"least": 2, "most": 2, "take": 2}}, ["c1", "c2"]),
        ({"type": "book", "relations": [{"name": "left"}]}, ["b1"]),
        ({"type": "thing", "colours": [{"names": ["blue"]}]}, ["c2"]),
    ],
)
def test_a_meaning_may_be_loosely_written(thing, meant):
    answer = whichone.point(TABLE, {"things": [thing]})
    assert answer.outcome == "found" and sorted(one.id for one in answer.referents) == meant


@pytest.mark.parametrize("more", [{"times": 2}, {"by": "size"}, {"distance": {"amount": 1}}])
def test_what_has_no_place_in_an_act_is_asked_about(more):
    order = whichone.command(TABLE, {"acts": [{"kind": "take", "themes": [{"type": "laptop"}], **more}]})
    assert not order.ready and order.unheard


@pytest.mark.parametrize(
    ("thing", "path"),
    [
        ({"colour": "red"}, r"acts\[0\].themes\[0\].colour"),
        ({"relations": [{"name": "beside"}]}, r"themes\[0\].relations\[0\].name: .*near"),
        ({"determiner": {"least": 2, "most": 1, "take": 1}}, r"themes\[0\].determiner: .*more than most"),
    ],
)
def test_an_invalid_meaning_gets_the_path_to_its_fault(thing, path):
    with pytest.raises(whichone.InputError, match=path):
        whichone.command(TABLE, {"acts": [{"kind": "take", "themes": [thing]}]})


def test_a_meaning_that_is_nested_too_deeply_is_refused():
    thing = {"type": "cup"}
    for _ in range(200):
        thing = {"type": "cup", "relations": [{"name": "near", "landmarks": [thing]}]}
    with pytest.raises(whichone.InputError, match="nested too deeply"):
        whichone.point(TABLE, {"things": [thing]})


def anything_that_fits(schema, draw, depth=0):
    often = {"acts": 0.8, "themes": 0.8, "goal": 0.6, "type": 0.8, "landmarks": 0.6}
    if "$ref" in schema:
        return anything_that_fits(SCHEMA["$defs"][schema["$ref"].rpartition("/")[2]], draw, depth + 1)
    if "anyOf" in schema:
        return anything_that_fits(draw.choice(schema["anyOf"]), draw, depth)
    if "properties" in schema:
        names = [name for name in schema["properties"] if depth < 6 and draw.random() < often.get(name, 0.07)]
        return {
            name: anything_that_fits(schema["properties"][name], draw, depth)
            for name in (*schema.get("required", ()), *names)
        }
    if "items" in schema:
        return [anything_that_fits(schema["items"], draw, depth) for _ in range(draw.randint(1, 2))]
    words = ["mug", "red", "it", "table", "book", "cups", "you", "first", "", "move", "10 kg"]
    values = {"string": words, "integer": [1, 2], "number": [0, 0.1, 1e6], "boolean": [True, False], "null": [None]}
    return draw.choice(schema.get("enum") or values[schema["type"]])


@pytest.mark.parametrize("seed", range(6))
def test_whatever_fits_the_schema_gets_a_reply_or_one_clear_error(seed):
    draw, talk = random.Random(seed), whichone.Conversation([ROOM, TABLE][seed % 2])
    for _ in range(25):
        try:
            turn = talk.hear(anything_that_fits(SCHEMA, draw))
        except whichone.InputError as error:
            assert str(error).startswith("meaning, at ")
            continue
        assert turn.reply
        if turn.ready:
            talk.done()
