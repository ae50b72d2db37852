"""The teacher's form, and making exercises from its sentences."""

from functools import partial

import streamlit as st

from srdemo.errors import InputError
from srdemo.exercises.tasks import (
    ORDER,
    Task,
    changed_for,
    instruction_for,
    shuffled_words,
    tasks_for,
)
from srdemo.exercises.worksheet import BETWEEN_KEYS, MOST_EXERCISES, Exercise
from srdemo.languages.language import Language
from srdemo.model.folder import models_by_language, open_folder
from srdemo.parsing.draft import read_draft
from srdemo.parsing.folder import find_parser, parser_for
from srdemo.parsing.foreign import likelier_model
from srdemo.runtime.messages import Parse
from srdemo.runtime.settings import Settings
from srdemo.trees.formats.reader import BrokenSentence
from srdemo.trees.tree import Tree
from srdemo.ui.views.selection import Selection
from srdemo.ui.views.waiting import answer_to, start_realizing
from srdemo.ui.visit.worksheet_draft import Row, WorksheetDraft
from srdemo.ui.widgets.controls import control, field_control
from srdemo.ui.widgets.plain_text import show_error, show_small

_MOST_CHARACTERS = 20_000


def show_form(draft: WorksheetDraft) -> None:
    left, right = st.columns(2)
    field_control(left.text_area, "Your sentences", draft, "text", key="exercise-text", height=160)
    firsts = (names[0] for names in models_by_language().values())
    models = [name for name in firsts if find_parser(open_folder(name).language)]
    names = {model: open_folder(model).language.name for model in models}
    with right.container(gap="xsmall"):
        field_control(
            st.selectbox,
            "Language",
            draft,
            "model",
            key="exercise-model",
            options=models,
            format_func=names.get,
            width=160,
        )
        tasks = tasks_for(open_folder(draft.model).language)
        ticked = [label for label in tasks if label in draft.labels]
        control(
            st.pills,
            "Ask for",
            ticked,
            partial(setattr, draft, "labels"),
            key=f"tasks-{draft.model}",
            options=list(tasks),
            selection_mode="multi",
            wrap=True,
        )
        if ORDER.label in ticked and len(ticked) > 1:
            show_small("The other exercises show these sentences, and so give their order away.")
    label = "Add exercises" if draft.rows else "Make exercises"
    if st.button(label, type="secondary" if draft.rows else "primary", key="make-exercises"):
        try:
            _add_exercises(draft, [tasks[label] for label in ticked])
        except InputError as error:
            show_error(str(error))


def _add_exercises(draft: WorksheetDraft, tasks: list[Task]) -> None:
    """Add those that the draft lacks, so that the teacher's corrections stay."""
    language = open_folder(draft.model).language
    if not draft.text.strip() or not tasks:
        raise InputError("Type some sentences, and tick at least one thing to ask for.")
    if draft.rows and draft.language != language.code:
        raise InputError("This worksheet is in another language. Start a new one first.")
    if (sentences := _parsed(draft.text, language, len(tasks))) is None:
        return
    trees = [each for each in sentences if isinstance(each, Tree)]
    if model := likelier_model(trees, language):
        raise InputError(f"These look like {open_folder(model).language.name}: choose it above.")
    settings = Settings.default_for(draft.model, "shallow")
    left_out = [each.message for each in sentences if isinstance(each, BrokenSentence)]
    rows = {row.exercise.id: row for row in draft.rows}
    with st.spinner("Making exercises…"):
        for task in tasks:
            for tree in trees:
                try:
                    exercise = _exercise(task, tree, settings)
                    rows.setdefault(exercise.id, Row(exercise))
                except InputError as error:
                    left_out.append(f"{task.label}, “{tree.text}”: {error}")
    _check_count(sum(row.is_kept for row in rows.values()))
    draft.rows, draft.left_out, draft.language = list(rows.values()), left_out, language.code
    st.rerun()


def _parsed(text: str, language: Language, tasks: int) -> list[Tree | BrokenSentence] | None:
    read = read_draft(text, language, "text", most_characters=_MOST_CHARACTERS)
    _check_count(len(read.sentences) * tasks)
    trees = answer_to(Parse(tuple(read.unparsed), str(parser_for(language).path)), "Parsing…")
    return None if trees is None else list(read.finished(trees).sentences)


def _check_count(count: int) -> None:
    if count > MOST_EXERCISES:
        raise InputError(f"That makes {count:,} exercises; a worksheet takes {MOST_EXERCISES}.")


def _exercise(task: Task, tree: Tree, settings: Settings) -> Exercise:
    text = tree.text or ""
    if task is ORDER:
        return Exercise(instruction=task.instruction, given=shuffled_words(tree), answer=text)
    changed = changed_for(task, tree, settings.folder.language)
    said = [
        start_realizing(Selection(each, settings)).result().realization.text for each in changed
    ]
    answer = f" {BETWEEN_KEYS} ".join(dict.fromkeys(said))
    return Exercise(instruction=instruction_for(task, text, said[0]), given=text, answer=answer)
