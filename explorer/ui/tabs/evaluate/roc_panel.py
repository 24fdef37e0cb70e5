"""The ROC curve of one class against the others, and where the tree's own answers lie on it."""

from dataclasses import dataclass

import streamlit as st

from explorer.evaluate.roc import Roc, roc_curve
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.render.charts.score_charts import roc_figure
from explorer.render.colours import class_colour
from explorer.render.panels.metrics import area_html
from explorer.text.glossary import ROC_CURVE
from explorer.text.lists import sentences
from explorer.text.messages import tr
from explorer.text.numbers import share_text
from explorer.tree.tree import ROOT
from explorer.ui.cache import Scope
from explorer.ui.components import chart
from explorer.ui.widgets import plain, remembered
from explorer.ui.workspace import Workspace


@dataclass
class RocState:
    positive: str | None = None  # a class's name


def draw(workspace: Workspace, train_test: TrainTestSplit, subset: Subset) -> None:
    tree, classes = workspace.tree, workspace.tree.schema.classes
    picture, words = st.columns([3, 2], gap="large")
    rarest = classes[-1 - int(tree.counts_at(ROOT)[::-1].round().argmin())]
    with words.container(key="roc_words"):
        about = tr("The class that you are looking for. All the others count as negative.")
        choice = remembered(workspace.state.of(RocState), "positive", classes, rarest)
        name = st.selectbox(tr("Positive class"), classes, help=about, **choice)
        positive = classes.index(name)
        key = ("roc", workspace.model.step, subset.role, positive)
        if not (curve := workspace.cached(Scope.TREE, key, lambda _: roc_curve(tree, subset.data, positive))):
            picture.info(
                plain(tr("No curve: all or none of the {rows} are {label}.", rows=subset.rows_text, label=name))
            )
            return
        st.html(area_html(curve, subset))
        st.markdown(_own_rates_markdown(curve, name))
        st.caption(str(sentences(ROC_CURVE.help, tr("Point at the curve to read each cut-off."))))
    with picture:
        chart("roc", roc_figure(curve, class_colour(tree.schema, positive)), 540)


def _own_rates_markdown(curve: Roc, label: str) -> str:
    return tr(
        "As it answers now, the tree finds **{recall}** of the rows that are {label} ({found} of {positives}), with a "
        "false positive rate of **{rate}** ({false_positives} of {negatives}).",
        recall=share_text(curve.own_found / curve.n_positive),
        label=plain(label),
        found=f"{curve.own_found:,}",
        positives=f"{curve.n_positive:,}",
        rate=share_text(curve.own_false_positives / curve.n_negative),
        false_positives=f"{curve.own_false_positives:,}",
        negatives=f"{curve.n_negative:,}",
    )
