"""The form for a new study, which also changes a draft."""

import streamlit as st

from srdemo.errors import InputError
from srdemo.studies.design.presets import PRESETS
from srdemo.studies.design.workload import workload
from srdemo.studies.making.experiment import ExperimentPlan, Plan
from srdemo.studies.making.plan import StudyPlan
from srdemo.studies.making.pool import stored_pool
from srdemo.studies.methods.registry import method_named
from srdemo.studies.store.studies import StoredStudy
from srdemo.studies.study import HUMAN, Design
from srdemo.studies.wording import Wording, default_wording
from srdemo.ui.server.shared import studies
from srdemo.ui.studies.design import choose_design, choose_preset
from srdemo.ui.studies.items import choose_items
from srdemo.ui.studies.making import start_making
from srdemo.ui.studies.power import show_power
from srdemo.ui.studies.systems import choose_systems, keep_model_choice
from srdemo.ui.studies.wording import choose_wording
from srdemo.ui.widgets.frame import heading
from srdemo.ui.widgets.plain_text import show_error, show_notice, show_small, show_warning
from srdemo.ui.widgets.study_choice import study_choice


def show_new_form(is_busy: bool) -> None:
    plan, wording = _choose_plan(f"new-{study_choice().studies_made}", None)
    pressed = st.button(
        "Create the study", type="primary", disabled=is_busy or not (plan and wording)
    )
    if pressed and plan and wording and not is_busy:
        try:
            studies().check_new_name(plan.name)
            start_making(plan, wording, is_new=True)
        except InputError as error:
            show_error(str(error))


def is_being_changed(stored: StoredStudy) -> bool:
    return study_choice().draft_being_changed == stored.token


def show_draft_form(stored: StoredStudy, is_busy: bool) -> None:
    # The form's widgets start afresh whenever it is opened, or the stored draft has changed.
    version = stored.restarts, stored.wording, study_choice().drafts_opened
    form = f"draft-{stored.token}-{hash(version)}"
    plan, wording = _choose_plan(form, stored)
    if loss := studies().what_restarting_loses(stored.study.name):
        show_warning(loss)
    with st.container(horizontal=True):
        is_ready = bool(plan and wording) and not is_busy
        pressed = st.button("Save the changes", type="primary", disabled=not is_ready)
        st.button("Cancel", on_click=study_choice().change_draft, args=(None,))
    if pressed and plan and wording and is_ready:
        try:
            studies().check_is_draft(plan.name)
            start_making(plan, wording, is_new=False)
        except InputError as error:
            show_error(str(error))


def _choose_plan(form: str, draft: StoredStudy | None) -> tuple[Plan | None, Wording | None]:
    """Show the form, and return its plan and wording. Either is None if an error is shown for it.

    `form` is the prefix of the widgets' keys.
    """
    pool = stored_pool(studies(), draft.study.name) if draft else study_choice().handed_pool
    left, right = st.columns(2, gap="large")
    with right:
        heading("Design")
        if draft:
            start, has_table = draft.study.design, bool(pool and pool.rows)
        else:
            preset = choose_preset(form)
            start, has_table = PRESETS[preset].design, preset == "experiment"
        design = choose_design(form, start, has_table)
    systems, rows, wants_human = None, None, False
    with left:
        heading("Items" if has_table else "Systems")
        if draft:
            name = draft.study.name
            show_small("The links stay.")
        else:
            key = f"{form}-name"
            name = st.text_input("Name of the study", key=key, persist_state="session").strip()
        if has_table:
            rows = choose_items(form, pool.rows if pool else [])
            keep_model_choice()
        else:
            systems = choose_systems(form, pool)
            wants_human = _wants_human(form, draft, design)
    with st.container():
        usual, notices = default_wording(systems.language) if systems else (Wording(), [])
        wording = choose_wording(draft.wording if draft else usual, design or start, form)
    plan: Plan
    try:
        if design and rows:
            plan = ExperimentPlan(name, design, rows)
        elif design and systems:
            material, can_rate = (
                systems.material,
                not all(map(design.shows_reference, design.criteria)),
            )
            rates_human = wants_human and can_rate and material.has_references
            plan = StudyPlan(name, design, material, systems.models, systems.given, rates_human)
        else:
            return None, wording
        _show_estimate(plan, form, [] if draft or wording != usual else notices)
    except InputError as error:
        show_error(str(error))
        return None, wording
    return plan, wording


def _wants_human(form: str, draft: StoredStudy | None, design: Design | None) -> bool:
    is_usual = not design or method_named(design.method).rates_human_text
    return st.checkbox(
        "Rate the human text’s readability too, as a system",
        HUMAN in draft.study.systems if draft else is_usual,
        key=f"{form}-human" if draft else f"{form}-human-{is_usual}",
        persist_state="session",
    )


def _show_estimate(plan: Plan, form: str, notices: list[str]) -> None:
    study = plan.sketch()
    needs = workload(study)
    with st.container(border=True, gap="xsmall", key="estimate"):
        heading(
            "What it takes", "At most: identical outputs are rated once." if plan.models else ""
        )
        sample = method_named(study.design.method).describe_sample(study)
        st.text(f"{sample}. {needs}")
        if study.screening and not plan.models:
            st.text(str(study.screening))
        for notice in (*study.notices, *needs.warnings, *notices):
            show_notice(notice)
        condition = "If all outputs differ: " if plan.models else ""
        show_power(study, form, lambda: plan.most_segments, condition)
