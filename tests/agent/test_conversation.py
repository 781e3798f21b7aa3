"""Transcripts. A line is what the user says, an arrow, the outcome with its referents, and optionally the reply."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenery import row, scene, thing

import whichone

KITCHEN = row("red:cup", "laptop", "blue:cup", "book", "jar", "book", "jar")


def play(transcript, talk=None):
    talk = talk or whichone.Conversation(KITCHEN)
    for line in transcript.strip().splitlines():
        said, expected = (part.strip() for part in line.split("->"))
        turn = talk.hear(said)
        outcome = "unclear" if turn.kind == "unclear" else turn.outcome
        heard = " ".join(["noted"] * (turn.kind == "noted") + [outcome, *sorted(one.id for one in turn.referents)])
        assert (said, f"{heard} | {turn.reply}" if "|" in expected else heard) == (said, expected)
    return talk


def without(*ids):
    return scene(*(entity for entity in KITCHEN.entities if entity.id not in ids))


@pytest.mark.parametrize(("answer", "ids"), [("the red one", "a"), ("blue", "c"), ("left", "a"), ("both", "a c")])
def test_an_answer_narrows_the_question(answer, ids):
    play(f"""
        hand me the cup  -> ambiguous a c | Which one: the red cup or the blue one?
        {answer}         -> found {ids}
    """)


def test_neither_ends_the_question():
    play("""
        the cup  -> ambiguous a c
        neither  -> missing | Then I don't see the cup that you mean.
    """)


def test_a_near_miss_can_be_accepted():
    play(
        """
        the red cup  -> missing | I don't see a red cup; there is a blue one.
        yes          -> found c
        """,
        whichone.Conversation(without("a")),
    )


def test_a_new_request_drops_the_question():
    play("""
        the cup             -> ambiguous a c
        give me the laptop  -> found b
        the right jar       -> found g
    """)


def test_the_other_one_is_of_the_same_type_without_the_modifiers():
    play("""
        the red cup        -> found a
        no, the other one  -> found c | Here is the blue cup.
        the laptop         -> found b
        no, the other one  -> missing | I don't see another laptop.
    """)


def test_a_pronoun_is_the_last_referent_also_as_a_landmark():
    play("""
        pick it up           -> ambiguous a b c d e f g | Which thing do you mean?
        the left book        -> found d
        pick it up           -> found d
        the jar next to it   -> found e
        the book on its right -> found f
        all the cups         -> found a c
        wash them            -> found a c
    """)


def test_what_was_said_identifies_a_thing_in_any_tense():
    play("""
        I recommend the book on the left  -> noted found d
        Anna bought the right book        -> noted found f
        bring me the book I recommended   -> found d
        the book that Anna has bought     -> found f
        which book did I recommend?       -> found d
        the book I wrote                  -> missing | I don't remember that being said of any book.
        the book Anna recommended         -> missing
    """)


def test_who_did_or_owns_what_may_be_said_either_way_round():
    play("""
        Anna wrote the right book        -> noted found f
        my cup is the red one            -> noted found a
        the blue cup is my mother's      -> noted found c
        the book that was written by Anna -> found f
        my cup                           -> found a
        my mother's cup                  -> found c
    """)


def test_one_is_taken_from_the_things_just_named():
    play(
        """
        how many blue cups are there?  -> found b c
        the left one then              -> found b
        the cup. No, wait, the jar     -> found d
        """,
        whichone.Conversation(row("red:cup", "blue:cup", "blue:cup", "jar")),
    )


@pytest.mark.parametrize("rejection", ["not the red one", "I don't want the red one", "the red one is wrong"])
def test_rejecting_an_option_leaves_the_other(rejection):
    play(f"the cup -> ambiguous a c\n{rejection} -> found c")


def test_a_pronoun_does_not_reach_back_past_a_thing_that_is_missing():
    play("""
        the red cup  -> found a
        the fork     -> missing
        pick it up   -> ambiguous a b c d e f g | Which thing do you mean?
        the laptop   -> found b
    """)


def test_a_thing_has_one_owner():
    play("""
        the red cup is Anna's  -> noted found a
        my cup                 -> found c
        the red cup is Bob's   -> noted found a
        Anna's cup             -> ambiguous c
    """)


def test_what_a_thing_holds_identifies_it():
    play("""
        the left jar has sugar in it  -> noted found e
        and the other?                -> found g
        ok then the sugar jar again   -> found e
    """)


def test_owners_and_given_names_identify_things():
    play("""
        the blue cup is Anna's  -> noted found c
        the left jar            -> found e
        call it the spice jar   -> noted found e | I'll call it the spice jar.
        Anna's mug              -> found c
        Bob's mug               -> ambiguous a
        pass me the spice jar   -> found e
    """)


def test_a_statement_about_an_ambiguous_thing_waits_for_the_answer():
    play("""
        I broke the cup     -> noted ambiguous a c
        the blue one        -> found c
        the laptop          -> found b
        the cup I broke     -> found c
    """)


def test_a_correction_moves_the_statement():
    play("""
        I like the left jar  -> noted found e
        no, the other one    -> found g
        the jar I like       -> found g
    """)


def test_a_shortened_form_is_understood_until_a_newcomer_could_be_meant():
    talk = play("""
        the red cup  -> found a
        the laptop   -> found b
        the cup      -> found a
    """)
    assert talk.look(scene(*KITCHEN.entities, thing("h", "cup", x=500, colour="green"))).new == ("h",)
    play("the cup -> ambiguous a c h", talk)


def test_the_speaker_reuses_the_partners_words():
    assert "mug" in play("the blue mug -> found c").describe("c").phrase


def test_later_mentions_grow_no_longer_and_the_partner_understands_them():
    talk = whichone.Conversation(KITCHEN)
    phrases = [talk.describe("d").phrase for _ in range(4)]
    lengths = [len(phrase.split()) for phrase in phrases]
    assert lengths == sorted(lengths, reverse=True) and lengths[-1] < lengths[0]
    play(f"the laptop -> found b\n{phrases[-1]} -> found d", talk)


def test_the_speaker_recomputes_when_the_scene_has_changed():
    talk = whichone.Conversation(without("c"))
    before = talk.describe("a").phrase
    twins = scene(*without("c").entities, replace(KITCHEN.by_id["c"], attributes={"colour": "red"}))
    talk.look(twins)
    after = talk.describe("a").phrase
    assert whichone.point(twins, before).outcome == "ambiguous"
    assert [referent.id for referent in whichone.point(twins, after).referents] == ["a"]


def test_a_thing_that_has_gone_is_said_to_have_gone_and_can_come_back():
    talk = play("I like the red cup -> noted found a")
    assert talk.look(without("a")).reply == "Gone: a cup."
    play("the cup I like -> missing | The red cup has gone.", talk)
    with pytest.raises(whichone.InputError, match="has gone"):
        talk.describe("a")
    talk.look(KITCHEN)
    play("the cup I like -> found a", talk)


def test_a_line_without_a_referring_phrase_does_not_end_the_question():
    play("""
        the cup      -> ambiguous a c
        hello there  -> unclear
        the red one  -> found a
    """)


def test_pointing_answers_a_question():
    talk = play("I want to keep the jar -> ambiguous e g")
    assert [referent.id for referent in talk.choose("g").referents] == ["g"]
    play("pick it up -> found g", talk)


WORDS = "the a cup cups jar book it one other no yes red left of next to I like is Anna's call that not and both , ? 2"


@given(st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join), max_size=6))
def test_any_lines_get_replies_that_agree_with_their_outcomes(lines):
    talk = whichone.Conversation(KITCHEN)
    for turn in map(talk.hear, lines):
        assert turn.reply and bool(turn.referents) == (turn.outcome != "missing")
        assert {referent.id for referent in turn.referents} <= KITCHEN.by_id.keys()
