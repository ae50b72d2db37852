"""Designing a study."""

from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from srdemo.assess.ratings import CRITERIA
from srdemo.assess.study import Design, Wording
from srdemo.errors import InputError, ModelError
from srdemo.trees.tracks import tracks_for
from srdemo.ui.server.shared import studies
from srdemo.ui.views.whole_file import read_whole_file
from srdemo.ui.widgets.format_choice import FORMAT_CHOICES
from srdemo.ui.widgets.frame import heading
from srdemo.ui.widgets.model_choice import choose_models
from srdemo.ui.widgets.plain_text import show_error, show_notice, show_small
from srdemo.workflows.study_material import Material, read_material
from srdemo.workflows.study_plan import GivenOutputs, StudyPlan, name_from_file


def choose_study(is_busy: bool) -> tuple[StudyPlan, Wording] | None:
    """The plan, on the run in which it is confirmed."""
    left, right = st.columns(2, gap="large")
    with left:
        heading("Systems")
        name = st.text_input("Name of the study", key="study-name").strip()
        material, files = _choose_files()
        models, are_sound = (
            choose_models(tracks_for(material.format))
            if material and material.format
            else ([], True)
        )
        wants_human = st.checkbox("Rate the human text’s readability too, as a system", True)
    with right:
        heading("Design")
        settings = _choose_design()
        wording = choose_wording(Wording(), "new")
    plan = None
    if material and are_sound:
        try:
            design = Design.checked(**settings)
            given = [
                GivenOutputs.read(name_from_file(f.name), f.getvalue(), material) for f in files
            ]
            rates_human = (
                wants_human and material.has_references and "readability" in design.criteria
            )
            plan = StudyPlan(name, design, material, models, given, rates_human)
            _show_estimate(plan)
        except InputError as error:
            show_error(str(error))
    if st.button("Create the study", type="primary", disabled=is_busy or not plan) and plan:
        try:
            studies().check_new_name(name)
        except InputError as error:
            show_error(str(error))
        else:
            return plan, wording
    return None


def choose_wording(wording: Wording, key: str, has_started: bool = False) -> Wording:
    if has_started:
        show_small("Raters have started, so only the completion code can change.")
    instructions = st.text_area(
        "Instructions", wording.instructions, 170, key=f"told-{key}", disabled=has_started
    )
    consent = st.text_area(
        "Consent text (optional)", wording.consent, key=f"consent-{key}", disabled=has_started
    )
    completion = st.text_input(
        "Completion code or return address (optional; you can add it later)",
        wording.completion,
        key=f"completion-{key}",
    )
    return Wording(instructions.strip(), consent.strip(), completion.strip())


def _choose_files() -> tuple[Material | None, Sequence[UploadedFile]]:
    treebank = st.file_uploader(
        "A treebank in CoNLL-U, the task’s inputs, or plain text", key="treebank"
    )
    form = st.selectbox("Input format", FORMAT_CHOICES, width=150) if treebank else "Detect"
    references = st.file_uploader(
        "The human text, one sentence a line, unless the treebank has it", key="references"
    )
    files = st.file_uploader(
        "Other systems’ outputs: the task’s format, or one sentence a line. A file’s name becomes "
        "its system’s.",
        accept_multiple_files=True,
        key="outputs",
    )
    uploads = (treebank, references, files[0] if files and not (treebank or references) else None)
    if not any(uploads):
        show_small("Give trees or text to rate srdemo’s models. Files of outputs alone work too.")
        return None, files
    trees, human, first = (upload.getvalue() if upload else None for upload in uploads)
    try:
        read = None if trees is None else read_whole_file(trees, FORMAT_CHOICES[form])
        return read_material(read, human, first), files
    except (InputError, ModelError) as error:
        show_error(str(error))
        return None, files


def _choose_design() -> dict[str, object]:
    usual = Design()
    chosen = st.segmented_control(
        "Criteria", CRITERIA, selection_mode="multi", default=CRITERIA, format_func=str.capitalize
    )
    settings: dict[str, object] = {"criteria": [each for each in CRITERIA if each in chosen]}

    def ask(name: str, label: str, least: int = 1, hint: str | None = None) -> None:
        settings[name] = st.number_input(label, least, None, getattr(usual, name), help=hint)

    with st.container(horizontal=True):
        ask("segments", "Segments", hint="How many sentences to sample.")
        ask("min_words", "Fewest words")
        ask("max_words", "Most words")
    with st.container(horizontal=True):
        settings["batch_size"] = st.selectbox("Batch size", range(100, 0, -10))
        ask("ratings_per_item", "Ratings an item")
        ask("batches_per_rater", "Batches a rater", hint="Of each criterion.")
    with st.container(horizontal=True):
        ask("seed", "Seed", least=0)
        ask("idle_minutes", "Idle minutes", hint="After this, a batch is offered to another rater.")
    return settings


def _show_estimate(plan: StudyPlan) -> None:
    estimate = plan.estimate()
    with st.container(border=True, gap="xsmall", key="estimate"):
        heading(
            "What it takes", "At most: identical outputs are rated once." if plan.models else ""
        )
        st.text(str(estimate))
        for notice in (*plan.notices, *estimate.warnings):
            show_notice(notice)
