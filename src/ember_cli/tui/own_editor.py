"""A small editor, for students who have none set."""

from contextlib import suppress

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import has_selection
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.containers import ScrollOffsets
from prompt_toolkit.layout.margins import NumberedMargin
from prompt_toolkit.layout.processors import TabsProcessor
from prompt_toolkit.lexers import PygmentsLexer
from prompt_toolkit.styles import Style
from pygments.lexers.python import PythonLexer

from ..course.bodies import BLANK
from ..course.functions import definitions
from ..errors import EmberError, as_error
from ..workspace.drafts import Draft
from . import editor_keys
from .word_wrap import WordWrap

STYLE = {
    "pygments.keyword": "ansiblue",
    "pygments.operator.word": "ansimagenta",
    "pygments.name.builtin": "ansicyan",
    "pygments.name.function": "ansigreen",
    "pygments.name.class": "ansigreen",
    "pygments.literal.string": "ansiyellow",
    "pygments.literal.string.doc": "ansidefault italic",
    "pygments.literal.number": "ansiblue",
    "pygments.comment": "ansibrightblack",
    "line-number": "ansibrightblack",
    "key": "ansiblue bold",
    "notice": "ansimagenta",
}
KEYS = {"ctrl-s": "save and check", "esc": "leave", "ctrl-z": "undo", "tab": "indent"}
SELECTION_KEYS = {"ctrl-c": "copy", "ctrl-x": "cut", "ctrl-v": "paste", "tab": "indent"}
UNSAVED = "Not saved. Ctrl-S saves, and Esc again leaves without saving."
MARKER_LOST = "A `# ---` line is broken or gone. Ctrl-Z undoes, and Ctrl-S again saves."


class OwnEditor:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._notice, self._is_saved = draft, "", False
        self._buffer = Buffer(document=Document(draft.text, 0), on_text_changed=self._forget_notice)
        self._code = Window(
            BufferControl(
                self._buffer,
                lexer=PygmentsLexer(PythonLexer),
                input_processors=[TabsProcessor(4, " ", " "), WordWrap()],
            ),
            left_margins=[NumberedMargin()],
            scroll_offsets=ScrollOffsets(bottom=2),
            wrap_lines=True,
        )
        keys = KeyBindings()
        keys.add("c-s")(self._save)
        keys.add("escape", eager=True)(self._leave)
        keys.add("c-q")(self._leave)
        keys.add("c-c", filter=~has_selection)(self._leave)
        footer = Window(
            FormattedTextControl(self._footer), wrap_lines=True, dont_extend_height=True
        )
        self._app: Application[None] = Application(
            Layout(HSplit([self._code, footer])),
            Style.from_dict(STYLE),
            include_default_pygments_style=False,
            key_bindings=merge_key_bindings([editor_keys.keys, keys]),
            full_screen=True,
        )
        self._app.ttimeoutlen = 0.05

    def _go_to(self, line: int) -> None:
        """With as much of its function in view as fits. A stub is selected, to be typed over."""
        buffer, source = self._buffer, self._draft.text.encode()
        row = min(line, buffer.document.line_count) - 1
        buffer.cursor_position = buffer.document.translate_row_col_to_index(row, 0)
        offset = len(buffer.document.text_before_cursor.encode())
        around = (it.start for it in definitions(source) if it.start <= offset < it.stop)
        self._code.vertical_scroll = source.count(b"\n", 0, min(around, default=0))
        buffer.cursor_position += buffer.document.get_start_of_line_position(after_whitespace=True)
        if (rest := buffer.document.current_line_after_cursor).startswith(BLANK):
            buffer.cursor_position += len(rest)
            buffer.start_selection()
            buffer.cursor_position -= len(rest)
            assert buffer.selection_state
            buffer.selection_state.enter_shift_mode()

    def _footer(self) -> StyleAndTextTuples:
        if self._notice:
            return [("class:notice", self._notice)]
        is_stub = self._buffer.document.current_line.lstrip().startswith(BLANK)
        keys = SELECTION_KEYS if self._buffer.selection_state and not is_stub else KEYS
        pairs = ((("class:key", key), ("", f" {does}  ")) for key, does in keys.items())
        return [
            *(part for pair in pairs for part in pair),
            ("class:key", "shift-arrows"),
            ("", " select"),
        ]

    def _forget_notice(self, buffer: Buffer) -> None:
        self._notice = ""

    def _save(self, event: KeyPressEvent) -> None:
        if self._notice != MARKER_LOST and self._draft.loses_a_gap(self._buffer.text):
            self._notice = MARKER_LOST
            return
        try:
            self._draft.save(self._buffer.text)
        except (EmberError, OSError) as error:
            self._notice = (
                f"Not saved. {as_error(error)}\nEsc leaves, and keeps a copy of your text."
            )
        else:
            self._is_saved = True
            event.app.exit()

    def _leave(self, event: KeyPressEvent) -> None:
        if self._buffer.text == self._draft.text or self._notice.startswith("Not saved."):
            event.app.exit()
        self._notice = UNSAVED

    def run(self, line: int) -> str | None:
        """However it ends, text that was not saved is kept. Returns where."""
        kept = None
        try:
            with suppress(EOFError):
                # The screens' own event loop has this thread.
                self._app.run(pre_run=lambda: self._go_to(line), in_thread=True)
        finally:
            if self._app.is_running and self._app.loop:
                self._app.loop.call_soon_threadsafe(self._app.exit)
            if not self._is_saved and self._buffer.text != self._draft.text:
                kept = self._draft.keep(self._buffer.text)
        return kept
