import json

import pytest
from rendering import BLANK
from scenery import thing

import whichone
from whichone import Agent, Conversation, Entity, InputError, Scene

PICTURE = Scene(
    [
        thing("table", "table", 0, 100, 640, 380),
        thing("m1", "mug", 100, 200),
        thing("bowl", "bowl", 160, 200),
        thing("m2", "mug", 400, 200),
        *(thing(f"c{n}", "pen", x, 400, 20) for n, x in enumerate([20, 50, 80, 500, 530])),
    ]
)
PLACES = {"m1": (2, 0.5), "bowl": (2, 0.3), "m2": (2, -0.5), "m3": (-2, -0.5), "m4": (4, 1)}
THINGS = [
    Entity("table", "table", centre=(2, 0, -0.4), size=(1, 2, 0.7)),
    *(Entity(id, "bowl" if id == "bowl" else "mug", centre=(*at, 0), size=(0.1,) * 3) for id, at in PLACES.items()),
]


def pointed(scene, phrase, **gesture):
    answer = whichone.point(scene, phrase, **gesture)
    return " ".join([answer.outcome, *sorted(referent.id for referent in answer.referents)])


@pytest.mark.parametrize(
    ("phrase", "at", "expected"),
    [
        ("that mug", (175, 220), "found m1"),
        ("that mug", (270, 220), "ambiguous m1 m2"),
        ("that", (175, 220), "found bowl"),
        ("that one", (420, 220), "found m2"),
        ("pick it up", (420, 220), "found m2"),
        ("that", (300, 330), "found table"),
        ("that fork", (420, 220), "missing"),
        ("those pens", (55, 420), "found c0 c1 c2"),
        ("those", (520, 420), "found c3 c4"),
        ("those two pens", (520, 420), "found c3 c4"),
        ("all the pens", (520, 420), "found c0 c1 c2 c3 c4"),
        ("that mug right of the bowl", (390, 220), "found m2"),
    ],
)
def test_a_pixel_chooses_among_what_fits_the_words(phrase, at, expected):
    assert pointed(PICTURE, phrase, at=at) == expected


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize(
    ("phrase", "direction", "expected"),
    [
        ("that mug", (2, -0.3, 0), "found m2"),
        ("that mug", (2, 0.5, 0), "found m1"),  # which hides m4
        ("that", (2, 0.3, 0), "found bowl"),
        ("that mug", (-2, -0.5, 0), "found m3"),
    ],
)
def test_a_ray_chooses_among_what_fits_the_words(closed, phrase, direction, expected):
    assert pointed(Scene(THINGS, closed=closed), phrase, ray=((0, 0, 0), direction)) == expected


@pytest.mark.parametrize("closed", [True, False])
def test_a_rough_ray_finds_the_mug_beside_a_bowl_but_not_one_of_two_equally_near(closed):
    room = Scene(THINGS[:5], closed=closed)
    assert pointed(room, "that mug", ray=((0, 0, 0), (2, 0.3, 0))) == "found m1"
    assert pointed(room, "that mug", ray=((0, 0, 0), (1, 0, 0))) == "ambiguous m1 m2"


def test_pointing_away_from_the_only_bowl_raises_a_doubt_but_does_not_make_it_missing():
    near, away = (whichone.point(Scene(THINGS), "that bowl", ray=((0, 0, 0), (x, 0, 0))) for x in (1, -1))
    assert (near.outcome, away.outcome, away.probabilities["missing"]) == ("found", "ambiguous", 0)
    assert away.referents[0].id == "bowl"


def test_in_a_conversation_a_gesture_answers_a_question_and_outranks_the_topic():
    talk = Conversation(PICTURE)
    assert talk.hear("the mug").outcome == "ambiguous"
    lines = [("that one", 420), ("take that", 175), ("no, that one", 120), ("pick it up", None)]
    turns = [talk.hear(line, at=x and (x, 220)) for line, x in lines]
    assert [[one.id for one in turn.referents] for turn in turns] == [["m2"], ["bowl"], ["m1"], ["m1"]]


def test_a_far_gesture_does_not_lose_a_thing_that_is_only_just_likely():
    scene = Scene([Entity("m", "mug", (0, 0, 40, 40), score=0.55), thing("b", "bowl", 900)])
    assert pointed(scene, "that mug", at=(920, 20)) == "ambiguous m"


def test_in_an_open_room_neither_size_nor_a_gesture_against_the_words_settles_it():
    larger = Entity("m2", "mug", centre=(2, -0.5, 0), size=(0.13,) * 3)
    room = Scene([*THINGS[:3], larger], closed=False)
    assert pointed(room, "that mug", ray=((0, 0, 0), (2, -0.01, 0))) == "ambiguous m1 m2"
    assert pointed(room, "the mug next to the bowl", ray=((0, 0, 0), (2, -0.5, 0))) == "ambiguous m1 m2"


def test_a_gesture_needs_no_description_to_answer_a_question():
    talk = Conversation(PICTURE)
    talk.hear("the mug")
    assert [one.id for one in talk.hear("there", at=(420, 220)).referents] == ["m2"]


def test_a_statement_is_noted_although_the_gesture_goes_with_the_request_after_it():
    talk = Conversation(PICTURE)
    talk.hear("I bought the bowl. Give me that", at=(630, 470))
    assert any("bought" in said for said in talk.said_of("bowl"))


def test_the_command_takes_a_ray(run, write):
    room = write("room.json", Scene(THINGS).to_dict())
    _, out, _ = run("point", "that mug", room, "--ray", "0,0,0,-2,-0.5,0", "--json")
    assert [one["id"] for one in json.loads(out)["referents"]] == ["m3"]


@pytest.mark.parametrize(
    ("scene", "gesture", "message"),
    [
        (PICTURE, {"ray": ((0, 0, 0), (1, 0, 0))}, "needs a scene with positions"),
        (Scene(THINGS), {"ray": ((0, 0, 0), (0, 0, 0))}, "no length"),
        (Scene(THINGS), {"ray": ((0, 0), (1, 0, 0))}, "an origin and a direction"),
        (Scene(THINGS), {"at": (1, 2)}, "no picture"),
        (PICTURE, {"at": (1, float("nan"))}, "finite"),
        (PICTURE, {"at": (1, 2), "ray": "0,0,0,1,0,0"}, "not both"),
        (BLANK, {"at": (400, 2)}, "outside the photo"),
    ],
)
def test_a_bad_gesture_gets_one_message(scene, gesture, message):
    with pytest.raises(InputError, match=message):
        Agent(detector=lambda _: []).point(scene, "that mug", **gesture)
