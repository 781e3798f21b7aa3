import pytest
from playwright.sync_api import expect, sync_playwright
from visiting import two_cups

import whichone

expect.set_options(timeout=20_000)

FAKE_CAMERA = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FAKE_CAMERA)


@pytest.fixture
def blank(browser):
    """A tab of a new visitor. Any error in the page, or anything that its security policy blocks, fails the test."""
    with browser.new_context() as context:
        faults = []
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        yield context.new_page()
    assert faults == []


@pytest.fixture(scope="module")
def address(serving):
    with serving(whichone.Agent(detector=two_cups)) as address:
        yield address


@pytest.fixture
def page(blank, address):
    """On the start page. Any request to another place fails the test."""
    strays = []
    blank.on("request", lambda request: address in request.url or strays.append(request.url))
    blank.goto(address)
    yield blank
    assert strays == []
