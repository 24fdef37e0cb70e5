"""What the tree makes of the columns: their importance, and its regions over two of them."""

import numpy as np
import streamlit as st

from explorer.evaluate import feature_importance as importances
from explorer.explain import decision_regions as planes
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.render.charts.decision_region_chart import others_text, points_text, region_figure
from explorer.render.charts.figures import Figure
from explorer.render.charts.importance_chart import COLUMNS_DRAWN, importance_figure
from explorer.text import glossary
from explorer.text.words import counted
from explorer.ui.components import chart
from explorer.ui.tabs.predict.draft import draft_of, privately
from explorer.ui.widgets import plain, remembered
from explorer.ui.workspace import Workspace

OTHERS = AVERAGED, TYPICAL, AS_CASE = ("averaged out", "at their median or commonest", "as in the Predict tab's case")


def importance(workspace: Workspace, train_test: TrainTestSplit, subset: Subset) -> None:
    tree, key = workspace.tree, ("importance", workspace.model.step, subset.role)
    found = workspace.slow(
        key, "Shuffling each column", lambda report: importances.importance(tree, subset.data, report)
    )
    if not (n_asked := len(found.features)):
        st.info("This tree is one leaf, so no column matters to it. Lower alpha in the Explore tab to let it split.")
        return
    chart("importance", importance_figure(found, tree.schema), 50 + min(56 * n_asked, 410))
    some = f"{found.n_rows:,} of " * (found.n_rows < len(subset.data))
    tried = f" Only the top {importances.COLUMNS_PERMUTED} by impurity are shuffled."
    for place, sentence in zip(
        st.columns(2, gap="medium"),
        (
            f"**By impurity**, on the {train_test.train.rows_text}. {str(glossary.IMPURITY_IMPORTANCE.help)}",
            f"**By shuffling**, {importances.PERMUTATIONS} times, on {some}the {subset.rows_text}. "
            f"{str(glossary.PERMUTATION_IMPORTANCE.help)}{tried * (n_asked > importances.COLUMNS_PERMUTED)}",
        ),
        strict=True,
    ):
        place.markdown(sentence)
    leading = f"; the {COLUMNS_DRAWN} that matter most are drawn" * (n_asked > COLUMNS_DRAWN)
    unused = " The others count for nothing here, though some might stand in for these."
    n_columns = len(tree.schema.features)
    st.caption(
        f"The tree asks about {n_asked:,} of {counted(n_columns, 'column')}{leading}.{unused * (n_asked < n_columns)}"
    )


def regions(workspace: Workspace, train_test: TrainTestSplit, subset: Subset) -> None:
    state, tree, train, step = workspace.state, workspace.tree, train_test.train.data, workspace.model.step
    plottable = workspace.cached(("plottable", step), lambda: planes.plottable_features(tree, train))
    if len(plottable) < 2:
        st.info(f"Regions need two columns of numbers or dates, and this table has {('none', 'one')[len(plottable)]}.")
        return
    features = {tree.schema.features[feature].name: feature for feature in plottable}
    controls, picture = st.columns([1, 3], gap="medium")
    with controls:
        names = list(features)
        across = st.selectbox("Across", names, **remembered(state, "across", names[0], names))
        names = [name for name in names if name != across]
        up = st.selectbox("Up", names, **remembered(state, "up", names[0], names))
        pair, held_at = (features[across], features[up]), None
        if set(tree.asked_features()) - set(pair):
            others = st.radio("The other columns are", OTHERS, **remembered(state, "others", AVERAGED))
            if others == TYPICAL:
                held_at = workspace.cached(("typical", step), lambda: planes.typical_case(tree, train))
            elif others == AS_CASE:
                held_at = draft_of(workspace).case.encoded(tree.schema)

    def draw() -> tuple[Figure, bool]:
        values = np.concatenate([each.data.X[:, pair] for each in train_test.subsets])
        found = planes.regions(tree, values, pair, held_at)
        return region_figure(tree, found, subset.data), found.is_exact

    key = (step, subset.role, pair, None if held_at is None else held_at.tobytes())
    figure, is_exact = privately(workspace, "regions", key, "Drawing the regions", lambda _: draw())
    coarse = " There are too many thresholds to draw, so the regions are rounded to a grid." * (not is_exact)
    controls.markdown(plain(others_text(tree, pair, held_at)))
    controls.caption(points_text(tree, subset, pair) + coarse)
    with picture:
        chart("regions", figure, 550)
