"""The state of a visit: everything that a person has typed, chosen or edited."""

from typing import Literal

from pydantic import BaseModel, Field, field_serializer

from srdemo.languages.editing.transforms import Value
from srdemo.languages.language import Language
from srdemo.locations import DEFAULT_MODEL
from srdemo.model.folder import ModelFolder, open_folder
from srdemo.model.limits import DEFAULT_BEAMS
from srdemo.runtime.settings import Model, Settings
from srdemo.trees.filtering import SentenceFilter
from srdemo.trees.linearize import Scheme
from srdemo.trees.tree import Track, Tree
from srdemo.ui.server.demo import DEMO_BEAMS, is_demo, offered_models
from srdemo.ui.visit.edits import Edits, PackedTree, tree_key
from srdemo.ui.visit.kept_file import KeptFile
from srdemo.ui.visit.worksheet_draft import WorksheetDraft
from srdemo.ui.widgets.session import session_object

Source = Literal["Type", "Example", "Upload", "Handed"]
Page = Literal["explore", "learn"]
Tool = Literal["What if", "Other sentences", "Side by side", "Link and downloads"]

MOST_BEAMS = DEMO_BEAMS if is_demo() else 10  # All visitors share one process.
_MOST_EDITS_SERIALIZED = 20


class Bookmark(BaseModel):
    """How a text or a file is read, and which of its sentences is shown, counted from 1."""

    format: str = "Detect"
    position: int = Field(default=1, ge=1)
    search: SentenceFilter = SentenceFilter()


class HandedTree(BaseModel):
    """A tree that came from a link or another page. `origin` labels it among the sources."""

    origin: str
    tree: PackedTree


class ModelChoice(BaseModel):
    """The chosen model and its options. `constraints` has a choice for each model's name."""

    model: str = DEFAULT_MODEL
    track: Track = "shallow"
    beams: int = Field(default=DEFAULT_BEAMS, ge=1, le=MOST_BEAMS)
    constraints: dict[str, bool] = Field(default_factory=dict)
    scheme: Scheme = "tree"

    @property
    def offered_model(self) -> str:
        """The model's name, or the default if this server does not offer it. It is never a path."""
        return self.model if self.model in offered_models() else DEFAULT_MODEL

    @property
    def folder(self) -> ModelFolder:
        return open_folder(self.offered_model)

    def forced_track(self, tree: Tree | None) -> Track | None:
        """Return the only track that the language or the tree's format allows, or None."""
        if "deep" not in self.folder.language.tracks:
            return "shallow"
        return None if tree is None or tree.format == "ud" else tree.format

    def settings_for(self, tree: Tree | None) -> Settings:
        name = self.offered_model
        constraints = self.constraints.get(name, self.folder.is_constrained_by_default)
        track = self.forced_track(tree) or self.track
        return Settings(Model.called(name), track, self.beams, constraints)

    def adopt(self, settings: Settings) -> None:
        self.model, self.track, self.beams = settings.model.name, settings.track, settings.beams
        self.constraints[self.model] = settings.constraints


class Lesson(BaseModel):
    """A learner's progress on the Learn page."""

    step: int = Field(default=1, ge=1)
    search_steps: dict[str, int] = Field(default_factory=dict)
    """The step of the beam search that is shown, for each sentence and system."""
    marks: dict[int, int] = Field(default_factory=dict)
    is_with_class: bool = False


class Visit(BaseModel):
    """One browser tab's work on Explore, Learn and Exercises. Its widgets only display it."""

    source: Source = "Type"
    text: str = ""
    in_text: Bookmark = Field(default_factory=Bookmark)
    example: str = ""
    in_file: Bookmark = Field(default_factory=Bookmark)
    file: KeptFile = None
    tree_of_file: PackedTree | None = None
    """The tree last shown of an uploaded file that is too large to serialize."""
    handed: HandedTree | None = None
    opened_link: dict[str, str] = Field(default_factory=dict)
    choice: ModelChoice = Field(default_factory=ModelChoice)
    edits: dict[str, Edits] = Field(default_factory=dict)
    references: dict[str, str] = Field(default_factory=dict)
    """The sentences typed as references for trees that have none, by the tree's digest."""
    tool: Tool | None = None
    draws_track: bool = False
    lesson: Lesson = Field(default_factory=Lesson)
    worksheet: WorksheetDraft = Field(default_factory=WorksheetDraft)
    presses: list[tuple[str, Value | None]] = Field(default_factory=list, exclude=True)
    """The switches that were pressed, and are yet to be applied."""

    @property
    def bookmark(self) -> Bookmark | None:
        """The bookmark of the typed text or of the file, if one of them is the source."""
        return {"Type": self.in_text, "Upload": self.in_file}.get(self.source)

    @property
    def language(self) -> Language:
        return self.choice.folder.language

    def edits_of(self, tree: Tree, page: Page) -> Edits:
        """Return a sentence's edits, which it keeps wherever it moves in its text or file."""
        key = _key_of(tree, page)
        self.edits = {k: each for k, each in self.edits.items() if k == key or not each.is_empty}
        edits = self.edits.setdefault(key, Edits(latest=tree))
        edits.attach_to(tree)
        return edits

    def receive(self, origin: str, edits: Edits, settings: Settings | None = None) -> None:
        """Show a tree from elsewhere on Explore, with any edits and settings that it brings."""
        self.source, self.handed = "Handed", HandedTree(origin=origin, tree=edits.given)
        if not edits.is_empty:
            self.edits[_key_of(edits.given, "explore")] = edits
        if settings:
            self.choice.adopt(settings)

    @field_serializer("edits")
    def _without_empty_edits(self, edits: dict[str, Edits]) -> dict[str, Edits]:
        most = _MOST_EDITS_SERIALIZED
        return {key: each.shortened(most) for key, each in edits.items() if not each.is_empty}


def current_visit() -> Visit:
    return session_object(Visit)


def _key_of(tree: Tree, page: Page) -> str:
    return f"{page}-{tree_key(tree)}"
