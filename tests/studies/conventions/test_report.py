import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import sync_playwright
from visiting import PHONE

import whichone


@pytest.fixture
def report(write, tmp_path):
    """On eight pairs. `half` parts them into groups of five and three, and `lab` gives each a long name of its own."""
    lines = ["dialogue,speaker,mention,referent,half,lab"]
    for pair in range(8):
        said = ["A,the " + "big " * pair + "square", f"B,a big thing{pair}", f"A,the thing{pair}", f"B,thing{pair}"]
        lines += [f"G{pair},{turn},T1,{pair // 5},{'laboratory' * 4}{pair}" for turn in said]
    sheet = write("games.csv", "\n".join(lines))

    def report(by=()):
        folder = tmp_path / f"by {by}"
        whichone.study_conventions(sheet, folder, by=by)
        return folder / "report.html"

    return report


def parsed(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def after(page, heading, tag):
    return page.find(["h2", "h3"], string=heading).find_next(tag)


def rows_of(table):
    return [[cell.text for cell in row(["th", "td"])] for row in table("tr")]


def test_groups_keep_the_headings_units_and_plots_and_have_their_sizes(report):
    whole, split = parsed(report()), parsed(report("half"))
    assert {one.text for one in whole("h2")} < {one.text for one in split("h2")}
    assert rows_of(after(split, "The groups", "table"))[1:] == [["0", "5", "5", "20"], ["1", "3", "3", "12"]]
    assert rows_of(after(split, "Length", "table"))[0] == ["Repetition", "half 0 (words)", "half 1 (words)"]
    assert [name.text.strip() for name in after(split, "Length", "figure")("span")] == ["half 0", "half 1"]
    assert all(table.caption for page in (whole, split) for table in page("table"))


def test_each_of_many_groups_is_in_a_plot(report):
    page = parsed(report("dialogue"))
    length = after(page, "Length", "div")
    assert [name.text.strip() for name in length.select(".legend span")] == [f"G{pair}" for pair in range(8)]
    assert rows_of(length.table)[0][:2] == ["dialogue", "Repetition 1 (words)"]
    assert len(page.select("details img")) == 8


def test_a_phone_shows_all_of_it_without_scrolling_sideways_or_shrinking_the_plots(report, chromium):
    too_wide = "(all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.innerText)"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(viewport=PHONE)
        for by in ("half", "lab"):
            page.goto(report(by).as_uri())
            assert page.locator("html, .scroll").evaluate_all(too_wide) == []
            assert page.locator("img").first.evaluate("(plot) => plot.width / plot.naturalWidth") > 0.95
