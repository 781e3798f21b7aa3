"""What a visitor does to the page, for the tests that drive a browser."""

import base64
import io
import json

from PIL import Image
from playwright.sync_api import expect
from scenery import DESK

PATIENCE = 600_000  # milliseconds; a first run has to fetch and build the models
OPEN = "Open a photo, scene or saved talk"
PHONE = {"width": 390, "height": 740}


def desk_without(*ids):
    return {"entities": [one for one in json.loads(DESK.read_text())["entities"] if one["id"] not in ids]}


def photo(size=(400, 300), colour="tan"):
    Image.new("RGB", size, colour).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def two_cups(image):
    """A detector that needs no model."""
    return [{"label": "cup", "xyxy": [20, 40, 120, 160]}, {"label": "cup", "xyxy": [240, 40, 340, 160]}]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, button, file):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files(file)


def start(page, file):
    choose(page, OPEN, file)
    expect(page.locator("#talk")).to_be_visible(timeout=PATIENCE)


def drop(page, file, event="DragEvent('drop', {dataTransfer})"):
    script = f"""([name, content]) => {{
        const dataTransfer = new DataTransfer(), clipboardData = dataTransfer;
        dataTransfer.items.add(new File([Uint8Array.from(atob(content), (one) => one.charCodeAt(0))], name));
        document.dispatchEvent(new {event});
    }}"""
    page.evaluate(script, [file.name, base64.b64encode(file.read_bytes()).decode()])


def download(page, folder):
    with page.expect_download() as downloading:
        press(page, "Download")
    downloading.value.save_as(file := folder / downloading.value.suggested_filename)
    return file


def say(page, line):
    """Returns once it has been answered, or has failed."""
    page.get_by_label("Your request").fill(line)
    page.keyboard.press("Enter")
    settle(page)


def settle(page):
    is_idle = "() => document.body.ariaBusy === 'false' && !document.querySelector('.pending')"
    page.wait_for_function(is_idle, timeout=PATIENCE)
    page.evaluate("document.getAnimations().forEach((one) => one.finish())")


def last_reply(page):
    return expect(page.locator(".reply").last)


def marked(page, kind):
    """The ids of the things that have this kind of mark."""
    return sorted(page.locator(f".mark.{kind}").evaluate_all("marks => marks.map((mark) => mark.dataset.id)"))


def box_of(page, id):
    return page.locator(f'.thing[data-id="{id}"]').bounding_box()


def ends_of_arrow(page):
    script = """(arrow) => [".shaft", ".head"].map((part) => {
        const { x, y } = arrow.querySelector(part).getPointAtLength(0).matrixTransform(arrow.getScreenCTM());
        return [x, y];
    })"""
    return page.locator(".arrow").evaluate(script)


def middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def holds(box, point):
    return box["x"] <= point[0] <= box["x"] + box["width"] and box["y"] <= point[1] <= box["y"] + box["height"]


def click(page, point):
    page.mouse.click(*point)
    settle(page)
