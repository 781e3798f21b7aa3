"""The errors that whichone raises on purpose."""


class WhichoneError(Exception):
    """Base of every error whose message is meant for the user."""


class InputError(WhichoneError, ValueError):
    """A file, phrase or argument that cannot be used. The message names the place and the cause."""


class ModelError(WhichoneError, RuntimeError):
    """A model that cannot be fetched, converted or loaded. The message says what to do."""


class ReaderError(ModelError):
    """A reader from outside that has failed, or whose server has. The line was not heard, and nothing has changed."""


class MeaningError(ReaderError):
    """A reader from outside that gave no meaning for one line, and may well do so for the next."""
