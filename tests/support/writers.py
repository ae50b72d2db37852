"""Simulated raters in a process of their own: `python -m tests.support.writers MODE FOLDER …`.

Each line of output is a rating that was confirmed, or a refusal.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from srdemo.errors import StoreError
from srdemo.store.log import update_log
from srdemo.store.rating_desk import RatingDesk

_NOBODY = 65534


def rate(folder, token):
    """As the server does it: the rating is committed, the log follows, and then it is confirmed."""
    desk = RatingDesk(folder)
    screen = desk.view(token).screen
    while screen.id:
        try:
            following = desk.answer(token, screen.id, screen.number)[0].screen
        except StoreError:
            os.write(1, b"refused\n")
            return
        with suppress(StoreError):
            update_log(folder, "trial")
        if screen.kind == "item":
            os.write(1, f"{token} {screen.criterion} {screen.number}\n".encode())
        screen = following


if __name__ == "__main__":
    mode, folder, *tokens = sys.argv[1:]
    RatingDesk(Path(folder)).view(tokens[0])
    with ThreadPoolExecutor(len(tokens)) as pool:
        if mode == "full":
            import resource

            limit = Path(folder, "srdemo.sqlite3").stat().st_size + 8192
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
        elif mode == "read-only" and os.geteuid() == 0:  # Permissions do not bind root.
            os.seteuid(_NOBODY)
        list(pool.map(lambda token: rate(Path(folder), token), tokens))
