// Plotly lays out and paints the tiles. Their labels are HTML on top, which can wrap, shorten and stay literal.
// Dots take the room that the labels leave.

const MOST_TILES = 240;
const MOST_HEADERS = 6; // stacked any higher, they would take the area that stands for the rows
const NARROWEST_STRIPE = 4; // px
const WIDE_ENOUGH = 168; // px: a frame this wide stays open, even if its label must be cut
const TILE_STRENGTH = 0.14; // of a leaf's hue: the dots carry the colour
const EMPTY_SHARE = { each: 0.2, most: 0.25 }; // of a split's tile, lent to its empty branches so that they show
const TILING = { margin: 1, gap: 4, rim: 5, corner: 4 }; // px: around all tiles, between two, and inside a frame
const FRAME_LINE_STRENGTH = 0.24;
const LONG_PHRASE = /\S{6}/; // Chinese may break between any two characters, but a short value should stay whole
// A label takes the first fit that does not overflow: see treemap.css. The first ones leave the dots half the tile.
const LABEL_FITS = ["large", "full", "small", "least", "brief", "line", "cut", "upright", "cut-line", "bare", "bare-upright"];

/** Each shown node's area, by its id. */
function areasUnder(top, opened) {
  const areas = new Map([[top.id, top.weight || 1]]);
  for (const node of shownUnder(top, opened).filter((node) => opened.has(node))) {
    const empty = node.children.filter((child) => child.isEmpty).length;
    const lent = node.isEmpty ? 1 : Math.min(EMPTY_SHARE.each * empty, EMPTY_SHARE.most);
    const shareOf = (child) => (child.isEmpty ? lent / empty : ((1 - lent) * child.weight) / node.weight);
    for (const child of node.children) areas.set(child.id, areas.get(node.id) * shareOf(child));
  }
  return areas;
}

class Treemap {
  constructor(viewer) {
    const { words } = (this.viewer = viewer);
    this.plot = div("te-plot");
    this.labels = div("te-labels");
    this.dots = new Dots();
    this.element = div("te-treemap", this.plot, this.dots.canvas, this.labels);
    this.zoomIn = button(words.zoomIn, words.zoomInHelp, () => viewer.zoomTo(this.zoomTarget));
    this.zoomOut = button(words.zoomOut, words.zoomOutHelp, () => viewer.zoomTo(viewer.frame.zoom.parent));
    this.tools = [this.zoomOut, this.zoomIn];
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
    // A click changes the selection alone, and fitting the labels again would double its time.
    const marks = JSON.stringify([[...frame.lit], frame.prunable]);
    if (this.labelled !== this.tiles || marks !== this.marks) this.dots.draw(this.label(frame), frame, width, height);
    [this.labelled, this.marks] = [this.tiles, marks];
    for (const label of this.labels.children) label.classList.toggle("te-selected", Number(label.dataset.node) === frame.selected.id);
    this.zoomTarget = this.canOpen(frame.selected, frame) ? frame.selected : frame.selected.parent;
    this.zoomIn.disabled = !this.zoomTarget || this.zoomTarget.depth <= frame.zoom.depth;
    this.zoomOut.disabled = !frame.zoom.parent;
    return this.tiles.filter((tile) => !tile.isRest && isLeaf(tile, frame.step) && isPresent(tile, frame.step)).length;
  }

  /** What a dot of the last drawing stands for, for the legend. */
  note({ words, legend }) {
    const { rate } = this.dots;
    return rate && legend.isWeighted ? say(words.dotWeight, { weight: rate.toLocaleString("en") }) : (words.dotRates[rate] ?? "");
  }

  canOpen(node, frame) {
    const isNearEnough = frame.ghosts && isPresent(node.parent ?? node, frame.step); // two levels of ghosts
    return node.children.length > 0 && (isNearEnough || !isLeaf(node, frame.step));
  }

  /** A tile's box does not depend on what is inside it: so paint once, measure, and fold what came out too small. */
  async layOut(frame, width, height) {
    const header = Math.round(frame.theme.size * 1.6);
    this.labels.style.setProperty("--te-header", px(header));
    // Without rows a branch has only the area that it is lent, so the measuring below decides whether it opens.
    const roomFor = (node) => node.isEmpty || (width * height * node.weight) / frame.zoom.weight > 6 * header ** 2;
    let count = 0;
    const accept = (node) => roomFor(node) && node.depth - frame.zoom.depth < MOST_HEADERS && (count += node.children.length) < MOST_TILES;
    const opened = openHeaviest(frame.zoom, (node) => this.canOpen(node, frame), accept);
    await this.paint(frame, opened, { width, height, header });
    const smallFont = `${Math.max(12, 0.72 * frame.theme.size)}px ${frame.theme.font}`;
    const cramped = [...opened].filter((node) => {
      const box = this.boxes.get(node.id);
      const needed = Math.min(textWidth(labelOf(node), smallFont) + header / 2, WIDE_ENOUGH);
      return node !== frame.zoom && (!box || box.height < 2.9 * header || box.width < Math.max(needed, 4 * header));
    });
    if (!cramped.length) return;
    cramped.forEach((node) => opened.delete(node));
    await this.paint(frame, opened, { width, height, header });
  }

  async paint(frame, opened, room) {
    const { theme, step } = frame;
    const tiles = shownUnder(frame.zoom, opened).map((node) => {
      const isFrame = opened.has(node) && !isLeaf(node, step);
      const full = node.isEmpty ? 0 : node.rate ? RATE_STRENGTH * node.rate.strength : TILE_STRENGTH;
      const strength = isFrame ? 0 : isPresent(node, step) ? full : full / 3;
      const fill = mix(tintOf(node).hue, strength, theme.background);
      const line = isFrame || (node.rate && !node.isEmpty) ? mix(theme.text, FRAME_LINE_STRENGTH, theme.background) : fill;
      return { ...node, isOpen: opened.has(node), fill, line };
    });
    this.boxes = await this.tile(tiles, areasUnder(frame.zoom, opened), room, frame);
    this.tiles = tiles;
  }

  /** Lay the tiles out and paint them. Return each one's box, by its id. */
  async tile(tiles, areas, { width, height, header }, frame) {
    const { margin, gap, rim, corner } = TILING;
    const trace = {
      type: "treemap",
      ids: tiles.map((tile) => `n${tile.id}`),
      labels: tiles.map(() => ""),
      parents: tiles.map((tile, i) => (i ? `n${tile.parent.id}` : "")),
      values: tiles.map((tile) => (tile.isOpen ? 0 : areas.get(tile.id))),
      branchvalues: "remainder",
      sort: false,
      textinfo: "none",
      hoverinfo: "none",
      pathbar: { visible: false },
      tiling: { pad: gap },
      marker: {
        colors: tiles.map((tile) => tile.fill),
        line: { color: tiles.map((tile) => tile.line), width: 1 },
        pad: { t: header, l: rim, r: rim, b: rim },
        cornerradius: corner,
      },
    };
    const layout = { width, height, margin: { t: margin, l: margin, r: margin, b: margin }, paper_bgcolor: "rgba(0,0,0,0)" };
    const Plotly = await loadPlotly(frame.plotly);
    await Plotly.react(this.plot, [trace], layout, { displayModeBar: false });
    this.listen();
    const boxes = new Map();
    for (const slice of this.plot.querySelectorAll("g.slice")) {
      const box = slice.querySelector("path").getBBox();
      if (box.width > 0 && box.height > 0) boxes.set(Number(slice.__data__.data.id.slice(1)), box);
    }
    return boxes;
  }

  listen() {
    const { plot, viewer } = this;
    const nodeOf = (event) => viewer.scene.byId.get(Number(event.points[0].id.slice(1)));
    for (const name of ["plotly_treemapclick", "plotly_hover", "plotly_unhover"]) plot.removeAllListeners(name);
    plot.on("plotly_hover", (event) => viewer.hint(nodeOf(event)));
    plot.on("plotly_unhover", () => viewer.hint(null));
    plot.on("plotly_treemapclick", (event) => {
      this.press(nodeOf(event));
      return false; // zooming is ours: Plotly's own would fight with the redraw
    });
  }

  press(node) {
    const { viewer } = this;
    const { selected, zoom } = viewer.frame;
    if (node !== selected) viewer.select(node);
    else if (node === zoom) viewer.zoomTo(zoom.parent ?? zoom);
    else if (this.canOpen(node, viewer.frame)) viewer.zoomTo(node);
  }

  /** Label the tiles, and return those that hold rows, each with the room that is left in it. */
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
    return tiles.flatMap((tile, i) => (tile.isOpen || tile.isEmpty ? [] : { node: tile, ...this.roomIn(tile, labels[i]) }));
  }

  roomIn(tile, label) {
    const { x, y, width, height } = this.boxes.get(tile.id);
    const [text, strip] = label.children;
    const [left, top] = label.dataset.fit === "upright" ? [text.offsetLeft + text.offsetWidth, 0] : [0, text.offsetHeight];
    const bottom = strip ? strip.offsetTop : height;
    return { x: x + left, y: y + top, width: width - left, height: bottom - top, hasStrip: Boolean(strip) };
  }

  labelFor(tile, frame) {
    const { x, y, width, height } = this.boxes.get(tile.id);
    const isFolded = !tile.isOpen && !isLeaf(tile, frame.step);
    const isZoom = tile.id === frame.zoom.id && tile.parent;
    const condition = isZoom
      ? div("te-condition", span("te-answer", conditionsOf(tile).map((step) => step.merged).join(" › ")))
      : div("te-condition", tile.column && span("te-column", tile.column), " ", span("te-answer", tile.answer));
    const size = (text) => span("te-size", text);
    const { rate } = tile;
    const support = rate?.liftCaption
      ? [span("te-sure", `${rate.liftCaption},`), " ", size(rate.basis)]
      : tile.confidence
        ? fill(frame.words.tileSupport, { share: span("te-sure", tile.confidence), count: size(tile.count) }, size)
        : size(`(${tile.rows})`); // it follows a number, and must not read as more of its digits
    const prediction = rate?.caption ? [span("te-roomy", rate.caption), span("te-cramped", rate.rate)] : tile.prediction;
    const outcome = div("te-outcome", span("te-prediction", prediction), " ", !tile.isRest && span("te-basis", support));
    const showsOutcome = !tile.isOpen || (isLeaf(tile, frame.step) && isPresent(tile, frame.step));
    const frameRate = rate?.caption && div("te-frame-rate", swatch(rateColour(rate, frame)), span("te-prediction", rate.rate), span("te-basis", size(` ${rate.liftCaption}`)));
    const text = div("te-text", condition, showsOutcome ? outcome : frameRate);
    text.classList.toggle("te-whole-words", !LONG_PHRASE.test(tile.answer));
    const kind = `${tile.isOpen ? "te-frame" : "te-solid"} ${isFolded ? "te-folded" : ""} ${rate ? "te-rated" : ""}`;
    const style = { left: px(x), top: px(y), width: px(width), height: px(height) };
    const marks = marksOf(this.viewer.scene.byId.get(tile.id) ?? tile, frame);
    return el("div", { className: `te-tile ${kind} ${marks}`, "data-node": tile.id, style }, text, isFolded && this.strip(tile, frame, width));
  }

  /** The leaves folded into a tile, side by side: however small, they show how finely the tree cuts there. */
  strip(tile, frame, width) {
    const canOpen = (node) => node.children.length > 0 && !isLeaf(node, frame.step);
    const opened = openHeaviest(tile, canOpen, (node) => (node.weight * width) / tile.weight > NARROWEST_STRIPE);
    const stripe = (node) =>
      el("span", { style: { flex: node.weight / (tile.weight || 1), background: mix(tintOf(node).hue, tintOf(node).strength, frame.theme.background) } });
    return div("te-strip", shownUnder(tile, opened).filter((node) => !opened.has(node)).map(stripe));
  }
}
