"""The errors that foible raises. Each message is one line that names the cause."""


class FoibleError(Exception):
    """Something went wrong that the user can mend. Nothing was changed."""


class InputError(FoibleError, ValueError):
    """A file, setting or argument cannot be used as it is."""


class ModelError(FoibleError):
    """The model could not be reached, or refused the request."""


class NoValidAnswer(ModelError):
    """The model answered, but never in the form asked for."""


class ConflictError(FoibleError):
    """A file or the story changed while a turn was being played."""
