"""Choosing a study's sentences and systems: from files and models, or from outputs at hand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from srdemo.errors import InputError, ModelError
from srdemo.runtime.settings import Settings
from srdemo.scoring.sentence_files import SentenceFile, read_sentence_file
from srdemo.studies.making.items import is_item_table
from srdemo.studies.making.material import GivenOutputs, Material, name_from_file, read_material
from srdemo.studies.making.pool import Pool
from srdemo.trees.formats.reader import Treebank
from srdemo.trees.tracks import tracks_for
from srdemo.ui.views.whole_file import read_whole_file
from srdemo.ui.widgets.format_choice import FORMAT_CHOICES
from srdemo.ui.widgets.matching import match_or_ask
from srdemo.ui.widgets.model_choice import choose_models
from srdemo.ui.widgets.plain_text import show_error, show_signature, show_small
from srdemo.ui.widgets.uploads import upload_file, upload_files


@dataclass(frozen=True)
class Systems:
    material: Material
    models: list[Settings]
    given: list[GivenOutputs]

    @property
    def language(self) -> str:
        return self.models[0].folder.card.language if self.models else self.material.language


def choose_systems(form: str, pool: Pool | None) -> Systems | None:
    """Draw the choice of sentences and systems. Return None while it is empty or at fault."""
    if pool and not st.toggle("Give other files instead", key=f"{form}-with-files"):
        return _from_pool(form, pool)
    return _from_files(form)


def keep_model_choice() -> None:
    """Draw the choice of models hidden, as Streamlit forgets a widget that is off the page."""
    if tracks := st.session_state.get("possible-tracks"):
        with st.container(key="hidden"):
            choose_models(tracks)


def _from_pool(form: str, pool: Pool) -> Systems | None:
    at_hand = {each.system.name: each for each in pool.given}
    place = st.container()
    label = "New outputs: a file replaces the system of its name, or else adds one."
    try:
        files = [
            read_sentence_file(f.name, f.getvalue()) for f in upload_files(label, "replacing", form)
        ]
        if (new := _given(form, files, pool.outputs_in)) is None:
            return None
    except InputError as error:
        show_error(str(error))
        return None
    at_hand |= {each.system.name: each for each in new}
    names = list(at_hand)
    with place:
        key = f"{form}-systems-{names}"
        chosen = st.multiselect("Systems to rate", names, names, key=key, persist_state="session")
        given = [each for name, each in at_hand.items() if name in chosen]
        show_small(f"Their outputs for {len(pool.sentences):,} sentences are at hand.")
        for each in given:
            show_signature(f"{each.system.name} · {each.system.signature}")
    return Systems(pool.material, [], given)


def _from_files(form: str) -> Systems | None:
    treebank = upload_file(
        "A treebank in CoNLL-U, the task’s inputs, or plain text", "treebank", form
    )
    kind = "Detect"
    if treebank:
        key = f"{form}-format"
        kind = st.selectbox(
            "Input format", FORMAT_CHOICES, width=150, key=key, persist_state="session"
        )
    references = upload_file(
        "The human text, one sentence a line, unless the treebank has it", "references", form
    )
    files = upload_files(
        "Other systems’ outputs: the task’s format, CSV, or one sentence a line. A file’s name "
        "becomes its system’s.",
        "outputs",
        form,
    )
    if not (treebank or references or files):
        show_small("Give trees or text to rate srdemo’s models. Files of outputs alone work too.")
        return None
    if table := next(
        (f for f in (treebank, references, *files) if f and is_item_table(f.getvalue())), None
    ):
        show_error(f"{table.name} is a table of items. Choose “Experiment”, and give it there.")
        return None
    try:
        trees = read_whole_file(treebank.getvalue(), FORMAT_CHOICES[kind]) if treebank else None
        human = None
        if references:
            human = read_sentence_file(references.name, references.getvalue(), "references")
        return _matched(
            form, trees, human, [read_sentence_file(f.name, f.getvalue()) for f in files]
        )
    except (InputError, ModelError) as error:
        show_error(str(error))
        return None


def _matched(
    form: str, trees: Treebank | None, human: SentenceFile | None, outputs: list[SentenceFile]
) -> Systems | None:
    first = next(iter(outputs), None)
    if not (material := match_or_ask(human, form, partial(read_material, trees, human, first))):
        return None
    models: list[Settings] = []
    if material.format:
        st.session_state["possible-tracks"] = tracks_for(material.format)
        models, are_sound = choose_models(tracks_for(material.format))
        if not are_sound:
            return None

    def match(file: SentenceFile, by_position: bool) -> GivenOutputs:
        return GivenOutputs.of_file(name_from_file(file.name), file, material, by_position)

    given = _given(form, outputs, match)
    return None if given is None else Systems(material, models, given)


def _given(
    form: str, outputs: list[SentenceFile], match: Callable[[SentenceFile, bool], GivenOutputs]
) -> list[GivenOutputs] | None:
    """Match files to the sentences. Return None if one does not fit, and has an error shown."""
    given = []
    for number, file in enumerate(outputs):
        if each := match_or_ask(file, f"{form}-{number}", partial(match, file)):
            given.append(each)
    return given if len(given) == len(outputs) else None
