// A node-link diagram that opens as much of the tree as fits, and can be panned, zoomed and folded.

const MOST_BOXES = 300;
const MOST_LEVELS = 40;
const SMALLEST_TEXT = 12; // px; smaller text is not drawn
const FITTED_TEXT = { usual: [SMALLEST_TEXT, 17], large: [18, 34] }; // px; the range within which a picture is fitted
const LABEL_WIDTHS = [30, 22, 17, 13, 10, 7.5]; // ems; the edges' labels wrap at the one that lets the text be largest
const RIM = 10; // px

class Diagram {
  constructor(viewer) {
    const { words } = (this.viewer = viewer);
    this.sheet = div("te-sheet");
    this.element = div("te-diagram", this.sheet);
    this.folds = new Map(); // node id -> whether the user opened or folded it
    this.camera = null; // null follows the picture; set once the user pans or zooms
    this.styles = el("select", { "aria-label": words.nodeStyleHelp, onchange: () => this.restyle() });
    this.styleMenu = el("label", { className: "te-node-style", title: words.nodeStyleHelp }, words.nodeStyle, this.styles);
    this.fitButton = button(words.fit, words.fitHelp, () => this.fit());
    this.unfoldButton = button(words.unfold, words.unfoldHelp, () => this.unfold());
    const zoom = (sign, help, factor) => button(sign, help, () => this.zoomBy(factor));
    this.tools = [this.fitButton, this.unfoldButton, this.styleMenu, zoom("−", words.shrink, 1 / 1.25), zoom("+", words.enlarge, 1.25)];
    this.listen();
  }

  restyle() {
    this.camera = null;
    this.viewer.change({ style: this.styles.value });
  }

  reportFolds(place = {}) {
    this.viewer.change({ ...place, folds: [...this.folds].map(([id, isOpen]) => [id, Number(isOpen)]) });
  }

  toggle(node, isOpen) {
    this.folds.set(node.id, isOpen);
    this.pinned = { id: node.id, ...this.onScreen(node) };
    this.reportFolds({ node: nearestPresent(node, this.step).id });
  }

  unfold() {
    let count = this.shown.length;
    for (const node of this.folded.sort((a, b) => b.weight - a.weight)) {
      if ((count += node.children.length) < MOST_BOXES) this.folds.set(node.id, true);
    }
    this.reportFolds();
  }

  fit() {
    Object.assign(this, { camera: null, pinned: null, folds: new Map() });
    this.reportFolds({ zoom: this.viewer.scene.root.id });
  }

  draw(frame) {
    if (frame.selected.depth - frame.zoom.depth > MOST_LEVELS) {
      return this.viewer.zoomTo(pathTo(frame.selected).at(-MOST_LEVELS / 2));
    }
    this.takeFolds(frame);
    this.offerStyles(frame);
    this.unit = frame.theme.size;
    this.room = this.element.getBoundingClientRect();
    [this.leastScale, this.mostScale] = FITTED_TEXT[frame.large ? "large" : "usual"].map((size) => size / this.unit);
    this.boxes = new Boxes(frame);
    const opened = this.choose(frame);
    this.layout = this.spread(opened);

    const shown = (this.shown = shownUnder(frame.zoom, opened));
    this.folded = shown.filter((node) => node.children.length > 0 && !opened.has(node) && !isLeaf(node, frame.step));
    this.unfoldButton.disabled = !this.folded.length;
    const links = svg("svg", { class: "te-links", width: this.layout.width * this.unit, height: this.layout.height * this.unit });
    links.append(...shown.slice(1).map((node) => this.link(node, frame)));
    this.keepingFocus(() => this.sheet.replaceChildren(links, ...shown.map((node) => this.box(node, frame, opened.has(node)))));
    this.aim(frame);
    return shown.filter((node) => !node.isRest && isLeaf(node, frame.step) && isPresent(node, frame.step)).length;
  }

  /** Follow Python's folds when they change. A panel that keeps none always sends none, and ours then stand. */
  takeFolds(frame) {
    const given = JSON.stringify(this.viewer.data.place.folds);
    if (frame.token !== this.token) this.camera = null;
    if (frame.token !== this.token || given !== this.given) this.folds = new Map(frame.folds.map(([id, isOpen]) => [id, Boolean(isOpen)]));
    Object.assign(this, { token: frame.token, given });
  }

  /** Only the main view has the choice: the small trees inside other panels stay as they are sent. */
  offerStyles({ styles, style, pruning, words }) {
    this.styleMenu.hidden = !pruning || styles.length < 2;
    if (this.styles.length !== styles.length) {
      this.styles.replaceChildren(...styles.map((value) => el("option", { value }, words.nodeStyles[value])));
    }
    this.styles.value = styles.includes(style) ? style : styles[0];
  }

  /** A redraw replaces every button, so the focus moves to the same node's new one, or else to the pane. */
  keepingFocus(redraw) {
    const id = this.sheet.contains(focusNear(this.sheet)) && focusNear(this.sheet).closest(".te-node")?.dataset.node;
    redraw();
    if (id) (this.sheet.querySelector(`[data-node="${id}"] .te-fold`) ?? this.viewer.pane).focus({ preventScroll: true });
  }

  /** The scale at which a layout just fills the room. */
  scaleFor({ width, height }) {
    return Math.min((this.room.width - 2 * RIM) / width, (this.room.height - 2 * RIM) / height) / this.unit;
  }

  /** Open the heaviest nodes while the picture fits; then follow a lit path, the user's folds and the selection. */
  choose(frame) {
    const canOpen = (node) =>
      node.children.length > 0 && (frame.ghosts || !isLeaf(node, frame.step)) && node.depth - frame.zoom.depth <= MOST_LEVELS;
    let heaviestFolded = 0;
    const fits = (node, opened) => {
      if (node.weight < heaviestFolded / 4) return false; // trifles stay folded beside something far larger
      const more = new Set([...opened, node]);
      const hasRoom = LABEL_WIDTHS.some((width) => this.scaleFor(this.boxes.arrange(more, width)) >= this.leastScale);
      if (!hasRoom) heaviestFolded ||= node.weight;
      return hasRoom;
    };
    const opened = openHeaviest(frame.zoom, canOpen, fits);
    const open = (nodes) => nodes.filter(canOpen).forEach((node) => opened.add(node));
    const sent = (ids) => ids.flatMap((id) => this.viewer.scene.byId.get(id) ?? []);
    const chosen = (isOpen) => sent([...this.folds.keys()].filter((id) => this.folds.get(id) === isOpen));
    open(sent([...frame.lit]));
    open(chosen(true).flatMap(pathTo));
    chosen(false).forEach((node) => opened.delete(node));
    open(pathTo(frame.selected).slice(0, -1));
    return opened;
  }

  /** The layout with the largest text, and then as much air between its boxes as the room allows. */
  spread(opened) {
    const { boxes, room, unit } = this;
    const scaleOf = (layout) => Math.min(this.scaleFor(layout), this.mostScale);
    const layouts = LABEL_WIDTHS.map((width) => boxes.arrange(opened, width));
    const tight = layouts.reduce((best, layout) => (scaleOf(layout) > scaleOf(best) ? layout : best));
    const size = unit * Math.max(scaleOf(tight), this.leastScale);
    const [spareWidth, spareHeight] = [(room.width - 2 * RIM) / size - tight.width, (room.height - 2 * RIM) / size - tight.height];
    const drop = LEAST_DROP + clamp(spareHeight / Math.max(1, tight.depth), 0, 3);
    const airy = [3, 2, 1.3].map((spacing) => boxes.arrange(opened, tight.labelWidth, spacing, drop));
    return airy.find((layout) => layout.width - tight.width <= spareWidth) ?? boxes.arrange(opened, tight.labelWidth, LEAST_SPACING, drop);
  }

  /** It bends only between the levels, so that it crosses no other node's card or label. */
  link(node, frame) {
    const { layout, unit } = this;
    const [from, to] = [layout.spot(node.parent), layout.spot(node)];
    const [x0, x1] = [from.x * unit, to.x * unit];
    const heights = [
      from.y + this.boxes.card(node.parent).height,
      from.y + layout.levelOf(node.parent).card,
      to.y - layout.levelOf(node).label - 0.15,
      to.y - layout.edge(node).height - 0.15,
    ];
    const [start, top, bottom, end] = heights.map((y) => y * unit);
    const middle = (top + bottom) / 2;
    return svg("path", {
      d: `M${x0},${start} V${top} C${x0},${middle} ${x1},${middle} ${x1},${bottom} V${end}`,
      "stroke-width": 1.25 + (13 * node.weight) / (frame.zoom.weight || 1),
      class: marksOf(node, frame),
    });
  }

  box(node, frame, isOpen) {
    const { viewer, layout, boxes } = this;
    const [{ x, y }, { width, height, inset }] = [layout.spot(node), boxes.card(node)];
    const endsHere = isLeaf(node, frame.step);
    const full = node.rate ? RATE_STRENGTH : endsHere ? 0.4 : 0;
    const tint = (inset ? full / 2 : full) * tintOf(node).strength; // paler behind an inset, whose colours must show
    const look = { height: em(height), background: mix(tintOf(node).hue, tint, frame.theme.background) };
    const card = el("div", { className: "te-card", style: look, onclick: () => viewer.select(node) }, boxes.contents(node));
    Object.assign(card, { onpointerenter: () => viewer.hint(node), onpointerleave: () => viewer.hint(null) });
    const style = { left: em(x - width / 2), top: em(y), width: em(width) };
    const className = `te-node ${endsHere ? "te-leaf" : ""} ${marksOf(node, frame)}`;
    const answer = node !== frame.zoom && linesIn("te-edge", layout.edge(node));
    return el("div", { className, "data-node": node.id, style }, answer, card, (isOpen || !endsHere) && this.foldButton(node, isOpen));
  }

  foldButton(node, isOpen) {
    const title = isOpen ? this.viewer.words.foldBranch : this.viewer.words.unfoldBranch;
    const className = isOpen ? "te-fold" : "te-fold te-closed";
    const onclick = () => this.toggle(node, !isOpen);
    const onkeyup = (event) => event.key === "Tab" && this.steer(this.showing(node)); // the focus came to it
    return el("button", { type: "button", className, title, "aria-label": title, onclick, onkeyup }, isOpen ? "−" : "+");
  }

  onScreen(node) {
    const [{ x, y }, view] = [this.layout.spot(node), this.view];
    return { x: view.x + x * this.unit * view.scale, y: view.y + y * this.unit * view.scale };
  }

  /** The view, moved no further than brings all of a node and its label into sight. */
  showing(node) {
    const { view, room, layout } = this;
    const [{ x, y }, size] = [this.onScreen(node), this.unit * view.scale];
    const side = RIM + (size * layout.widthOf(node)) / 2;
    const [above, below] = [RIM + size * layout.edge(node).height, RIM + size * (this.boxes.card(node).height + 0.6)];
    return { ...view, x: view.x + clamp(x, side, room.width - side) - x, y: view.y + clamp(y, above, room.height - below) - y };
  }

  /** Fit the picture, unless the user has moved it; keep a node just folded still; keep a new selection in sight. */
  aim(frame) {
    const { room, layout, pinned, unit } = this;
    const fitting = this.scaleFor(layout);
    const scale = clamp(fitting, this.leastScale, this.mostScale);
    const centred = layout.width * unit * scale < room.width ? layout.width / 2 : layout.spot(frame.zoom).x;
    const fitted = { x: room.width / 2 - centred * unit * scale, y: RIM, scale };
    if (pinned?.id === frame.selected.id && fitting < this.leastScale - 1e-6) {
      const [{ x, y }, { scale }] = [layout.spot(frame.selected), this.view];
      this.camera = { x: pinned.x - x * unit * scale, y: pinned.y - y * unit * scale, scale };
    }
    this.view = this.camera ?? fitted;
    const spot = JSON.stringify([frame.selected.id, layout.spot(frame.selected), room.width, room.height]);
    const branches = frame.lit.size ? this.shown.filter((node) => node.parent === frame.selected) : []; // a lit split is read with them
    if (!this.camera || spot !== this.selectedSpot) for (const node of [...branches, frame.selected]) this.view = this.showing(node);
    this.camera &&= this.view;
    Object.assign(this, { selectedSpot: spot, step: frame.step, pinned: null });
    this.move(this.view);
  }

  move(view) {
    this.view = view;
    this.sheet.style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.scale})`;
    this.sheet.classList.toggle("te-far", view.scale * this.unit < SMALLEST_TEXT - 1e-6);
    this.fitButton.disabled = !this.camera && !this.folds.size && !this.viewer.frame.zoom.parent;
    const foot = view.y + this.layout.height * this.unit * view.scale;
    this.element.classList.toggle("te-whole-height", view.y >= 0 && foot <= this.room.height);
  }

  steer(view) {
    this.camera = view;
    this.move(view);
  }

  zoomBy(factor, x = this.room.width / 2, y = this.room.height / 4) {
    const { view } = this;
    const by = clamp(view.scale * factor, 0.05, 3) / view.scale;
    this.steer({ x: x - (x - view.x) * by, y: y - (y - view.y) * by, scale: view.scale * by });
  }

  listen() {
    const { element } = this;
    let grip = null;
    element.onpointerdown = (event) => (grip = { x: event.clientX, y: event.clientY, view: this.view });
    element.onpointerup = element.onpointercancel = () => (grip = null);
    element.onpointermove = (event) => {
      if (!grip || !event.buttons) return;
      const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
      // Capturing at once would swallow the clicks on nodes.
      if (!element.hasPointerCapture(event.pointerId) && Math.hypot(dx, dy) < 4) return;
      element.setPointerCapture(event.pointerId);
      this.steer({ ...grip.view, x: grip.view.x + dx, y: grip.view.y + dy });
    };
    element.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return; // the plain wheel scrolls the page
      event.preventDefault();
      const { left, top } = element.getBoundingClientRect();
      this.zoomBy(Math.exp(-clamp(event.deltaY, -50, 50) / 200), event.clientX - left, event.clientY - top);
    };
  }
}
