"""What a rater does."""

from playwright.sync_api import expect


def expect_heading(page, text):
    expect(page.get_by_role("heading", level=1)).to_have_text(text)


def mark(page, key="End"):
    """By keyboard alone: the scale has the focus when an item comes."""
    heading = page.get_by_role("heading", level=1)
    expect(page.get_by_role("slider")).to_be_focused()
    before = heading.inner_text()
    page.keyboard.press(key)
    page.keyboard.press("Enter")
    expect(heading).not_to_have_text(before)


def practise(page):
    expect(page.get_by_role("button", name="Begin the practice")).to_be_focused()
    page.keyboard.press("Enter")
    mark(page)
    mark(page)


def start(page):
    page.get_by_role("button", name="Start").click()
    practise(page)
