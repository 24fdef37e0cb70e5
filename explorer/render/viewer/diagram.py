"""What the viewer's diagram needs from Python."""

from explorer.text.messages import tr, tr_context


def diagram_words() -> dict[str, str]:
    return {
        "enlarge": tr("Zoom in (or Ctrl and the wheel)"),
        "shrink": tr("Zoom out (or Ctrl and the wheel)"),
        "unfold": tr("Unfold"),
        "unfoldHelp": tr("Open one more level"),
        "fit": tr_context("fit the picture to the window", "Fit"),
        "fitHelp": tr("Show what fits, from the root"),
        "foldBranch": tr("Fold this branch"),
        "unfoldBranch": tr("Unfold this branch"),
    }
