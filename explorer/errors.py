"""The one error that users are meant to see."""

from explorer.text.messages import Text


class InputError(ValueError):
    """A file or a setting cannot be used. The message names the cause and the way out."""

    def __init__(self, message: Text = "", *details: object) -> None:
        super().__init__(str(message), *details)
        self.message = message  # a value, so that whoever shows it words it in their own language

    def __str__(self) -> str:
        return str(self.message)
