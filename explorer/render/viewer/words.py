"""The words of the viewer's own controls. The scripts in render/web hold none, and ask for these by id."""

from typing import Any

from explorer.render.viewer.diagram import diagram_words
from explorer.render.viewer.rules import rules_words
from explorer.render.viewer.segment_table import segment_words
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
    return _frame() | _slider() | _inspector() | treemap_words() | diagram_words() | rules_words() | segment_words()


def _frame() -> dict[str, Any]:
    some_of = {"hidden": "{hidden}", "total": "{total}"}
    return {
        "views": {view.value: str(view.label) for view in View},
        "pane": tr("The tree. Arrow keys move between nodes, Enter zooms in and Escape zooms out."),
        "showPruned": tr("Show pruned"),
        "showPrunedHelp": tr("Keep the branches that pruning cuts in view, faintly"),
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
        "pruning": tr("Pruning"),
        # Translators: the two ends of the pruning slider, "more leaves" and "fewer".
        "moreLeaves": tr("more leaves"),
        "fewerLeaves": tr_context("leaves", "fewer"),
        # Translators: the tree's size, as in "5 leaves, 3 deep".
        "size": tr("{leaves}, {depth}", leaves="{leaves}", depth="{depth}"),
        # Translators: marks the alpha that cross-validation chooses.
        "best": tr_context("alpha", "best"),
        "findBest": tr("find the best"),
        "bestHelp": str(sentences(tr("Prune as far as cross-validation would."), CROSS_VALIDATION.help)),
        "alphaRefused": tr("Alpha is a number from 0 up, such as 2.5. The tree is unchanged."),
        "alphaAmbiguous": tr(
            "{text} can be read in two ways. Type {whole} or {decimal}.",
            text="{text}",
            whole="{whole}",
            decimal="{decimal}",
        ),
    }


def _inspector() -> dict[str, str]:
    return {
        "selectedNode": tr("Selected node"),
        "selectNode": tr("Select this node"),
        "root": tr_context("kind of node", "Root"),
        "branch": tr_context("kind of node", "Branch"),
        "leaf": tr_context("kind of node", "Leaf"),
        "depthAndShare": tr("depth {depth}, {share} of the training rows", depth="{depth}", share="{share}"),
        # Translators: a node's figure with its name, as in "0.971 entropy". Put them in the order that reads best.
        "figure": tr_context("a node's figure", "{value} {name}", value="{value}", name="{name}"),
        "widen": tr("Widen the inspector"),
        "narrow": tr("Narrow the inspector"),
        # Translators: "show all" and "show fewer" of a condition's categories.
        "showAll": tr("show all"),
        "showFewer": tr("show fewer"),
        "splitsOn": tr("Splits on {column}", column="{column}"),
        "predicts": tr("Predicts {prediction}", prediction="{prediction}"),
        "tooltipPredicts": tr("predicts {prediction}", prediction="{prediction}"),
    }
