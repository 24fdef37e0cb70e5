// Plotly lays out and paints the tiles. Their labels are HTML on top, which can wrap, shorten and stay literal.

const MOST_TILES = 240;
const MOST_HEADERS = 6; // stacked any higher, they would take the area that stands for the rows
const INNER_STRENGTH = 0.5; // frames are paler than the tiles in them, so that the leaves stand out
const NARROWEST_STRIPE = 4; // px
const GHOST_STRENGTH = 0.3;
const LABEL_FITS = ["full", "brief", "small", "line", "cut", "upright", "cut-line", "bare"]; // see viewer.css

class Treemap {
  constructor(viewer) {
    const { words } = (this.viewer = viewer);
    this.plot = div("te-plot");
    this.labels = div("te-labels");
    this.element = div("te-treemap", this.plot, this.labels);
    this.zoomIn = button(words.zoomIn, words.zoomInHelp, () => viewer.zoomTo(this.zoomTarget));
    this.zoomOut = button(words.zoomOut, words.zoomOutHelp, () => viewer.zoomTo(viewer.frame.zoom.parent));
    this.tools = [this.zoomIn, this.zoomOut];
  }

  async draw(frame) {
    const { width, height } = this.element.getBoundingClientRect();
    const look = JSON.stringify([frame.token, frame.step, frame.ghosts, frame.theme, width, height]);
    const isNew = look !== this.look || frame.zoom.id !== this.tiles?.[0].id || !this.boxes.has(frame.selected.id);
    if (isNew || frame.nodeCount !== this.nodeCount) await this.layOut(frame, width, height);
    [this.look, this.nodeCount] = [look, frame.nodeCount];
    // A node too small to see is reached by zooming toward it.
    if (this.boxes.size && !this.boxes.has(frame.selected.id) && frame.selected !== frame.zoom) {
      const path = pathTo(frame.selected);
      const closer = path[Math.max(frame.zoom.depth + 1, frame.selected.depth - 4)];
      if (closer !== frame.selected) return this.viewer.zoomTo(closer);
    }
    this.label(frame);
    this.zoomTarget = this.canOpen(frame.selected, frame) ? frame.selected : frame.selected.parent;
    this.zoomIn.disabled = !this.zoomTarget || this.zoomTarget.depth <= frame.zoom.depth;
    this.zoomOut.disabled = !frame.zoom.parent;
    return this.tiles.filter((tile) => !tile.isRest && isLeaf(tile, frame.step) && isPresent(tile, frame.step)).length;
  }

  canOpen(node, frame) {
    const isNearEnough = frame.ghosts && isPresent(node.parent ?? node, frame.step); // two levels of ghosts
    return node.children.length > 0 && (isNearEnough || !isLeaf(node, frame.step));
  }

  /** A tile's box does not depend on what is inside it: so paint once, measure, and fold what came out too small. */
  async layOut(frame, width, height) {
    const header = Math.round(frame.theme.size * 1.6);
    const roomFor = (node) => (width * height * node.weight) / frame.zoom.weight > 6 * header ** 2;
    let count = 0;
    const accept = (node) => roomFor(node) && node.depth - frame.zoom.depth < MOST_HEADERS && (count += node.children.length) < MOST_TILES;
    const opened = openHeaviest(frame.zoom, (node) => this.canOpen(node, frame), accept);
    await this.paint(frame, opened, { width, height, header });
    const smallFont = `${0.86 * frame.theme.size}px ${frame.theme.font}`;
    const cramped = [...opened].filter((node) => {
      const box = this.boxes.get(node.id);
      const needed = Math.min(textWidth(labelOf(node), smallFont) + header / 2, 7 * header);
      return node !== frame.zoom && (!box || box.height < 2.9 * header || box.width < Math.max(needed, 4 * header));
    });
    if (!cramped.length) return;
    cramped.forEach((node) => opened.delete(node));
    await this.paint(frame, opened, { width, height, header });
  }

  async paint(frame, opened, { width, height, header }) {
    const { theme, step } = frame;
    const tiles = shownUnder(frame.zoom, opened).map((node) => {
      const isFrame = opened.has(node) && !isLeaf(node, step);
      const strength = node.strength * (!isPresent(node, step) ? GHOST_STRENGTH : isFrame ? INNER_STRENGTH : 1);
      return { ...node, isOpen: opened.has(node), fill: mix(node.hue, strength, theme.background) };
    });
    const trace = {
      type: "treemap",
      ids: tiles.map((tile) => `n${tile.id}`),
      labels: tiles.map(() => ""),
      parents: tiles.map((tile, i) => (i ? `n${tile.parent.id}` : "")),
      values: tiles.map((tile) => (tile.isOpen ? 0 : tile.weight)),
      branchvalues: "remainder",
      sort: false,
      textinfo: "none",
      hoverinfo: "none",
      pathbar: { visible: false },
      tiling: { pad: 2 },
      marker: {
        colors: tiles.map((tile) => tile.fill),
        line: { color: theme.background, width: 1 },
        pad: { t: header, l: 4, r: 4, b: 4 },
        cornerradius: 4,
      },
    };
    const layout = { width, height, margin: { t: 0, l: 0, r: 0, b: 0 }, paper_bgcolor: "rgba(0,0,0,0)" };
    const Plotly = await loadPlotly(frame.plotly);
    await Plotly.react(this.plot, [trace], layout, { displayModeBar: false });
    this.listen();
    this.tiles = tiles;
    this.boxes = new Map();
    for (const slice of this.plot.querySelectorAll("g.slice")) {
      const box = slice.querySelector("path").getBBox();
      if (box.width > 0 && box.height > 0) this.boxes.set(Number(slice.__data__.data.id.slice(1)), box);
    }
  }

  listen() {
    const { plot, viewer } = this;
    const nodeOf = (event) => viewer.scene.byId.get(Number(event.points[0].id.slice(1)));
    for (const name of ["plotly_treemapclick", "plotly_hover", "plotly_unhover"]) plot.removeAllListeners(name);
    plot.on("plotly_hover", (event) => viewer.hint(nodeOf(event)));
    plot.on("plotly_unhover", () => viewer.hint(null));
    plot.on("plotly_treemapclick", (event) => {
      const [node, { selected, zoom }] = [nodeOf(event), viewer.frame];
      if (node !== selected) viewer.select(node);
      else if (node === zoom) viewer.zoomTo(zoom.parent ?? zoom);
      else if (this.canOpen(node, viewer.frame)) viewer.zoomTo(node);
      return false; // zooming is ours: Plotly's own would fight with the redraw
    });
  }

  label(frame) {
    const tiles = this.tiles.filter((tile) => this.boxes.has(tile.id));
    const labels = tiles.map((tile) => this.labelFor(tile, frame));
    this.labels.replaceChildren(...labels);
    // Say less wherever the text overflows. All are measured before any changes: one reflow a round.
    let unsure = labels;
    for (const fit of LABEL_FITS) {
      unsure.forEach((label) => (label.dataset.fit = fit));
      const overflows = ({ firstChild: text }) => text.scrollHeight > text.clientHeight + 1 || text.scrollWidth > text.clientWidth + 1;
      unsure = unsure.filter(overflows);
    }
    unsure.forEach((label) => (label.dataset.fit = "none"));
  }

  labelFor(tile, frame) {
    const { x, y, width, height } = this.boxes.get(tile.id);
    const isFolded = !tile.isOpen && !isLeaf(tile, frame.step);
    const isZoom = tile.id === frame.zoom.id && tile.parent;
    const condition = isZoom
      ? div("te-condition", span("te-column", conditionsOf(tile).map((step) => step.merged).join(" › ")))
      : div("te-condition", tile.column && span("te-column", tile.column), " ", span("te-answer", tile.answer));
    const outcome = div("te-outcome", span("te-prediction", tile.prediction), " ", span("te-sure", tile.confidence));
    const size = div("te-size", tile.rows);
    const showsOutcome = !tile.isOpen || (isLeaf(tile, frame.step) && isPresent(tile, frame.step));
    const text = div("te-text", condition, showsOutcome && outcome, !tile.isOpen && size);
    const kind = `${tile.isOpen ? "te-frame" : "te-solid"} ${isFolded ? "te-folded" : ""}`;
    const style = { left: px(x), top: px(y), width: px(width), height: px(height), color: inkOn(tile.fill) };
    const marks = marksOf(this.viewer.scene.byId.get(tile.id) ?? tile, frame);
    return el("div", { className: `te-tile ${kind} ${marks}`, "data-node": tile.id, style }, text, isFolded && this.strip(tile, frame, width));
  }

  /** The leaves folded into a tile, side by side: however small, they show how finely the tree cuts there. */
  strip(tile, frame, width) {
    const canOpen = (node) => node.children.length > 0 && !isLeaf(node, frame.step);
    const opened = openHeaviest(tile, canOpen, (node) => (node.weight * width) / tile.weight > NARROWEST_STRIPE);
    const stripe = (node) =>
      el("span", { style: { flex: node.weight / tile.weight, background: mix(node.hue, node.strength, frame.theme.background) } });
    return div("te-strip", shownUnder(tile, opened).filter((node) => !opened.has(node)).map(stripe));
  }
}
