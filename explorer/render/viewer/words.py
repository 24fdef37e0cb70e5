"""The words of the viewer's own controls. The scripts in render/web hold none, and ask for these by id."""

from typing import Any

from explorer.text.glossary import ALPHA, CCP_ALPHA, CROSS_VALIDATION
from explorer.text.lists import AND, sentences
from explorer.text.messages import tr, tr_context
from explorer.text.screens import View


def viewer_words() -> dict[str, Any]:
    """Return each message by its id, in the current language.

    A place that is filled with its own name, in braces, stays open for `fill` in dom.js. The browser knows no plural
    rules, so no word may have to agree with a number in such a place.
    """
    return _frame() | _slider() | _inspector() | _treemap() | _diagram() | _rules()


def _frame() -> dict[str, Any]:
    some_of = {"hidden": "{hidden}", "total": "{total}"}
    return {
        "views": {view.value: str(view.label) for view in View},
        "pane": tr("The tree. Arrow keys move between nodes, Enter zooms in and Escape zooms out."),
        "showPruned": tr("Show pruned"),
        "showPrunedHelp": tr("Keep the branches that alpha prunes in view, faintly"),
        "prunedNext": tr("pruned next"),
        "outOfView": tr("leaves out of view: {hidden} of {total}", **some_of),
        "folded": tr("leaves folded: {hidden} of {total}", **some_of),
        "foldedIntoStrips": tr("leaves folded into strips: {hidden} of {total}", **some_of),
    }


def _slider() -> dict[str, str]:
    return {
        "alpha": str(ALPHA.name),
        "alphaHelp": str(ALPHA.help),
        "exactAlpha": tr("exact alpha"),
        # Translators: read out for the slider, as in "alpha 2.5, 12 leaves".
        "sliderValue": tr("alpha {alpha}, {leaves}", alpha="{alpha}", leaves="{leaves}"),
        "lessPruning": tr("One step less pruning"),
        "morePruning": tr("One step more pruning"),
        "ccpAlpha": str(CCP_ALPHA.name),
        "ccpAlphaHelp": str(sentences(CCP_ALPHA.help, tr("Exactly: {value}", value="{value}"))),
        "validate": tr("Cross-validation's choice"),
        "validateHelp": str(CROSS_VALIDATION.help),
        "validatedTick": tr("Where cross-validation would stop"),
    }


def _inspector() -> dict[str, str]:
    return {
        "selectedNode": tr("Selected node"),
        "selectNode": tr("Select this node"),
        "root": tr_context("kind of node", "Root"),
        "branch": tr_context("kind of node", "Branch"),
        "leaf": tr_context("kind of node", "Leaf"),
        "depth": tr("depth {depth}", depth="{depth}"),
        "splitsOn": tr("Splits on {column}", column="{column}"),
        "predicts": tr("Predicts {prediction}", prediction="{prediction}"),
        "tooltipPredicts": tr("predicts {prediction}", prediction="{prediction}"),
    }


def _treemap() -> dict[str, str]:
    return {
        "zoomIn": tr("Zoom in"),
        "zoomInHelp": tr("Fill the view with the selected node (or click it again)"),
        "zoomOut": tr("Zoom out"),
        "zoomOutHelp": tr("Go up one level"),
        # Translators: a tile's area stands for its number of rows.
        "area": tr("area: rows"),
        "areaAndPurity": tr("area: rows · fainter: more mixed"),
    }


def _diagram() -> dict[str, str]:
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


def _rules() -> dict[str, str]:
    return {
        "order": tr("Order of the rules"),
        "treeOrder": tr("In the tree's order"),
        "mostRowsFirst": tr("Most rows first"),
        "highestFirst": tr("Highest first"),
        "lowestFirst": tr("Lowest first"),
        "highestShare": tr("Highest share of {label}", label="{label}"),
        # Translators: a rule's two halves stand in two columns: "if ..." or "always", and "then ...".
        "if": tr("if {conditions}", conditions="{conditions}"),
        "always": tr("always"),
        "then": tr("then {prediction}", prediction="{prediction}"),
        "and": str(AND.filled(first="", second="")),
        "moreRules": tr("… more rules inside: click to open"),
        # Translators: as in "98% of 48 rows".
        "support": tr("{share} of {rows}", share="{share}", rows="{rows}"),
    }
