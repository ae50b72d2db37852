"""Explore and Learn keep a person's place, in Chromium."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from srdemo.trees.formats.packing import pack
from tests.support.explore_page import (
    choose,
    log_rows,
    output,
    panel,
    paste,
    upload,
    wait_until_drawn,
)
from tests.support.trees import BIRDS, DOGS, tree_of


def disconnectable(visit, address):
    page = visit("about:blank")
    page.add_init_script(
        "WebSocket = class extends WebSocket {"
        " constructor(...given) { super(...given); window.socket = this; } };"
    )
    page.goto(address)
    return page


@contextmanager
def offline(page):
    """The server forgets the session meanwhile, as it does at a restart."""
    go = page.locator(".st-key-from-Type button").last
    wait_until_drawn(page)
    page.context.set_offline(True)
    page.evaluate("window.socket.close()")
    expect(go).to_be_disabled()
    yield
    page.context.set_offline(False)
    expect(go).to_be_enabled()


def test_a_file_its_edits_the_settings_and_a_rating_outlast_the_session(visit, server, data_folder):
    page = disconnectable(visit, server[0])
    upload(page, (DOGS + BIRDS).encode())
    page.get_by_role("button", name="Next").click()
    expect(output(page)).to_have_text("Birds sing!")
    choose(page, "Past")
    expect(output(page)).to_have_text("Birds sang!")
    choose(page, "Deep")
    expect(panel(page, "realization")).to_contain_text("track:deep")
    expect(page.get_by_label("Meaning needs a reference")).to_be_visible()
    scale = panel(page, "readability")
    scale.get_by_role("slider").press("End")
    with offline(page):
        scale.get_by_role("button").dispatch_event("click")
        expect(scale).to_contain_text("Not saved yet")
    scale.get_by_role("button").dispatch_event("click")
    expect(scale.get_by_text("Saved.", exact=True)).to_be_visible()
    row = log_rows(data_folder)[-1]
    assert (row["track"], row["score"]) == ("deep", "100") and "sang" in row["output"]
    expect(page.get_by_label("Sentence (1 to 2)")).to_have_value("2")
    page.get_by_role("button", name="Undo the change").click()
    expect(output(page)).to_contain_text("irds sing")


def lose_session(page):
    with offline(page):
        pass


def test_every_sentences_edits_outlast_the_session_and_the_first_click_counts(visit, server):
    page = disconnectable(visit, server[0])
    paste(page, "Birds sing. Dogs bark.")
    expect(output(page)).to_have_text("Birds sing.")
    choose(page, "Past")
    expect(output(page)).to_have_text("Birds sang.")
    page.get_by_role("button", name="Next").click()
    expect(output(page)).to_have_text("Dogs bark.")
    lose_session(page)
    choose(page, "Future")
    expect(output(page)).to_have_text("Dogs will bark.")
    expect(page.get_by_text("The connection was lost")).to_be_visible()
    lose_session(page)
    page.get_by_role("button", name="Previous").click()
    expect(output(page)).to_have_text("Birds sang.")

    page.get_by_role("button", name="Next").click()
    expect(output(page)).to_have_text("Dogs will bark.")
    paste(page, "Cats sleep. Birds sing. Dogs bark.")
    expect(page.get_by_label("Sentence (1 to 3)")).to_have_value("3")
    expect(output(page)).to_have_text("Dogs will bark.")
    paste(page, "Fish swim. Bees hum. Owls hunt.")
    expect(output(page)).to_have_text("Fish swim.")


def test_a_french_lesson_keeps_its_text_language_and_step_through_a_lost_session_and_a_reload(
    visit, server
):
    page, sentence = disconnectable(visit, f"{server[0]}/learn?step=5"), "Les enfants parlaient."
    page.get_by_text("The lesson’s sentence").click()
    page.get_by_role("combobox", name="Language and model").click()
    page.get_by_role("option", name="French").click()
    expect(page.get_by_placeholder("Type a sentence in French")).to_be_visible()
    paste(page, sentence)
    wait_until_drawn(page)
    expect(panel(page, "candidates")).to_be_visible()
    lose_session(page)
    page.get_by_role("button", name="Next step").click()
    expect(panel(page, "realization")).to_contain_text("fine-tuned on French")
    expect(output(page)).to_have_text(sentence)
    page.reload()
    expect(output(page)).to_have_text(sentence)
    lose_session(page)
    page.get_by_role("link", name="Explore").click()
    expect(panel(page, "readability")).to_contain_text(sentence)
    expect(page.get_by_role("combobox", name="Language and model")).to_have_value(
        re.compile("French")
    )


def test_a_reload_and_back_keep_every_edit_and_another_tab_starts_afresh(page, server):
    paste(page, "Birds sing. Dogs bark.")
    expect(output(page)).to_have_text("Birds sing.")
    choose(page, "Past")
    expect(output(page)).to_have_text("Birds sang.")
    page.get_by_role("button", name="Next").click()
    expect(output(page)).to_have_text("Dogs bark.")
    page.reload()
    expect(output(page)).to_have_text("Dogs bark.")
    page.goto(f"{server[0]}/_stcore/health")
    page.go_back()
    page.get_by_role("button", name="Previous").click()
    expect(output(page)).to_have_text("Birds sang.")
    other = page.context.new_page()
    other.goto(server[0])
    expect(output(other)).to_contain_text("The keys")


def test_a_reload_keeps_the_work_after_a_link_but_following_it_again_opens_it(visit, server):
    link = f"{server[0]}/?tree={pack(tree_of(BIRDS))}"
    page = visit(link)
    expect(output(page)).to_have_text("Birds sing!")
    paste(page, "Dogs bark.")
    expect(output(page)).to_have_text("Dogs bark.")
    page.reload()
    expect(output(page)).to_have_text("Dogs bark.")
    page.goto("about:blank")
    page.goto(link)
    expect(output(page)).to_have_text("Birds sing!")
