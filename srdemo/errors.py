"""Failures that a user can act on. Both fronts show the message and no traceback."""


class SrdemoError(Exception):
    """Base of every error whose message is written for the user."""


class InputError(SrdemoError):
    """A file, sentence or option cannot be used."""


class ModelError(SrdemoError):
    """A model cannot be loaded or run."""


class StoreError(SrdemoError):
    """The data folder cannot be read or written."""
