"""Entropy, Gini and the error rate against one class's share, with a node marked on each."""

from explorer.builder.criteria.entropy import ENTROPY
from explorer.builder.criteria.gini import GINI
from explorer.builder.criteria.misclassification import MISCLASSIFICATION
from explorer.explain.impurity_curves import Mixtures
from explorer.render.charts.figures import Figure, literal, shortened, titled, upright
from explorer.render.colours import ACCENT
from explorer.text.lists import sentences
from explorer.text.messages import Text, tr
from explorer.text.numbers import figure
from explorer.tree.impurity import SLACK
from explorer.tree.tree import Tree

# Colours mean classes everywhere else, so the curves differ by their dashes.
CURVES = ((ENTROPY, "solid"), (GINI, "dash"), (MISCLASSIFICATION, "dot"))


def impurity_figure(tree: Tree, mixtures: Mixtures) -> Figure:
    """Return the three curves. The legend gives the node's own figure on each."""
    p, curves, marks = mixtures.p, [], []
    for criterion, dash in CURVES:
        name, values = criterion.term.name, criterion.impurity(mixtures.shares)
        marks.append(float(values[mixtures.at]))
        # Translators: as in "entropy 0.940".
        label = literal(tr("{impurity} {value}", impurity=name, value=figure(marks[-1])))
        line = {"color": "ink", "width": 2, "dash": dash}
        hover = f"{literal(name)} %{{y:.3f}}<extra></extra>"
        curves.append({"x": p, "y": values, "mode": "lines", "name": label, "line": line, "hovertemplate": hover})
    own = float(p[mixtures.at])
    node = {"x": [own] * len(marks), "y": marks, "mode": "markers", "showlegend": False, "hoverinfo": "skip"}
    node |= {"marker": {"color": ACCENT, "size": 12, "line": {"color": "paper", "width": 1.5}}, "cliponaxis": False}
    label = shortened(tree.schema.classes[mixtures.code])
    across = tr("share of {label}: {value} at this node", label=label, value=figure(own))
    layout = {
        "hovermode": "x",
        "legend": {"itemclick": False, "itemdoubleclick": False},
        "xaxis": titled(across, range=[0, 1], dtick=0.25, hoverformat=".3f"),
        "yaxis": {"rangemode": "tozero"},
        "shapes": [upright(own, color=ACCENT, width=1.5) | {"layer": "below"}],
    }
    return {"data": [*curves, node], "layout": layout}


def impurity_text(tree: Tree, mixtures: Mixtures) -> Text:
    """Say how to read the chart, and with more than two classes what it holds fixed."""
    if len(tree.schema.classes) <= 2:
        reading = tr("All three are 0 where the rows agree, and highest at half and half.")
    elif mixtures.p[mixtures.at] > 1 - SLACK:
        reading = tr("Along the curves, the other classes divide the rest as they do at the root.")
    else:
        reading = tr("Along the curves, the other classes divide the rest as they do at this node.")
    return sentences(reading, tr("The error rate is straight, so a split that changes no answer gains nothing by it."))
