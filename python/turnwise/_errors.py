"""The exceptions."""


class TurnwiseError(Exception):
    """Any refusal by turnwise."""


class InputError(TurnwiseError, ValueError):
    """A position or a move could not be read, or is out of range."""


class UsageError(TurnwiseError, ValueError):
    """There is no such game, or the request has no meaning for it."""


class RulesError(TurnwiseError, ValueError):
    """A game's rules are at fault, or failed at some position."""


class FileError(TurnwiseError, OSError):
    """A rule file could not be read."""


class LimitError(TurnwiseError):
    """The request was sound, but too large."""


class MemoryLimitError(LimitError):
    """The work needs more than max_memory."""


class TimeLimitError(LimitError):
    """The work needs more than timeout."""
