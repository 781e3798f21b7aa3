import pytest
from conversing import last_of

from whichone import Entity, Scene


def on_the_table(id, label, x, y, size, level=0.75, **attributes):
    return Entity(id, label, attributes=attributes, centre=(x, y, level + size[2] / 2), size=size)


SMALL, BIG = (0.05, 0.05, 0.05), (0.08, 0.08, 0.08)
TABLE = Scene(
    [
        on_the_table("table", "table", 0, 0, (1.2, 0.8, 0.75), level=0),
        on_the_table("red", "block", -0.3, -0.2, SMALL, colour="red"),
        on_the_table("blue", "block", -0.1, -0.2, SMALL, colour="blue"),
        on_the_table("big", "block", 0.1, -0.2, BIG, colour="blue"),
        on_the_table("white", "block", 0.1, -0.2, SMALL, level=0.83, colour="white"),
        on_the_table("bowl", "bowl", 0, 0.2, (0.2, 0.2, 0.08)),
        on_the_table("apple", "apple", 0, 0.2, (0.07, 0.07, 0.07), level=0.755),
        on_the_table("mug", "mug", 0.17, 0.2, (0.08, 0.08, 0.1)),
        on_the_table("tray", "tray", -0.4, 0.2, (0.3, 0.2, 0.02)),
        on_the_table("keys", "keys", -0.4, 0.2, (0.06, 0.04, 0.01), level=0.77),
        on_the_table("plate", "plate", 0.45, -0.2, (0.2, 0.2, 0.02)),
        on_the_table("pen", "pen", 0, -0.6, (0.14, 0.01, 0.01), level=1, held=True),
    ],
    viewpoint={"position": (0, -0.8, 1.3), "facing": (0, 1, 0)},
)


@pytest.mark.parametrize(
    ("asked", "reply"),
    [
        ("what is in the bowl?", "I see an apple in the bowl."),
        ("what is under the white block?", "I see the big blue block under the white block."),
        ("what is under the red block?", "I see a table under the red block."),
        ("which blocks are blue?", "I see the big blue block and the small blue block."),
        ("which block is on the tray?", "I don't see a block on the tray; there are four blocks, but not there."),
        ("is anything on the plate?", "No, I see nothing on the plate."),
        ("is there anything in the bowl?", "Yes, I see an apple in the bowl."),
        ("is there a red block?", "Yes, there is a red block."),
        ("is the bowl empty?", "No, I see an apple in it."),
        ("is the apple on the plate?", "No, it is in the bowl."),
        ("how many blocks are on the tray?", "There are none."),
        ("how many blue blocks are there?", "There are two blue blocks."),
        ("how many blocks are on the shelf?", "I see four blocks, but I don't see a shelf."),
        ("what colours are the blocks?", "They are blue, red and white."),
        ("where is the mug?", "The mug is on the table, next to the bowl."),
        ("where is the white block?", "The white block is on the big blue block."),
        ("where is the red block?", "The red block is on the table, to the left of the small blue block."),
        ("where are the keys?", "The keys are on the tray."),
        ("where is the pen?", "I am holding the pen."),
    ],
)
def test_a_question_about_a_table_top_gets_a_plain_answer(asked, reply):
    assert last_of(TABLE, asked).reply == reply
