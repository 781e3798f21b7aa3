import gzip

import pytest

import whichone
from whichone.formats.corpora.elan import elan_tiers


def aligned(name, start, end, text):
    return (
        f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="{name}" TIME_SLOT_REF1="{start}" TIME_SLOT_REF2="{end}">'
        f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"
    )


def referring(name, parent, text, previous=None):
    after = f'PREVIOUS_ANNOTATION="{previous}"' if previous else ""
    return (
        f'<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="{name}" ANNOTATION_REF="{parent}" {after}>'
        f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>"
    )


def tier(name, parent, *annotations):
    return f'<TIER TIER_ID="{name}" PARENT_REF="{parent}">{"".join(annotations)}</TIER>'


def eaf(*children):
    """Children come before their parents, and the licence has no URL."""
    times = {"start": 1000, "early": 1500, "open1": None, "open2": None, "late": 3000, "end": 5000}
    slots = "".join(
        f'<TIME_SLOT TIME_SLOT_ID="{slot}"' + (f' TIME_VALUE="{time}"/>' if time else "/>")
        for slot, time in times.items()
    )
    said = aligned("u", "start", "end", "put the red cup by the laptop")
    return (
        f"<ANNOTATION_DOCUMENT><LICENSE>Ours</LICENSE><TIME_ORDER>{slots}</TIME_ORDER>"
        f'{"".join(children)}<TIER TIER_ID="A">{said}</TIER></ANNOTATION_DOCUMENT>'
    )


CUP, LAPTOP = "the red cup", "the laptop"
MENTIONS = {
    "symbolic subdivision": ([referring("m2", "u", LAPTOP, "m1"), referring("m1", "u", CUP)], (1000, 3000, 3000)),
    "time subdivision": (
        [aligned("m1", "start", "open2", CUP), aligned("m2", "open2", "end", LAPTOP)],
        (1000, 3000, 3000),
    ),
    "included in": ([aligned("m1", "start", "early", CUP), aligned("m2", "late", "end", LAPTOP)], (1000, 1500, 3000)),
}
REFERENTS = tier("A-referent", "A-mention", referring("r1", "m1", "c1"), referring("r2", "m2", "l1"))


@pytest.mark.parametrize("kind", MENTIONS)
def test_each_annotation_has_its_own_words_and_time(kind, write):
    annotations, (start, end, second_start) = MENTIONS[kind]
    path = write("talk.eaf.gz", gzip.compress(eaf(REFERENTS, tier("A-mention", "A", *annotations)).encode()))
    assert elan_tiers(path)["A-referent"] == [(start, end, "c1"), (second_start, 5000, "l1")]
    (talk,) = whichone.read_corpus(path.parent, format="elan").dialogues
    heard = [(mention.words, *mention.referents) for mention in talk.utterances[0].mentions]
    assert (talk.id, heard) == ("talk", [(CUP, "c1"), (LAPTOP, "l1")])


def test_subdivisions_nest(write):
    halves = tier("halves", "A", *MENTIONS["time subdivision"][0])
    quarters = tier("quarters", "halves", aligned("q1", "start", "open1", "a"), aligned("q2", "open1", "open2", "b"))
    eighths = tier("eighths", "quarters", referring("e1", "q2", ""), referring("e2", "q2", "c", "e1"))
    tiers = elan_tiers(write("talk.eaf", eaf(eighths, quarters, halves)))
    assert (tiers["quarters"], tiers["eighths"]) == ([(1000, 2000, "a"), (2000, 3000, "b")], [(2500, 3000, "c")])


@pytest.mark.parametrize(
    "child",
    [tier("B", "A", referring("r", "lost", "x")), tier("B", "A", aligned("b", "lost", "end", "x")), tier("B", "B")],
)
def test_a_reference_that_leads_nowhere_is_refused(child, write):
    with pytest.raises(whichone.InputError, match=r"talk\.eaf: this ELAN file is damaged"):
        elan_tiers(write("talk.eaf", eaf(child)))


def spoken(write, **tiers):
    """Each tier has an annotation that is early, and one that is late."""
    listed = "".join(
        f'<TIER TIER_ID="{name}">{aligned(f"{name}1", "start", "early", early)}'
        f"{aligned(f'{name}2', 'late', 'end', late)}</TIER>"
        for name, (early, late) in tiers.items()
    )
    document = eaf().partition("<TIER ")[0] + listed + "</ANNOTATION_DOCUMENT>"
    (talk,) = whichone.read_corpus(write("talk.eaf", document)).dialogues
    return [(one.speaker, mention.words) for one in talk.utterances for mention in one.mentions]


def test_one_tier_may_hold_all_that_is_said(write):
    shared = {"text": (CUP, LAPTOP), "referent": ("c1", "l1")}
    assert spoken(write, **shared) == [("speaker", CUP), ("speaker", LAPTOP)]
    assert spoken(write, **shared, Speaker=("A", "B"), notes=("a cough", "")) == [("a", CUP), ("b", LAPTOP)]


def test_a_tier_of_mentions_outranks_one_of_words(write):
    tiers = {"A": (CUP, LAPTOP), "A_mention": (CUP, LAPTOP), "A_words": ("red", "the"), "A_referent": ("c1", "l1")}
    assert spoken(write, **tiers) == [("a", CUP), ("a", LAPTOP)]
