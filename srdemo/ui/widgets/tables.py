"""Tables as escaped HTML, since `st.table` would read users' text as Markdown."""

from html import escape
from itertools import starmap

import streamlit as st

_MOST_COLUMNS_ON_A_PHONE = 3


def show_table(rows: list[dict[str, str]]) -> None:
    head = "".join(f"<th>{escape(column)}</th>" for column in rows[0])
    body = "".join(f"<tr>{''.join(starmap(_cell, row.items()))}</tr>" for row in rows)
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    kinds = "sr-table sr-wide" if len(rows[0]) > _MOST_COLUMNS_ON_A_PHONE else "sr-table"
    st.html(f'<div class="{kinds}">{table}</div>')


def _cell(column: str, text: str) -> str:
    return f'<td data-column="{escape(column)}"><span>{escape(text)}</span></td>'
