"""Streamlit's own words, which it has in English only. A script puts the visitor's language in their place."""

from explorer.text.language import ENGLISH, current_language, in_language
from explorer.text.messages import ContextMessage

# The English is spelt as Streamlit spells it, and `{name}` stands for any text.
WORDS = (
    ContextMessage("Streamlit", "Skip to main content"),
    ContextMessage("Streamlit", "Sidebar"),
    ContextMessage("Streamlit", "Collapse sidebar"),
    ContextMessage("Streamlit", "Expand sidebar"),
    ContextMessage("Streamlit", "Main menu"),
    ContextMessage("Streamlit", "Theme"),
    ContextMessage("Streamlit", "System"),
    ContextMessage("Streamlit", "Light"),
    ContextMessage("Streamlit", "Dark"),
    ContextMessage("Streamlit", "Print"),
    ContextMessage("Streamlit", "Record screen"),
    ContextMessage("Streamlit", "Upload"),
    ContextMessage("Streamlit", "file upload"),
    ContextMessage("Streamlit", "Add files"),
    ContextMessage("Streamlit", "Drag and drop a file here"),
    ContextMessage("Streamlit", "{name} per file"),
    ContextMessage("Streamlit", "File must be {name} or smaller."),
    ContextMessage("Streamlit", "Remove {name}"),
    ContextMessage("Streamlit", "Help"),
    ContextMessage("Streamlit", "Help for {name}"),
    ContextMessage("Streamlit", "Open"),
    ContextMessage("Streamlit", "Close"),
    ContextMessage("Streamlit", "Choose an option"),
    ContextMessage("Streamlit", "Choose options"),
    ContextMessage("Streamlit", "No options to select"),
    ContextMessage("Streamlit", "No results"),
    ContextMessage("Streamlit", "Select all"),
    ContextMessage("Streamlit", "Selected values"),
    ContextMessage("Streamlit", "Clear all"),
    ContextMessage("Streamlit", "Clear value"),
    ContextMessage("Streamlit", "Increment"),
    ContextMessage("Streamlit", "Decrement"),
    ContextMessage("Streamlit", "Press Enter to apply"),
    ContextMessage("Streamlit", "Press Enter to submit form"),
    ContextMessage("Streamlit", "Press {name}+Enter to submit form"),
    ContextMessage("Streamlit", "Copy to clipboard"),
    ContextMessage("Streamlit", "Search"),
    ContextMessage("Streamlit", "Fullscreen"),
    ContextMessage("Streamlit", "Close fullscreen"),
    ContextMessage("Streamlit", "Show/hide columns"),
    ContextMessage("Streamlit", "Add row"),
    ContextMessage("Streamlit", "Delete row(s)"),
    ContextMessage("Streamlit", "Sort ascending"),
    ContextMessage("Streamlit", "Sort descending"),
    ContextMessage("Streamlit", "Autosize"),
    ContextMessage("Streamlit", "Pin column"),
    ContextMessage("Streamlit", "Hide column"),
)


def translations() -> dict[str, str]:
    """Return the current language's words by Streamlit's, for `web/streamlit_words.js`."""
    language = current_language()
    return {} if language == ENGLISH else dict(zip(_worded(ENGLISH), _worded(language), strict=True))


def _worded(language: str) -> list[str]:
    with in_language(language):
        return [str(word.filled(name="{name}")) for word in WORDS]
