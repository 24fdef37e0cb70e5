"""The one error that users are meant to see."""

from explorer.text.messages import Message, Text

_FILE_FAULTS: dict[type[OSError], Message] = {  # the system words these in English, whatever the reader's language
    FileNotFoundError: Message("No such file or directory"),
    IsADirectoryError: Message("Is a directory"),
    PermissionError: Message("Permission denied"),
}


class InputError(ValueError):
    """A file or a setting cannot be used. The message names the cause and the way out."""

    def __init__(self, message: Text = "", *details: object) -> None:
        super().__init__(str(message), *details)
        self.message = message  # a value, so that whoever shows it words it in their own language

    def __str__(self) -> str:
        return str(self.message)


def cause_of(error: OSError) -> Text:
    """Return why a file could not be opened, for a place in a message."""
    return _FILE_FAULTS.get(type(error), error.strerror or str(error))
