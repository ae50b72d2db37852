"""The track switch and the model's options."""

import streamlit as st

from srdemo.languages.language import Language
from srdemo.locations import DEFAULT_MODEL
from srdemo.model.card import model_label
from srdemo.model.folder import open_folder
from srdemo.model.limits import DEFAULT_BEAMS
from srdemo.runtime.settings import Model, Settings
from srdemo.trees.linearize import Scheme
from srdemo.trees.tree import TRACKS, Track, Tree
from srdemo.ui.server.demo import DEMO_BEAMS, is_demo, offered_models

# Only a model that reads the tree scheme has the order table that it needs.
_SCHEMES: dict[Scheme, tuple[Scheme, ...]] = {"tree": ("tree", "paper"), "paper": ("paper",)}
MOST_BEAMS = DEMO_BEAMS if is_demo() else 10  # All visitors share one process.
_TRACK_HELP = (
    "**Shallow:** word order and inflection are removed.\n\n"
    "**Deep:** function words and punctuation go too, and relations become roles such as A1."
)


def choose_settings(tree: Tree | None) -> tuple[Settings, Scheme]:
    with st.container(horizontal=True, vertical_alignment="bottom", horizontal_alignment="right"):
        model = _choose_model()
        folder = open_folder(model.path)
        card = folder.card
        track = _choose_track(tree, folder.language)
        st.session_state.setdefault(f"constraints-{model.name}", folder.is_constrained_by_default)
        st.session_state.setdefault("beams", DEFAULT_BEAMS)
        with st.popover("Options"):
            constraints = st.toggle(
                "Constrained decoding",
                key=f"constraints-{model.name}",
                persist_state="session",
                help="The model says each word of the tree once, and adds none but, "
                "in the deep track, function words and punctuation.",
            )
            beams = st.slider("Beams", 1, MOST_BEAMS, key="beams", persist_state="session")
            scheme = st.radio(
                "Linearization to show",
                _SCHEMES[card.scheme],
                horizontal=True,
                key=f"scheme-{card.scheme}",
                persist_state="session",
            )
    return Settings(model, track, beams, constraints), scheme


def chosen_language() -> Language:
    """That of the model in the switch, which may be drawn later in the run."""
    name = st.session_state.get("model")
    return open_folder(name if name in offered_models() else DEFAULT_MODEL).language


def _choose_model() -> Model:
    names = offered_models()
    if len(names) < 2:
        return Model.called(DEFAULT_MODEL)
    return Model.called(
        st.selectbox(
            "Language and model",
            names,
            format_func=model_label,
            width=310,
            key="model",
            persist_state="session",
        )
    )


def _choose_track(tree: Tree | None, language: Language) -> Track:
    """A tree in one of the task's formats can take only its own track, so the switch follows it."""
    state = st.session_state
    own: Track | None = None if tree is None or tree.format == "ud" else tree.format
    has_deep = "deep" in language.tracks
    if not has_deep:
        own = "shallow"
    state["track"] = own or state.get("chosen-track", "shallow")
    return (
        st.segmented_control(
            "Track" if has_deep else f"Track ({language.name} has no deep one)",
            TRACKS,
            format_func=str.capitalize,
            required=True,
            key="track",
            on_change=lambda: state.update({"chosen-track": state["track"]}),
            disabled=own is not None,
            help=_TRACK_HELP,
        )
        or TRACKS[0]
    )
