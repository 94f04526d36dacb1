"""The errors that users see."""


class LifesaverError(Exception):
    """A problem that the user can mend. Its message is one line, with the cause and the remedy."""

    status = 1


class DeclinedError(LifesaverError):
    """The saver must not start now, but may be tried again later."""

    status = 75  # EX_TEMPFAIL.


def no_display() -> LifesaverError:
    return LifesaverError("there is no display to draw on; `lifesaver render --output life.png` needs none")


def reason(error: BaseException) -> str:
    """What went wrong, in one line and without Python's decoration."""
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return " ".join(text.split()) or type(error).__name__
