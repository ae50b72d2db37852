"""The Learn page in Chromium, with the real model."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from srdemo.studies.making.lesson import classes, lesson_sentences, open_to_class
from tests.support.explore_page import (
    choose,
    output,
    panel,
    paste,
    wait_until_drawn,
)
from tests.support.rate_page import mark, start
from tests.support.trees import BIRDS

PAIRS = lesson_sentences("en")


def test_the_lesson_asks_no_other_host(visit, server, data_folder, owner_key):
    page, hosts = visit("about:blank"), set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    page.goto(f"{server[0]}/learn?key={owner_key}")
    page.get_by_text("The lesson’s sentence").click()
    paste(page, BIRDS)
    lesson = panel(page, "lesson")
    for shown in ("nsubj", "lin=+1", "A1", "<shallow>", "✗ forbidden", "Took "):
        expect(lesson).to_contain_text("ird")
        expect(lesson).to_contain_text(shown)
        page.get_by_role("button", name="Next step").click()

    for word in ("sing", "birds"):
        page.locator(".sr-pool").get_by_role("button", name=word).click()
    page.get_by_role("button", name="Compare").click()
    expect(lesson).to_contain_text("Place every word first: 1 to go.")
    page.locator(".sr-pool").get_by_role("button").click()
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".sr-compared")).to_have_text(["Birds sing!", "Sing birds!", "Birds sing!"])
    expect(lesson).to_contain_text("you have 1 word out of place, and the model has 0")

    page.get_by_role("button", name="Next step").click()
    choose(page, "Past")
    expect(output(page)).to_have_text("Birds sang!")

    page.get_by_role("button", name="Next step").click()
    for pair in PAIRS:
        expect(lesson.locator(".output")).to_have_text(pair.output)
        lesson.get_by_role("slider").press("End")
        lesson.get_by_role("button", name="Save").click()
    bleus = panel(page, "verdicts").locator('td[data-column="BLEU"]')
    expect(bleus).to_have_text([f"{pair.bleu:.0f}" for pair in PAIRS])
    page.get_by_text("With a class").click()
    page.get_by_role("button", name="Open them to the class").click()
    student = visit(panel(page, "class").locator("code").inner_text())
    start(student)
    mark(student)
    expect(panel(page, "class").locator('td[data-column="Mean"]', has_text="100")).to_have_count(1)

    page.reload()
    page.get_by_role("button", name="Open them to a new class").click()
    page.get_by_role("button", name="Close it, and open a new one").dblclick()
    expect(panel(page, "earlier-classes").locator("td", has_text="100")).to_have_count(1)
    open_to_class(data_folder, after="lesson")  # As a slower second click would.
    held = [(each.study.name, each.is_open) for each in classes(data_folder)]
    assert held == [("lesson-2", True), ("lesson", False)]
    assert hosts <= {"127.0.0.1", None}


@pytest.mark.parametrize("language", ["en", "fr", "pt"])
def test_bleu_prefers_the_lessons_wrong_sentences_to_its_faithful_ones(language):
    added, reworded, swapped, reordered = (each.bleu for each in lesson_sentences(language))
    assert reworded < reordered < 50 < min(added, swapped)


def test_every_step_works_in_portuguese_and_fits_a_projector(visit, server):
    page = visit(f"{server[0]}/learn")
    page.set_viewport_size({"width": 1280, "height": 720})
    page.get_by_role("combobox", name="Language and model").click()
    page.get_by_role("option", name="Portuguese").click()
    shown = ("armário", "Plur", "A1", "<shallow>", "allowed", "same words", "chaves", "ficaram")
    for step, text in enumerate((*shown, "O médico"), start=1):
        if step > 1:
            page.get_by_role("button", name="Next step").click()
        expect(panel(page, f"step-{step}").get_by_text(text).first).to_be_visible()
        wait_until_drawn(page)
        expect(panel(page, "lesson")).to_be_in_viewport(ratio=0.99)
