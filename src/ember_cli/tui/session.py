"""What all screens share."""

from dataclasses import dataclass, field

from ..course.lesson import Lesson
from ..grading.watch_state import WatchState
from ..output.items import Item
from ..workspace.workspace import Workspace
from .background import Background


@dataclass
class Session:
    workspace: Workspace
    watch: WatchState
    background: Background
    after_break: bool = False
    """Whether the student has been away, and it is still to be seen whether anything is due."""
    offers_review: bool = False
    width: int = 80
    height: int = 24
    message: list[Item] = field(default_factory=list)
    """Shown above the keys, until the next key or save."""
    report: list[Item] = field(default_factory=list)
    """What a key did to the library. It stays until Esc, or until the student edits again."""
    ended: set[Lesson] = field(default_factory=set)
    """The lessons whose last page has been seen."""
