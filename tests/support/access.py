"""Checking a page with axe-core."""

from axe_playwright_python.sync_playwright import Axe

# Streamlit fades elements in and out, and axe would judge a colour halfway.
NO_FADING = "* { transition: none !important; animation: none !important; }"


def serious_faults(page):
    page.add_style_tag(content=NO_FADING)
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    return [
        (fault["id"], node["html"], node["failureSummary"])
        for fault in found.response["violations"]
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]
