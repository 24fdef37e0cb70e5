// A node-link diagram that opens as much of the tree as fits, and can be panned, zoomed and folded.

const MOST_BOXES = 300;
const MOST_LEVELS = 40;
const SMALLEST_TEXT = 12; // px; smaller text is not drawn

/** Each node's x, with subtrees pushed together until their outlines touch. */
function tidy(node, opened, widthOf, spacing) {
  const places = new Map();
  const left = [];
  const right = [];
  for (const child of opened.has(node) ? node.children : []) {
    const subtree = tidy(child, opened, widthOf, spacing);
    const shift = left.length ? Math.max(...subtree.left.slice(0, right.length).map((x, i) => right[i] + spacing - x)) : 0;
    subtree.places.forEach((x, below) => places.set(below, x + shift));
    subtree.left.forEach((x, level) => (left[level] ??= x + shift));
    subtree.right.forEach((x, level) => (right[level] = x + shift));
  }
  const middle = places.size ? (places.get(node.children[0]) + places.get(node.children.at(-1))) / 2 : 0;
  places.forEach((x, below) => places.set(below, x - middle));
  const outline = (side, own) => [own, ...side.map((x) => x - middle)];
  const half = widthOf(node) / 2;
  return { places: places.set(node, 0), left: outline(left, -half), right: outline(right, half) };
}

const breadthOf = ({ left, right }) => Math.max(...right) - Math.min(...left);

class Diagram {
  constructor(viewer) {
    const { words } = (this.viewer = viewer);
    this.sheet = div("te-sheet");
    this.element = div("te-diagram", this.sheet);
    this.choices = new Map(); // node id -> whether the user opened or folded it
    this.camera = null; // null follows the picture; set once the user pans or zooms
    this.tools = [
      button("−", words.shrink, () => this.zoomBy(1 / 1.25)),
      button("+", words.enlarge, () => this.zoomBy(1.25)),
      button(words.unfold, words.unfoldHelp, () => this.unfold()),
      button(words.fit, words.fitHelp, () => this.reset()),
    ];
    this.listen();
  }

  unfold() {
    let count = this.shown.length;
    const folded = this.shown.filter((node) => !this.shown.includes(node.children[0]));
    for (const node of folded.sort((a, b) => b.weight - a.weight)) {
      if (!isLeaf(node, this.step) && (count += node.children.length) < MOST_BOXES) this.choices.set(node.id, true);
    }
    this.viewer.draw();
  }

  reset() {
    Object.assign(this, { camera: null, choices: new Map() });
    this.viewer.zoomTo(this.viewer.scene.root);
  }

  draw(frame) {
    if (frame.token !== this.token) Object.assign(this, { token: frame.token, camera: null, choices: new Map() });
    if (frame.selected.depth - frame.zoom.depth > MOST_LEVELS) {
      return this.viewer.zoomTo(pathTo(frame.selected).at(-MOST_LEVELS / 2));
    }
    const unit = frame.theme.size;
    this.room = this.element.getBoundingClientRect();
    this.leastScale = SMALLEST_TEXT / unit;
    const widths = new Map();
    const widthOf = (node) => widths.get(node) ?? widths.set(node, this.boxWidth(node, frame)).get(node);
    const arrange = (opened) => tidy(frame.zoom, opened, widthOf, unit * 0.6);
    const opened = this.choose(frame, arrange);
    const layout = arrange(opened);
    const levels = layout.left.length;
    const levelHeight = clamp((this.room.height - 5 * unit) / Math.max(1, levels - 1), 5.9 * unit, 8.5 * unit);
    this.linesOf = (node) => (levelHeight > 7 * unit && widthOf(node) >= 12 * unit ? 2 : 1); // for its edge's label
    const origin = Math.min(...layout.left);
    this.spot = (node) => ({ x: layout.places.get(node) - origin, y: (node.depth - frame.zoom.depth) * levelHeight });
    this.size = { width: breadthOf(layout), height: (levels - 1) * levelHeight + 4.2 * unit };

    const shown = (this.shown = shownUnder(frame.zoom, opened));
    const links = svg("svg", { class: "te-links", ...this.size });
    links.append(...shown.slice(1).map((node) => this.link(node, frame)));
    this.sheet.replaceChildren(links, ...shown.map((node) => this.box(node, frame, opened.has(node), widthOf(node))));
    this.aim(frame, layout.places.has(frame.selected));
    return shown.filter((node) => !node.isRest && isLeaf(node, frame.step) && isPresent(node, frame.step)).length;
  }

  /** Open the heaviest nodes while the picture fits; then follow the user's folds, the selection and a lit path. */
  choose(frame, arrange) {
    const { room, leastScale, choices } = this;
    const canOpen = (node) =>
      node.children.length > 0 && (frame.ghosts || !isLeaf(node, frame.step)) && node.depth - frame.zoom.depth <= MOST_LEVELS;
    const levels = Math.floor((room.height / leastScale / frame.theme.size - 5) / 5.9) + 1;
    let heaviestFolded = 0;
    const fits = (node, opened) => {
      // Trifles stay folded beside something far larger, even where they would fit.
      if (node.depth - frame.zoom.depth + 2 > levels || node.weight < heaviestFolded / 4) return false;
      const isNarrow = breadthOf(arrange(new Set([...opened, node]))) * leastScale < room.width - 16;
      if (!isNarrow) heaviestFolded ||= node.weight;
      return isNarrow;
    };
    const opened = openHeaviest(frame.zoom, canOpen, fits);
    if (frame.selected.id !== this.selectedId) pathTo(frame.selected).slice(0, -1).forEach((node) => choices.set(node.id, true));
    for (const node of this.viewer.scene.byId.values()) {
      const wanted = choices.get(node.id) ?? (frame.lit.has(node.id) || undefined);
      if (wanted && canOpen(node)) opened.add(node);
      if (wanted === false) opened.delete(node);
    }
    return opened;
  }

  titleOf(node, frame) {
    return isLeaf(node, frame.step) ? node.prediction : node.question;
  }

  boxWidth(node, frame) {
    const { size, font } = frame.theme;
    const title = textWidth(this.titleOf(node, frame), `600 ${size}px ${font}`) + size;
    const answer = node === frame.zoom ? 0 : textWidth(node.edge, `${size}px ${font}`) + size / 2;
    const rows = textWidth(node.count, `${size}px ${font}`) + 3.2 * size;
    return Math.ceil(clamp(Math.max(title, answer, rows), 4.6 * size, 12 * size));
  }

  link(node, frame) {
    const unit = frame.theme.size;
    const [from, to] = [this.spot(node.parent), this.spot(node)];
    const [top, bottom] = [from.y + 3 * unit, to.y - (0.15 + 1.15 * this.linesOf(node)) * unit];
    const middle = (top + bottom) / 2;
    return svg("path", {
      d: `M${from.x},${top} C${from.x},${middle} ${to.x},${middle} ${to.x},${bottom}`,
      "stroke-width": 1.25 + (13 * node.weight) / frame.zoom.weight,
      class: marksOf(node, frame),
    });
  }

  box(node, frame, isOpen, width) {
    const { viewer } = this;
    const { x, y } = this.spot(node);
    const background = mix(node.hue, isLeaf(node, frame.step) ? 0.4 * node.strength : 0, frame.theme.background);
    const parts = node.bars?.map((bar) => ({ flex: bar.share, background: bar.colour })) ?? [{ flex: 1, background: node.hue }];
    const bar = div("te-distribution", parts.map((style) => el("span", { style })));
    const card = el(
      "div",
      { className: "te-card", style: { background }, onclick: () => viewer.select(node) },
      div("te-title", this.titleOf(node, frame)),
      div("te-foot", bar, span("te-count", node.count)),
    );
    Object.assign(card, { onpointerenter: () => viewer.hint(node), onpointerleave: () => viewer.hint(null) });
    const fold = button(isOpen ? "−" : "+", isOpen ? frame.words.foldBranch : frame.words.unfoldBranch, () => {
      this.choices.set(node.id, !isOpen);
      this.selectedId = node.id;
      this.pinned = { id: node.id, ...this.onScreen(node) };
      viewer.select(node);
    });
    fold.className = isOpen ? "te-fold" : "te-fold te-closed";
    const style = { left: px(x - width / 2), top: px(y), width: px(width) };
    const className = `te-node ${this.linesOf(node) > 1 ? "te-roomy" : ""} ${isLeaf(node, frame.step) ? "te-leaf" : ""} ${marksOf(node, frame)}`;
    const answer = node !== frame.zoom && div("te-edge", node.edge);
    return el("div", { className, "data-node": node.id, style }, answer, card, (isOpen || !isLeaf(node, frame.step)) && fold);
  }

  onScreen(node) {
    const [{ x, y }, view] = [this.spot(node), this.view];
    return { x: view.x + x * view.scale, y: view.y + y * view.scale };
  }

  /** Fit the picture, unless the user has moved it; keep a node just folded still; keep a new selection in sight. */
  aim(frame, isSelectionShown) {
    const { room, size, pinned } = this;
    const fitting = Math.min((room.width - 16) / size.width, (room.height - 16) / size.height);
    const scale = clamp(fitting, this.leastScale, 1.25);
    const centred = size.width * scale < room.width ? size.width / 2 : this.spot(frame.zoom).x;
    const fitted = { x: room.width / 2 - centred * scale, y: 12, scale };
    const holdsStill = pinned?.id === frame.selected.id && isSelectionShown && fitting < this.leastScale;
    if (holdsStill) {
      const [{ x, y }, { scale }] = [this.spot(frame.selected), this.view];
      this.camera = { x: pinned.x - x * scale, y: pinned.y - y * scale, scale };
    }
    this.view = { ...(this.camera ?? fitted) };
    if (isSelectionShown && (!this.camera || frame.selected.id !== this.selectedId || frame.step !== this.step)) {
      const { x, y } = this.onScreen(frame.selected);
      const margin = fitting < this.leastScale || this.camera ? 6 * frame.theme.size : 0;
      this.view.x += clamp(x, margin, room.width - margin) - x;
      this.view.y += clamp(y, 0, room.height - margin) - y;
      this.camera &&= this.view;
    }
    Object.assign(this, { selectedId: frame.selected.id, step: frame.step });
    this.move(this.view);
  }

  move(view) {
    this.view = view;
    this.sheet.style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.scale})`;
    this.sheet.classList.toggle("te-far", view.scale < this.leastScale - 1e-6);
  }

  steer(view) {
    Object.assign(this, { camera: view, pinned: null });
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
