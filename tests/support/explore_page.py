"""What a person does on the Explore page."""

import csv
from pathlib import Path

from playwright.sync_api import expect


def log_rows(data_folder):
    path = data_folder / "studies" / "explore" / "ratings.csv"
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def choose(page, label):
    page.get_by_role("radio", name=label, exact=True).click()


def paste(page, text):
    choose(page, "Type")
    page.get_by_role("textbox", name="A sentence, a paragraph or a tree").fill(text)
    page.get_by_role("button", name="Go", exact=True).click()


def upload(page, data, name="trees.conllu"):
    choose(page, "Upload")
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def give(page, kind, text, name="file.txt"):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    panel(page, kind).locator("input[type=file]").set_input_files(file)


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return Path(download.value.path()).read_text(encoding="utf-8")


def output(page):
    return page.locator(".sr-output")


def graphs(page):
    return page.locator(".sr-graph")


def panel(page, name):
    return page.locator(f".st-key-{name}")


def rate(page, criterion, share):
    scale = panel(page, criterion)
    slider = scale.get_by_role("slider")
    box = slider.bounding_box()
    slider.click(position={"x": box["width"] * share, "y": box["height"] / 2})
    scale.get_by_role("button", name="Save").click()
    expect(scale.get_by_text("Saved.", exact=True)).to_be_visible()


def expect_alert(page, text):
    """The last run's alert stays beside the new one until the script ends, so wait for it to go."""
    alerts = page.get_by_role("alert")
    expect(alerts.filter(has_text=text)).to_have_count(1)
    expect(alerts).to_have_count(1)


def wait_until_drawn(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    # A control's code and the fonts are fetched on first use, which may be after the script's end.
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    page.evaluate("document.fonts.ready.then(() => {})")
