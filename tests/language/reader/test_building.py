"""From labels to meanings. No test here needs the reader's weights."""

import json
from pathlib import Path

import pytest

from training.reader.notation import from_inline
from whichone import InputError
from whichone.core.description import EVERY, PLURAL, THE, Colour, Description, Determiner, Distance, Measure, Said
from whichone.core.meaning import Meaning
from whichone.formats.meanings import parsed
from whichone.language import ENGLISH
from whichone.language.reader.reading import Reader, graphs_of

WRITTEN = Path(__file__).parents[3] / "training" / "reader" / "written"


def meaning(labelled):
    graph = from_inline(labelled)
    line = " ".join(graph.words)
    for ending in ("s", "m", "d", "ll", "re", "ve"):
        line = f"{line} ".replace(f" '{ending} ", f"'{ending} ").strip()
    (reading,) = Reader(lambda words: [(graph, 0.0)] if len(words) == len(graph.words) else graphs_of(words))(line)
    return reading.meaning


def said(things):
    return [ENGLISH.realise(thing.without_words()) for thing in things]


def test_an_act_has_its_roles():
    built = meaning("Hand/bring me/me>Hand the apple/thing>Hand from/from>apple the bowl/thing>from , please")
    (act,) = built.acts
    assert (act.kind, act.verb, act.mood, built.doubts) == ("bring", "hand", "order", ())
    assert said([*act.themes, act.source, act.recipient]) == ["the apple", "the bowl", "me"]


@pytest.mark.parametrize(
    ("labelled", "mood"),
    [
        ("refuse/not>pick to pick/take up/particle>pick the kettle/thing>pick", "ban"),
        ("avoid/avoid the kettle/thing>avoid", "ban"),
        ("take/take neither/not>cup the cup/thing>take", "ban"),
        ("don't/not>avoid avoid/avoid the kettle/thing>avoid", "permit"),
        ("you can/may>open open/open it/thing>open now", "permit"),
    ],
)
def test_an_act_may_be_banned_or_allowed(labelled, mood):
    assert [act.mood for act in meaning(labelled).acts] == [mood]


def test_one_denial_may_serve_two_verbs():
    built = meaning("don't/not>open open/open the box/thing>open or move/put=don't the vase/thing>move")
    assert [act.mood for act in built.acts] == ["ban", "ban"]


def test_what_is_to_be_first_comes_first_and_a_pronoun_is_its_antecedent():
    first, second = meaning("close/close the box/thing>close but first/first>fill fill/act it/thing>fill=box").acts
    assert (first.verb, second.verb, first.themes[0].type) == ("fill", "close", "box")
    assert first.themes[0].mention == second.themes[0].mention is not None


def test_what_the_line_takes_back_is_gone():
    built = meaning("hand/bring me/me>hand the left/undone book/undone acutally both/count>books books/things>hand")
    assert (built.acts[0].themes, built.doubts) == ((Description(Determiner.exactly(2), "book"),), ())


@pytest.mark.parametrize(
    ("labelled", "doubt"),
    [
        ("open/open the fridge/thing>open if it rains/when", "rains"),
        ("pour/act the tea/thing>pour without/x spilling/x", "without spilling"),
        ("take/take the cup/thing>take or/or>take the bowl/thing>take", "or the bowl"),
        ("take/take the cup/thing>take . Never mind/cancel", "mind"),
        ("clear/act the desk/thing>clear except/except>clear the lamp/thing>except", "except the lamp"),
        ("move/put it/thing>move 3/amount>left parsecs/unit>3 left/left>move", "3 parsecs"),
    ],
)
def test_a_word_that_finds_no_use_holds_the_line_back(labelled, doubt):
    assert meaning(labelled).doubts == (doubt,)


@pytest.mark.parametrize(
    ("labelled", "phrase"),
    [
        ("the non/not>yellow - yellow/quality>cushion cushion/thing>*", "the cushion but not yellow"),
        ("the cup/thing>* , not/not>blue pale/quality>cup blue/quality>cup", "the cup but not light blue"),
        ("a cup/thing>* not/not>red red/quality>cup or/or>cup pink/quality>cup", "cup but not red or pink"),
        ("the cups/things>* except/except>cups the blue/thing>except", "the cups but not the blue one"),
        ("the pale/quality>cup blue/quality>cup cup/thing>*", "the light blue cup"),
        ("the read/quality>cup or/or>cup blue/quality>cup cup/thing>*", "the red or blue cup"),
        ("the 2nd/nth>left knife/thing>* from the left/left>knife", "the second knife from the left"),
        ("the last/nth>left knife/thing>* from the left/left>knife", "the first knife from the right"),
        ("Anna/owner>mug 's coffee/name>mug mug/thing>*", "Anna's coffee mug"),
        ("the bin/thing>* two/name>bin", "the bin number 2"),
        ("the row/shape>jars of three/count>jars jars/things>*", "the row of three jars"),
        ("the cup/thing>* closest/closest>cup to the door/thing>closest", "the cup closest to the door"),
        ("the desk/thing>* . A lamp/thing is left/left>lamp of it/thing>left=desk", "the desk to the right of lamp"),
    ],
)
def test_modifiers_make_a_description(labelled, phrase):
    built = meaning(labelled)
    assert (said(built.things), built.doubts) == ([phrase], ())


def test_an_exception_has_the_noun_of_what_it_is_set_against():
    (thing,) = meaning("not/except>other the red/quality>cup cup/thing>not but the other/thing>*").things
    assert (thing.type, thing.excluded[0].colours) == ("cup", (Colour(("red",)),))


def test_a_denied_colour_is_still_a_colour():
    (thing,) = meaning("the cup/thing>* that is not/not>navy navy/quality>cup").things
    assert thing.excluded == (Description(colours=(Colour(("navy",)),)),)


def test_a_pair_is_one_thing_but_a_plural_that_is_spelt_like_it_is_not():
    (pair,) = meaning("the reading/name>glasses glasses/things>*").things
    (several,) = meaning("the wine/name>glasses glasses/things>*").things
    assert (pair.determiner, several.determiner, several.type) == (THE, PLURAL, "wine glass")


def test_two_verbs_share_all_their_objects():
    acts = meaning("wash/act=cup and dry/act the cup/thing>dry and the plate/thing>dry").acts
    assert [said(act.themes) for act in acts] == [["the cup", "the plate"]] * 2


def test_them_is_not_only_the_thing_that_it_points_back_at():
    _, second = meaning("get/take the cup/thing>get and the plate/thing>get and wash/act them/things>wash=cup").acts
    assert said(second.themes) == ["them"]


def test_two_ends_are_two_things():
    (act,) = meaning("take/take the left/left>jars and right/right>jars jars/things>take").acts
    assert said(act.themes) == ["the jar on the left", "the jar on the right"]


def test_each_of_several_sources_has_its_own_things():
    (act,) = meaning("take/take the cups/things>take off/from>cups the desk/thing>off and the tray/thing>off").acts
    assert [(one.determiner, one.relations[0].landmarks[0].type) for one in act.themes] == [
        (EVERY, "desk"),
        (EVERY, "tray"),
    ]


def test_a_measure_keeps_its_value_as_it_was_said():
    (thing,) = meaning("the box/thing>* over/big>box 100/value>over kg/unit>100").things
    assert (thing.determiner, thing.measures) == (THE, (Measure("more", "over", value="100 kg"),))


@pytest.mark.parametrize(
    ("labelled", "distance"),
    [
        ("move/put it/thing>move 10/amount>left cm/unit>10 left/left>move", Distance(0.1, "metre")),
        ("move/put it/thing>move two/amount>left squares left/left>move", Distance(2)),
        ("put/put it/thing>put left/left>put of 9/thing>left , one/gap>left space apart", Distance(1, is_gap=True)),
    ],
)
def test_a_goal_has_its_distance(labelled, distance):
    assert [(place.name, place.distance) for place in meaning(labelled).acts[0].goal] == [("left", distance)]


def test_a_question_keeps_its_claim_apart_from_its_thing():
    query = meaning("is/is the left/left>cup cup/thing>is red/quality>is ?").query
    assert (query.form, query.about.colours, query.claim.colours) == ("is", (), (Colour(("red",)),))


def test_a_statement_gives_a_fact_an_owner_or_a_name():
    lines = [
        "Anna/doer>bought bought/tell the cup/thing>bought",
        "the cup/thing>is is/tell not/not>is mine/me>is",
        "call/call the vase/thing>call Grandma/title>call 's/title>call urn/title>call",
    ]
    assert [(one.said, one.name) for line in lines for one in meaning(line).statements] == [
        ((Said("buy", "anna"),), None),
        ((Said("own", "i", negated=True),), None),
        ((), "grandma's urn"),
    ]


def test_a_command_of_too_many_steps_is_refused():
    with pytest.raises(InputError, match="more than 20 steps"):
        meaning("go/go " * 21)


@pytest.mark.parametrize("file", sorted(WRITTEN.glob("*.txt")), ids=lambda file: file.stem)
def test_the_meanings_of_written_lines_come_back_from_their_json(file):
    lines = [line for line in file.read_text("utf-8").splitlines() if line and not line.startswith("#")]
    for built in map(meaning, lines[::5]):
        assert parsed(Meaning, json.loads(json.dumps(built.to_dict()))) == built


@pytest.mark.parametrize(
    "labelled",
    [
        "bring/bring a hammer/thing>bring but not Tom/owner>hammer 's",
        "the bolt/thing>* that is neither/not>brass brass/quality>bolt nor 60/value>bolt mm/unit>60",
        "the bolt/thing>* that is not/not>brass brass/quality>bolt and not/not>brass 60/value>bolt mm/unit>60",
    ],
)
def test_a_denial_that_the_network_has_lost_is_unheard(labelled):
    assert meaning(labelled).unheard in (("not",), ("nor",))


def test_what_is_taken_back_still_lends_its_noun_and_is_an_antecedent():
    def first_theme(*labelled):
        graphs = {graph.words: graph for graph in map(from_inline, labelled)}
        (reading,) = Reader(lambda words: [(graphs[words], 0.0)])(" ".join(next(iter(graphs))))
        return said(reading.meaning.acts[0].themes)

    before = "get/take the green/quality>book book/thing>get"
    assert first_theme("get/take the green/undone book/undone no the red/quality>one one/thing>get", before) == [
        "the red book"
    ]
    assert first_theme("get/undone the green/undone book/undone no open/open it/thing>open", before) == [
        "the green book"
    ]
