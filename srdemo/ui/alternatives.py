"""Other sentences for one tree: the model's next best, the visitor's own, and other settings'."""

from dataclasses import replace
from itertools import product

import streamlit as st

from srdemo.realize.alignment import align
from srdemo.realize.card import model_label
from srdemo.realize.folder import named_models, open_folder
from srdemo.realize.realization import Alternative, Realization
from srdemo.runtime.messages import Model, NBest, Request, ScoreOf, Settings
from srdemo.text.detokenize import detokenize
from srdemo.text.tokenize import tokenize
from srdemo.trees.tracks import tracks_for
from srdemo.trees.tree import Tree
from srdemo.ui.linked_views import show_faults
from srdemo.ui.plain_text import show_small
from srdemo.ui.sentences import show_against
from srdemo.ui.tables import show_table
from srdemo.ui.waiting import answer_to, ask, realization_of

_MOST_LISTED = 10
_LONGEST_TYPED = 2000
_NOT_THE_BEST = (
    " The sentence shown need not score highest: its search can miss one, shallow near ties are "
    "scored again from other guesses at the order, and free decoding allows for length."
)


def show_n_best(tree: Tree, settings: Settings, realization: Realization) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        count = st.number_input("How many", 2, _MOST_LISTED, 5, width=130)
        typed = st.text_input("A sentence of your own", max_chars=_LONGEST_TYPED, key="own")
    found: list[Alternative] | None = answer_to(NBest(tree, settings, count))
    if found is None:
        return
    by_tokens = {each.tokens: each for each in (*found, *realization.n_best)}
    listed = sorted(by_tokens.values(), key=lambda each: -each.score)[:count]
    notes = {each.tokens: list[str]() for each in listed}
    own = _tokens_of(typed, [*by_tokens, tree.words])
    for note, tokens in (("shown", realization.tokens), ("original", tree.words), ("yours", own)):
        if tokens and tokens not in by_tokens:
            by_tokens[tokens] = answer_to(ScoreOf(tree, settings, tokens))
        if by_tokens.get(tokens):
            notes.setdefault(tokens, []).append(note)
    ranked = sorted((by_tokens[tokens] for tokens in notes), key=lambda each: -each.score)
    show_table(
        [
            {
                "Sentence": typed if each.tokens == own else detokenize(each.tokens),
                "Score": f"{each.score:.2f}",
                "Which": ", ".join(notes[each.tokens]),
            }
            for each in ranked
        ]
    )
    show_small(
        "A score is the natural logarithm of the model’s probability for the whole sentence: 0 is "
        "certainty, and 2.3 lower is ten times less likely. Capitals count."
        + (_NOT_THE_BEST if ranked[0].tokens != realization.tokens else "")
        + (f" Yours was read as: {' | '.join(own)}" if own else "")
    )


def _tokens_of(typed: str, known: list[tuple[str, ...]]) -> tuple[str, ...]:
    """A sentence that is listed already keeps its own tokens, and so its score."""
    text = " ".join(typed.split())
    return next((tokens for tokens in known if detokenize(tokens) == text), tokenize(text))


def show_side_by_side(tree: Tree, settings: Settings, original: str) -> None:
    models = [settings.model]
    if others := [name for name in named_models() if name != settings.model.name]:
        # The model's process holds two at a time.
        other = st.selectbox("Beside the model", others, format_func=model_label, width=310)
        models.append(Model.called(other))
    tracks = tracks_for(tree.format)
    wanted = {
        (model, track, constraints): replace(
            settings, model=model, track=track, constraints=constraints
        )
        for model, track, constraints in product(models, tracks, (True, False))
        if track in open_folder(model.path).card.tracks
    }
    for each in wanted.values():
        ask(Request(tree, each))
    if original:
        show_small("Differences from the original are marked.")
    for model in models:
        for track, column in zip(tracks, st.columns(len(tracks), border=True), strict=True):
            with column, st.container(gap="xsmall"):
                st.text(f"{model_label(model.name)}, {track}")
                for label, constraints in (("Constrained", True), ("Free", False)):
                    if each_settings := wanted.get((model, track, constraints)):
                        _show_one(label, tree, each_settings, original)


def _show_one(label: str, tree: Tree, settings: Settings, original: str) -> None:
    if realization := realization_of(tree, settings):
        show_against(label, realization.text, original)
        show_faults(align(realization, tree, settings.track, open_folder(settings.model.path)))
