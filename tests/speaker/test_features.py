from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenery import scene, thing
from talking import MAP, dialogue, pattern

from whichone.speaker.feature_table import CODE_OF, NAMES, Table
from whichone.speaker.features import FEATURES, PAPERS
from whichone.speaker.incremental import incremental
from whichone.speaker.references import situations

FOLLOWERS = scene(thing("a", "fish", 0, 0, colour="green", pattern="dotted", obscured=True), *MAP.entities[2:])
TALK = dialogue(
    *("G a:tc", "F", "F a:to b:co", "G cd:c a:", "G b:o c:r", "G", "G", "F a:t"),
    partner_view=FOLLOWERS,
    people={"G": "p1", "F": "p2"},
    dyad="pair 1",
    number=3,
    ink="orderly",
)


def each(name, *values):
    return dict(zip((name.replace("*", att) for att in ("type", "colour", "other", "relation")), values, strict=True))


def last_of(talk):
    return list(situations(talk))[-1][2]


# Worked out by hand for the last mention of TALK. The map's diagonal is 500.
EXPECTED = {
    **{"Main_Map_type": "fish", "Main_Map_other": "pattern", "Mixedness": True, "Ink_Orderliness": "orderly"},
    **{"other_Att": "pattern", "Missing": False, "Inked_Out": True},
    **each("*_Value", "fish", "blue", "dotted", "top left"),
    **each("*_Difference", False, True, False, False),
    **{"Dyad_ID": "pair 1", "Speaker_ID": "p2", "Speaker_Role": "follower"},
    **{"Count_Vis_Distractors": 3, "Dist_Closest": 0.12, "Count_Intervening_LMs": 2},
    **each("Prop_Vis_Same_*", 0.667, 0.667, 0.333, 0.333),
    **each("Closest_Same_*", False, True, False, True),
    **each("Dist_Closest_Same_*", 0.2, 0.12, 0.2, 0.12),
    **each("Cl_Same_type_Same_*", True, False, True, False),
    **each("Prop_Intervening_*", 0, 0, 0.5, 0.5),
    **{"Last_Men_Speaker_Same": False, "Dist_Last_Mention_Utts": 4, "Dist_Last_Mention_REs": 3, "Dist_Last_RE_Utts": 3},
    **each("Last_Mention_*", False, False, False, False),
    **each("Dist_Last_*_LM_Utts", 5, 7, 5, None),
    **each("Dist_Last_*_LM_REs", 6, 7, 6, None),
    **each("Dist_Last_*_Dial_Utts", 5, 4, 3, 3),
    **each("Dist_Last_*_Dial_REs", 6, 4, 2, 1),
    **each("Last_RE_*", False, False, False, True),
    **each("Count_*_Dial", 2, 3, 3, 1),
    **each("Count_*_LM", 2, 1, 1, 0),
    **{"Quartile": 4, "Dial_No": 3, "Mention_No": 4},
}


@pytest.mark.parametrize("name", PAPERS)
def test_each_feature_of_the_paper_has_its_value(name):
    talk = replace(TALK, utterances=[*TALK.utterances[:-1], replace(TALK.utterances[-1], role="follower")])
    assert last_of(talk).features.get(name) == EXPECTED[name]


def test_precedents_skip_pronouns_and_know_who_spoke():
    precedents = last_of(TALK).precedents
    assert "last" not in precedents
    assert (precedents["single"], precedents["own"], precedents["partner"]) == tuple(map(pattern, ("to", "to", "tc")))


def test_a_thing_that_the_partner_lacks_is_missing():
    assert last_of(dialogue("A b:t", partner_view=FOLLOWERS)).features["Missing"] is True


def test_without_a_view_the_visual_features_are_missing():
    features = last_of(dialogue("A a:t", "B a:t", view=None, partner_view=None)).features
    assert [features.get(name) for name in ("Count_Vis_Distractors", "Missing", "Mention_No")] == [None, None, 2]


def test_a_new_distractor_shows_as_a_change_of_context():
    talk = dialogue("A c:t", "B c:tc")
    flock = scene(*MAP.entities, thing("e", "bird", 50, 60, colour="black"))
    changed = replace(talk, utterances=[talk.utterances[0], replace(talk.utterances[1], view=flock)])
    before, after = (last_of(one).features for one in (talk, changed))
    assert (before["Last_Still_Distinguishes"], before["Change_Distractors"]) == (True, 0)
    assert (after["Last_Still_Distinguishes"], after["Change_Distractors"]) == (False, 1)


def test_measured_values_are_the_same_within_the_tolerance():
    dots = scene(
        *(
            thing(name, "dot", 50 * n, colour=shade)
            for n, (name, shade) in enumerate(zip("abc", (0, 0.1, 0.9), strict=True))
        )
    )
    assert last_of(dialogue("A a:c", view=dots, tolerances={"colour": 0.2})).features["Prop_Vis_Same_colour"] == 0.5


def test_a_thing_with_a_kind_has_that_for_its_head_noun():
    assert [last_of(dialogue(f"A {name}:t")).head for name in "ac"] == ["type", "other"]


MENTIONS = st.builds("{}:{}".format, st.sampled_from(["a", "b", "c", "ad"]), st.sampled_from(["", "t", "co", "r"]))
TURNS = st.lists(
    st.builds(lambda who, said: " ".join([who, *said]), st.sampled_from("AB"), st.lists(MENTIONS, max_size=3))
)


@given(TURNS, st.sampled_from(["t", "c", "tco"]), st.lists(MENTIONS, max_size=2), TURNS)
def test_changing_the_future_changes_only_the_quartile(past, answer, rest_of_turn, future):
    *_, (_, _, now) = known = list(situations(dialogue(*past, "A a:r")))
    longer = dialogue(*past, " ".join([f"A a:{answer}", *rest_of_turn]), *future)
    again = list(situations(longer))[len(known) - 1][2]
    assert set(now.features) <= set(FEATURES)
    assert replace(again, features={**again.features, "Quartile": now.features["Quartile"]}) == now


def test_the_incremental_algorithm_and_its_variants():
    table = Table.of([last_of(dialogue("A b:t"))])
    other = CODE_OF[pattern("o")]
    assert NAMES[incremental(table)] == ["colour+type"]
    assert NAMES[incremental(table, favoured=other)] == ["colour+other+type"]
    assert NAMES[incremental(table, ["colour", "other"], kept=CODE_OF[pattern("r")])] == ["relation+type"]
