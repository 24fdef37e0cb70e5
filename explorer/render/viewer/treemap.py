"""What the viewer's treemap needs from Python."""

from explorer.text.messages import tr


def treemap_words() -> dict[str, str]:
    return {
        "zoomIn": tr("Zoom in"),
        "zoomInHelp": tr("Fill the view with the selected node (or click it again)"),
        "zoomOut": tr("Zoom out"),
        "zoomOutHelp": tr("Go up one level"),
        # Translators: a tile's area stands for its number of rows.
        "area": tr("area: rows"),
        "areaAndPurity": tr("area: rows · fainter: more mixed"),
    }
