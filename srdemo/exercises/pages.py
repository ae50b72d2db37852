"""A worksheet as HTML: to print with its key, or for a student to answer."""

from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, Template

from srdemo.exercises.marking import marking_for
from srdemo.exercises.worksheet import LONGEST_ANSWER, Worksheet
from srdemo.languages.registry import language_called


@cache
def _template(name: str) -> Template:
    loader = PackageLoader("srdemo.exercises", "assets")
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.get_template(name)


def printable_page(worksheet: Worksheet, link: str = "", qr_code: str = "") -> str:
    """Return a page that needs no other file, with the key on a sheet of its own."""
    return _template("printable.html").render(worksheet=worksheet, link=link, qr_code=qr_code)


def students_page(worksheet: Worksheet, answers: Sequence[str] | None = None) -> str:
    """Return the form, with each answer checked if they are given."""
    language, typed = language_called(worksheet.language), answers or ()
    markings = [
        marking_for(answer, exercise, language)
        for answer, exercise in zip(typed, worksheet.exercises, strict=False)
    ]
    return _template("student.html").render(
        worksheet=worksheet, answers=typed, markings=markings, longest=LONGEST_ANSWER
    )
