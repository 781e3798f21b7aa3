import json
import shutil

import pytest
from playwright.sync_api import sync_playwright
from scenery import DESK

import whichone


class Review:
    """A reviewer at a report. The page's clock stands still, except while the reviewer takes a look."""

    def __init__(self, page, write, folder):
        self.page, self._write, self._folder = page, write, folder
        self.report = folder / "report.html"

    def open(self, cases, name="cases.csv", **options):
        whichone.evaluate(self._write(name, cases), report=self.report, **options)
        self.page.goto(self.report.as_uri())
        return self.page

    def look(self):
        self.page.evaluate("now += 1000")

    def press(self, *keys):
        for key in keys:
            self.look()
            self.page.keyboard.press(key)

    def click_in(self, selector, across=0.5, down=0.5):
        self.page.mouse.click(*self.point_in(selector, across, down))

    def drag(self, selector, start, end):
        self.page.mouse.move(*self.point_in(selector, *start))
        self.page.mouse.down()
        self.page.mouse.move(*self.point_in(selector, *end), steps=2)
        self.page.mouse.up()

    def point_in(self, selector, across, down):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def download(self):
        """The file, and its rows."""
        with self.page.expect_download() as download:
            self.press("d")
        download.value.save_as(file := self._folder / download.value.suggested_filename)
        return file, [json.loads(line) for line in file.read_text().splitlines()]


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def review(browser, write, tmp_path):
    """Any error in the page, and any request for another file, fails the test."""
    shutil.copy(DESK, tmp_path / "desk.json")
    faults = []
    with browser.new_context() as context:
        context.add_init_script("window.now = 0; performance.now = () => window.now")
        review = Review(context.new_page(), write, tmp_path)
        own = review.report.as_uri(), "blob:", "data:"
        review.page.on("pageerror", lambda error: faults.append(error))
        review.page.on("console", lambda message: faults.append(message.text))
        review.page.on("request", lambda one: one.url.startswith(own) or faults.append(one.url))
        yield review
    assert faults == []
