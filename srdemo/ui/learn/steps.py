"""The lesson's first part: one sentence, taken apart and put together again."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from srdemo.draw.graph import check_size, input_graph, track_graph
from srdemo.languages.edit import editor_for
from srdemo.realize.trace import Candidate, Step
from srdemo.runtime.messages import Trace
from srdemo.trees.tracks import blind, tracks_for
from srdemo.trees.tree import Track
from srdemo.ui.views.linked_views import show_arcs, show_linked_string
from srdemo.ui.views.meaning_panel import show_meaning_check
from srdemo.ui.views.parse_notes import parse_note
from srdemo.ui.views.realization_panel import show_realization
from srdemo.ui.views.selection import Selection
from srdemo.ui.views.sentences import show_against
from srdemo.ui.views.switches import show_switches
from srdemo.ui.views.tree_panels import show_titled_graphs
from srdemo.ui.views.waiting import answer_to, realization_of, start_realizing
from srdemo.ui.visit.state import current_visit
from srdemo.ui.widgets.controls import button, control
from srdemo.ui.widgets.plain_text import show_notice, show_small
from srdemo.ui.widgets.tables import show_table

_FOR_A_PROJECTOR = 1.25
_SMALLEST_CHANCE_SHOWN = 0.001
_STRING_ORDER = {
    "tree": "it is only a guess, from a table of where each kind of word usually stands",
    "paper": "the words are shuffled",
}


def the_tree(selection: Selection) -> None:
    st.write(
        "A **dependency tree** says how a sentence’s words belong together. Each arrow runs from a "
        "head to a word that depends on it, and names their relation. *Surface realization* is the "
        "way back: from the tree to the sentence."
    )
    if original := selection.original:
        show_against("Sentence", original, "")
    if selection.tree.format != "ud":  # It has no word order for arcs to stand over.
        _show_track_graph(selection)
        return
    with st.container(border=True, gap="xxsmall", key="lesson-tree"):
        st.subheader("As arcs", anchor=False)
        show_arcs(selection.tree, "lesson-arcs", enlargement=1.6)
    if note := parse_note(selection.tree):
        show_small(note)


def order_and_forms_removed(selection: Selection) -> None:
    st.write(
        "The **shallow track** takes away the order of the words, and their forms. Each is left as "
        "a *lemma* with features, such as *mouse* with `Plur`. Only `lin` hints at the order, for "
        "punctuation, names and lists."
    )
    _before_and_after(selection, "shallow")


def function_words_removed(selection: Selection) -> None:
    st.write(
        "The **deep track** also takes away articles, auxiliaries, prepositions and punctuation: "
        "the dashed words. Some of what they said becomes features, and relations become roles, "
        "such as `A1` for the doer. Which words could you not guess back?"
    )
    _before_and_after(selection, "deep")


def _before_and_after(selection: Selection, track: Track) -> None:
    tree = selection.tree
    if track not in tracks_for(tree.format):
        show_notice(f"This tree is in the {tree.format} format already. This step needs a UD tree.")
        return
    check_size(tree)
    left, kept = blind(tree, track, selection.language.function_words)
    graphs = [("After", "", track_graph(left, kept))]
    if tree.format == "ud":
        graphs.insert(0, ("Before", "", input_graph(tree, set(kept))))
    show_titled_graphs(tree, graphs, _FOR_A_PROJECTOR)
    if track not in selection.language.tracks:
        show_small(
            f"This goes by the tree’s features alone. The model for {selection.language.name} "
            f"has no {track} track, so the next steps use the shallow one."
        )


def _show_track_graph(selection: Selection) -> None:
    check_size(selection.tree)
    graph = track_graph(selection.given.tree, selection.given.node_ids)
    show_titled_graphs(selection.tree, [("The tree", "", graph)], _FOR_A_PROJECTOR)


def _beside_graph(selection: Selection) -> DeltaGenerator:
    """Show the track's graph on the right, and return the place to its left."""
    left, right = st.columns(2)
    with right:
        _show_track_graph(selection)
    return left


def the_string(selection: Selection) -> None:
    st.write(
        "The model, BART, reads text and not trees. So the tree is written out as one **string**. "
        f"Its order is not the sentence’s: {_STRING_ORDER[selection.folder.card.scheme]}. "
        "Point at a word in either to find it in the other."
    )
    with _beside_graph(selection), st.container(border=True, height="stretch"):
        show_linked_string(selection.given)


def the_search(selection: Selection) -> None:
    settings = selection.settings
    st.write(
        "The model writes one piece of a word at a time. A **beam search** keeps the few likeliest "
        "beginnings. The **constraints** forbid any piece that the tree does not allow just then."
        + ("" if settings.constraints else " They are **off** now: turn them on under Options.")
    )
    steps = answer_to(Trace(selection.given, settings))
    if not steps:
        return
    shown = current_visit().lesson.search_steps
    search, count = f"{selection.digest}-{settings.system_name}", len(steps)
    number = min(shown.get(search, 1), count)

    def go_to(wanted: int) -> None:
        shown[search] = max(1, min(count, wanted))

    def move(by: int) -> None:
        go_to(shown.get(search, 1) + by)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        button("Back a piece", partial(move, -1), disabled=number == 1)
        button("One more piece", partial(move, 1), disabled=number == count)
        if count > 1:
            control(
                st.slider,
                "Piece",
                number,
                go_to,
                key=f"piece-{search}",
                min_value=1,
                max_value=count,
                label_visibility="collapsed",
            )
    beams, candidates = st.columns([3, 2], gap="large")
    _show_step(steps[number - 1], beams, candidates)
    with beams:
        if number == count and (realization := realization_of(selection)):
            show_small(
                "The first search ends here. After a very unlikely piece, a near tie or a fault of "
                "grammar, another follows, and may choose otherwise."
            )
            show_against("Chosen", realization.text, "")


def _show_step(step: Step, beams: DeltaGenerator, candidates: DeltaGenerator) -> None:
    with beams, st.container(key="beams-kept"):
        rows = [(f"{beam.text} …", beam.score) for beam in step.beams]
        rows += [(f"{beam.text} (ended)", beam.score) for beam in step.finished[:1]]
        show_table([{"Beginnings kept": text, "Score": f"{score:z.2f}"} for text, score in rows])
        show_small("The score is a log-probability: 0 is certainty.")
    with candidates, st.container(key="candidates"):
        show_table(
            [
                {
                    "Next, for the top one": _piece(candidate),
                    "Chance": _chance(candidate.probability),
                    "Constraints": "✓ allowed" if candidate.is_allowed else "✗ forbidden",
                }
                for candidate in step.candidates
            ]
        )


def _chance(probability: float) -> str:
    return f"{probability:.1%}" if probability >= _SMALLEST_CHANCE_SHOWN else "< 0.1%"


def _piece(candidate: Candidate) -> str:
    """Format a subword for display. An ellipsis shows that it continues the last word."""
    text = candidate.text + ("(part of a letter)" if candidate.ends_inside_letter else "")
    if not text:
        return "(end)"
    return (text.strip() or "(space)") if text[0].isspace() else f"…{text}"


def the_result(selection: Selection) -> None:
    st.write(
        "The likeliest finished sentence wins, and its spacing is tidied. If it differs from the "
        "original, is it wrong, or only another way to say it?"
        + (
            ""
            if current_visit().choice.forced_track(selection.tree)
            else " Try the other track too."
        )
    )
    with _beside_graph(selection):
        shown = show_realization(selection, start_realizing(selection))
    if shown:
        realization, check_place = shown
        with check_place:
            show_meaning_check(selection, realization)


def change_the_grammar(selection: Selection) -> None:
    st.write(
        "A tree is easier to change than a sentence. Each switch edits the **tree**: it adds an "
        "auxiliary, changes a feature or swaps two roles. The model then finds the changed "
        "words’ forms, and the others stay as they were. Before you press one, say what will move."
    )
    edits = current_visit().edits_of(selection.tree, "learn")
    if not editor_for(selection.tree, selection.language).read(edits.latest):
        show_notice("This step needs a UD tree with a verb, in English, French or Portuguese.")
        return
    show_switches(edits, selection.language)
    changed = Selection(edits.latest, selection.settings)
    with _beside_graph(changed):
        show_realization(changed, start_realizing(changed), edits.earlier)
