"""One HTML file with the interactive tree. It opens offline and holds no data rows."""

import html
import json
from pathlib import Path

from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.assets import asset, plotly_folder, viewer_script
from explorer.render.viewer.alpha_slider import AlphaSlider
from explorer.render.viewer.scene import Place, Scene
from explorer.text.words import counted

MOST_NODES = 20_000
MOST_STOPS = 5_000


def page(model: Model, train_test: TrainTestSplit | None = None) -> str:
    """With a study, the page also has the scores at each alpha, and a regression tree's histograms."""
    scene = Scene(model.grown, model.algorithm, model.path, train_test.train.data if train_test else None, MOST_NODES)
    data = scene.payload(Place(step=model.step, alpha=model.alpha))
    data |= {
        "pruning": AlphaSlider(model, train_test).payload([model.step], most=MOST_STOPS),
        "inspector": True,
        "spare": 44,
    }
    held = sum(not card.get("isRest") for card in data["nodes"])
    folded = f" It holds {held:,} of the tree's {counted(len(model.grown), 'node')}." * (held < len(model.grown))
    title = html.escape(f"{model.algorithm.title} tree for {model.grown.schema.target.name}")
    plotly = Path(plotly_folder(), "plotly.min.js").read_text(encoding="utf-8")
    # With every "<" escaped, no name or value can end the script.
    literal = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{asset("page.css")}{asset("viewer.css")}</style>
<h1>{title}</h1>
<main></main>
<footer>Made with Tree Explorer from {html.escape(model.source_name)}.
This file holds no data rows: only the tree's conditions and each node's totals.{folded}</footer>
<script>{plotly}</script>
<script type="module">
{viewer_script()}
new Viewer(document.querySelector("main"), () => {{}}).update({literal});
</script>
</html>
"""
