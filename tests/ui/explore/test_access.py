"""Every page works by keyboard, and axe-core finds no serious fault in either theme."""

import pytest
from playwright.sync_api import expect

from tests.support.access import serious_faults
from tests.support.explore_page import choose, output, panel, paste, wait_until_drawn


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_no_page_has_a_serious_fault(visit, server, owner_key, theme):
    page = visit(f"{server[0]}/?key={owner_key}", color_scheme=theme)
    paste(page, "He left without his coat. Dogs bark.")
    expect(output(page)).to_contain_text("coat")
    choose(page, "Deep")
    choose(page, "Other sentences")
    expect(panel(page, "meaning-check")).to_contain_text("“without”")
    page.get_by_text("Details").click()
    wait_until_drawn(page)
    assert serious_faults(page) == []
    for name in ("Learn", "Exercises", "Evaluate", "Studies", "Results"):
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
        wait_until_drawn(page)
        assert serious_faults(page) == [], name


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(120):
        page.keyboard.press("Tab")
        if target.evaluate("element => element.matches(':focus')"):
            return
    pytest.fail("The Tab key does not reach it.")


def test_a_sentence_is_typed_changed_and_rated_by_keyboard_alone(page):
    keys = page.keyboard
    tab_to(page, page.get_by_role("textbox", name="A sentence"))
    keys.type("Birds sing.")
    keys.press("Enter")
    expect(output(page)).to_have_text("Birds sing.")
    tab_to(page, page.get_by_role("radio", name="Past"))
    keys.press("Space")
    expect(output(page)).to_have_text("Birds sang.")
    expect(panel(page, "readability").locator(".output")).to_have_text("Birds sang.")
    tab_to(page, panel(page, "readability").get_by_role("slider"))
    keys.press("End")
    keys.press("Enter")
    expect(page.get_by_text("Your ratings (1)")).to_be_visible()
