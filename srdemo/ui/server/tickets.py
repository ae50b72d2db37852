"""Secrets that work once, and briefly, so that they can stand in an address."""

import secrets
import time

_SECONDS_VALID = 120  # A page's first load, on a slow line.
_expiries: dict[str, float] = {}


def issue_ticket() -> str:
    ticket = secrets.token_urlsafe()
    _expiries[ticket] = time.monotonic() + _SECONDS_VALID
    return ticket


def redeem_ticket(ticket: str) -> bool:
    return time.monotonic() < _expiries.pop(ticket, 0)
