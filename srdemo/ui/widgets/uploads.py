"""An uploader whose files outlast a look at something else, which empties Streamlit's own."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from srdemo.ui.widgets.plain_text import show_small


def upload_files(label: str, name: str, form: str, *, many: bool = True) -> list[UploadedFile]:
    """`name` tells it from the others in its `form`."""
    state, key = st.session_state, f"{form}-{name}"
    if key not in state:
        state[f"earlier-{key}"] = state.get(f"all-{key}", [])
    with st.container(key=name, gap="xxsmall"):
        given = st.file_uploader(label, key=key, accept_multiple_files=many)
        files = given if isinstance(given, list) else [given] if given else []
        names = {file.name for file in files}
        earlier = [
            f for f in state[f"earlier-{key}"] if f.name not in names and (many or not files)
        ]
        state[f"earlier-{key}"] = earlier
        if earlier:
            with st.container(horizontal=True, vertical_alignment="center"):
                show_small(f"Uploaded earlier: {', '.join(file.name for file in earlier)}")
                st.button("Remove", key=f"remove-{key}", type="tertiary", on_click=earlier.clear)
    state[f"all-{key}"] = [*earlier, *files]
    return [*earlier, *files]


def upload_file(label: str, name: str, form: str) -> UploadedFile | None:
    return next(iter(upload_files(label, name, form, many=False)), None)
