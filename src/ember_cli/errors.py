"""The one kind of error that ember expects, and shows without a traceback."""


class EmberError(Exception):
    """The call, the workspace or the course is wrong. The message names the cause and next step."""

    exit_status = 2

    def __init__(self, message: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.message, self.file, self.line = message, file, line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.message}" if place else self.message


class Unfinished(EmberError):
    """The call is right, but the student's library cannot do it yet."""

    exit_status = 1


def as_error(error: EmberError | OSError) -> EmberError:
    if isinstance(error, EmberError):
        return error
    cause = error.strerror or str(error)
    return EmberError(f"{cause}. Nothing is lost. Mend that, and try again.", error.filename)
