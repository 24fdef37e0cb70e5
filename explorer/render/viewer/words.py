"""The words of the viewer's own controls. The scripts in render/web hold none, and ask for these by id."""

from typing import Any

from explorer.render.viewer.diagram import diagram_words
from explorer.render.viewer.rules import rules_words
from explorer.render.viewer.treemap import treemap_words
from explorer.text.glossary import ALPHA, CCP_ALPHA, CROSS_VALIDATION
from explorer.text.lists import sentences
from explorer.text.messages import tr, tr_context
from explorer.text.screens import View


def viewer_words() -> dict[str, Any]:
    """Return each message by its id, in the current language.

    A place that is filled with its own name, in braces, stays open for `fill` in dom.js. The browser knows no plural
    rules, so no word may have to agree with a number in such a place.
    """
    return _frame() | _slider() | _inspector() | treemap_words() | diagram_words() | rules_words()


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
