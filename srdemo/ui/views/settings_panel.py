"""The controls for the model, the track and the decoding options."""

from functools import partial

import streamlit as st

from srdemo.model.card import model_label
from srdemo.runtime.settings import Settings
from srdemo.trees.linearize import Scheme
from srdemo.trees.tree import TRACKS, Tree
from srdemo.ui.server.demo import offered_models
from srdemo.ui.visit.state import MOST_BEAMS, Visit
from srdemo.ui.widgets.controls import control, field_control
from srdemo.ui.widgets.format_choice import FORMAT_CHOICES

# Only a model that reads the tree scheme has the order table that this scheme needs.
_SCHEMES: dict[Scheme, tuple[Scheme, ...]] = {"tree": ("tree", "paper"), "paper": ("paper",)}
_TRACK_HELP = (
    "**Shallow:** word order and inflection are removed.\n\n"
    "**Deep:** function words and punctuation go too, and relations become roles such as A1."
)


def choose_settings(visit: Visit, tree: Tree | None) -> tuple[Settings, Scheme]:
    """Draw the controls, and return the tree's settings and the scheme to show its string in."""
    choice = visit.choice
    settings, folder = choice.settings_for(tree), choice.folder
    name, language, schemes = settings.model.name, folder.language, _SCHEMES[folder.card.scheme]
    scheme = choice.scheme if choice.scheme in schemes else schemes[0]
    with st.container(
        horizontal=True, vertical_alignment="center", width="content", key="settings"
    ):
        if len(names := offered_models()) > 1:
            control(
                st.selectbox,
                "Language and model",
                name,
                partial(setattr, choice, "model"),
                key="model",
                options=names,
                format_func=model_label,
                width=280,
                label_visibility="collapsed",
            )
        control(
            st.segmented_control,
            "Track" if "deep" in language.tracks else f"Track ({language.name} has no deep one)",
            settings.track,
            partial(setattr, choice, "track"),
            key="track",
            options=TRACKS,
            format_func=str.capitalize,
            required=True,
            disabled=choice.forced_track(tree) is not None,
            help=_TRACK_HELP,
        )
        with st.popover("Options", key="options"):
            if bookmark := visit.bookmark:
                field_control(
                    st.selectbox,
                    "Input format",
                    bookmark,
                    "format",
                    key=f"format-{visit.source}",
                    options=list(FORMAT_CHOICES),
                )
            control(
                st.toggle,
                "Constrained decoding",
                settings.constraints,
                lambda is_on: choice.constraints.update({name: is_on}),
                key=f"constraints-{name}",
                help="The model writes each word of the tree once. It adds no others, except "
                "function words and punctuation in the deep track.",
            )
            field_control(st.slider, "Beams", choice, "beams", min_value=1, max_value=MOST_BEAMS)
            control(
                st.radio,
                "Linearization to show",
                scheme,
                partial(setattr, choice, "scheme"),
                key=f"scheme-{folder.card.scheme}",
                options=schemes,
                horizontal=True,
            )
    return settings, scheme
