import pytest
from scenery import DESK

from whichone import Conversation
from whichone.serving.web.verdicts import verdict_of


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["the laptop"], "found"),
        (["put the red cup on the laptop"], "found"),
        (["put the red cup on the fork"], "missing"),
        (["is there a fork?"], "missing"),
        (["put the laptop next to the cup"], "ambiguous"),
        (["don't touch the cup"], "ambiguous"),
        (["what colour is the cup?"], "ambiguous"),
        (["put the red cup"], "asking"),
        (["take the blue cup if it is clean"], "asking"),
        (["undo that"], "impossible"),
        (["what is new?"], "answered"),
        (["how many cups are there?"], "answered"),
        (["is the red cup on the laptop?"], "answered"),
        (["whose is the laptop?"], "unknown"),
        (["I bought the blue cup"], "noted"),
        (["don't touch the laptop"], "noted"),
        (["don't touch the laptop", "the laptop"], "forbidden"),
        (["don't open the laptop", "open the laptop"], "forbidden"),
        (["take the laptop, but don't touch the laptop"], "forbidden"),
        (["the cup", "5"], "unclear"),
        (["hello"], None),
    ],
)
def test_a_verdict_is_what_the_reply_says(lines, expected):
    talk = Conversation(DESK)
    verdict = verdict_of([talk.hear(line) for line in lines][-1])
    assert (verdict and verdict["outcome"]) == expected
