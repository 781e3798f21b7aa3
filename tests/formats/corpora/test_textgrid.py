import pytest

from whichone import InputError
from whichone.formats.corpora.textgrid import textgrid_tiers

LONG = '''File type = "ooTextFile"
Object class = "TextGrid"

xmin = -1.5
xmax = 20
tiers? <exists>
size = 2
item []:
    item [1]:
        class = "TextTier"
        name = "bell"
        xmin = -1.5
        xmax = 20
        points: size = 1
        points [1]:
            number = -0.5
            mark = "ding"
    item [2]:
        class = "IntervalTier"
        name = "A"
        xmin = -1.5
        xmax = 20
        intervals: size = 2
        intervals [1]:
            xmin = -1.5
            xmax = -2.5e-01
            text = "the ""red"" cup! item [3]:
12"
        intervals [2]:
            xmin = -2.5e-01
            xmax = 2E+1
            text = "last"'''
SHORT = '''File type = "ooTextFile"
Object class = "TextGrid"
-1.5 20 <exists> 2 ! a comment, with 1 "text"
"TextTier" "bell" -1.5 20 1
-0.5 "ding"
"IntervalTier" "A" -1.5 20 2
-1.5 -2.5e-01 "the ""red"" cup! item [3]:
12"
-2.5e-01 2E+1 "last"'''


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("text", [LONG, SHORT, LONG.replace("\n", "\r\n") + "\r\n"], ids=["long", "short", "windows"])
def test_every_interval_and_point_is_read_with_its_sign(text, encoding, write):
    assert textgrid_tiers(write("a.TextGrid", text.encode(encoding))) == {
        "bell": [(-500, -500, "ding")],
        "A": [(-1500, -250, 'the "red" cup! item [3]:\n12'), (-250, 20_000, "last")],
    }


@pytest.mark.parametrize("text", [LONG, SHORT], ids=["long", "short"])
def test_a_file_that_is_cut_off_anywhere_is_refused(text, write):
    for length in range(text.index("-1.5"), len(text)):
        with pytest.raises(InputError, match=r"a\.TextGrid: .*cut off"):
            textgrid_tiers(write("a.TextGrid", text[:length]))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('"A" -1.5 20 2', '"A" -1.5 20 1', "line 9 .* should end"), ("-0.5", "-0,5", "line 5 has -0,5 where a number")],
)
def test_a_wrong_size_or_number_is_named_by_its_line(old, new, message, write):
    with pytest.raises(InputError, match=message):
        textgrid_tiers(write("a.TextGrid", SHORT.replace(old, new)))
