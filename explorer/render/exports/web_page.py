"""One HTML file with the interactive tree. It opens offline and holds no data rows."""

import html
import json
from pathlib import Path

from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.assets import asset, plotly_folder, viewer_script, viewer_styles
from explorer.render.viewer.alpha_slider import AlphaSlider
from explorer.render.viewer.scene import Place, Scene
from explorer.text.language import current_language
from explorer.text.lists import sentences
from explorer.text.messages import tr, tr_plural

MOST_NODES = 20_000
MOST_STOPS = 5_000


def page(model: Model, train_test: TrainTestSplit | None = None) -> str:
    """Return the page. Given the rows, it also has the scores at each alpha, and a regression tree's histograms."""
    scene = Scene(model.grown, model.algorithm, model.path, train_test.train.data if train_test else None, MOST_NODES)
    data = scene.payload(Place(step=model.step, alpha=model.alpha))
    data |= {
        "pruning": AlphaSlider(model, train_test).payload([model.step], most=MOST_STOPS),
        "inspector": True,
        "spare": 44,
    }
    held = sum(not card.get("isRest") for card in data["nodes"])
    title = html.escape(
        tr("{algorithm} tree for {target}", algorithm=model.algorithm.title, target=model.grown.schema.target.name)
    )
    plotly = Path(plotly_folder(), "plotly.min.js").read_text(encoding="utf-8")
    # With every "<" escaped, no name or value can end the script.
    literal = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="{current_language().replace("_", "-")}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{asset("page.css")}{viewer_styles()}</style>
<h1>{title}</h1>
<main></main>
<footer>{html.escape(_footer(model, held), quote=False)}</footer>
<script>{plotly}</script>
<script type="module">
{viewer_script()}
const data = {literal};
new Viewer(document.querySelector("main"), data, () => {{}}).update(data);
</script>
</html>
"""


def _footer(model: Model, nodes_held: int) -> str:
    lines = [
        tr("Made with Tree Explorer from {file}.", file=model.source_name),
        tr("This file holds no data rows: only the tree's conditions and each node's totals."),
    ]
    if nodes_held < (total := len(model.grown)):
        lines.append(
            tr_plural(
                "It holds {held} of the tree's {n} node.",
                "It holds {held} of the tree's {n} nodes.",
                total,
                held=f"{nodes_held:,}",
            )
        )
    return str(sentences(*lines))
