// One tree, three views of it, the inspector and the slider. The app and the exported page both mount this.
// No script holds a word for a reader: they all come from render/viewer/words.py, by id.

const VIEWS = { treemap: Treemap, diagram: Diagram, rules: Rules }; // by the ids of `View` in text/screens.py
const LEAST_HEIGHT = 330;

class Viewer {
  /** It keeps the language of its first payload. `send(message)` hears of every change, so that Python can catch up. */
  constructor(host, { language, words }, send) {
    Object.assign(this, { language, words, send, sent: 0, dragging: false });
    this.views = Object.fromEntries(Object.entries(VIEWS).map(([id, View]) => [id, new View(this)]));
    this.slider = new Slider(this);
    this.switches = new Map(Object.keys(VIEWS).map((view) => [view, button(words.views[view], "", () => this.change({ view }))]));
    this.ghosts = el("input", { type: "checkbox", onchange: () => this.change({ ghosts: this.ghosts.checked }) });
    this.ghostSwitch = el("label", { title: words.showPrunedHelp }, this.ghosts, words.showPruned);
    [this.tools, this.legend, this.tooltip] = [div("te-tools"), div("te-legend"), div("te-tooltip")];
    this.remark = span("te-remark");
    this.pane = el("div", {
      className: "te-pane",
      role: "group",
      tabIndex: 0,
      "aria-label": words.pane,
      onkeydown: (event) => this.walk(event),
      onpointermove: (event) => this.trail(event),
      onpointerleave: () => this.hint(null),
      onpointerup: () => (this.tooltip.hidden = true),
    });
    this.inspector = new Inspector(this);
    const bar = div("te-bar", div("te-switches", ...this.switches.values()), this.ghostSwitch, this.remark, this.tools);
    this.body = div("te-body", div("te-stage", bar, this.pane, this.legend), this.inspector.element);
    this.element = div("te-viewer", this.slider.element, this.body, this.tooltip);
    host.append(this.element);
    this.hint(null);
    this.redraw = () => this.draw();
    this.resizes = new ResizeObserver(this.redraw);
    this.resizes.observe(this.pane);
    window.addEventListener("resize", this.redraw);
  }

  close() {
    this.resizes.disconnect();
    window.removeEventListener("resize", this.redraw);
    for (const plot of this.element.querySelectorAll(".js-plotly-plot")) window.Plotly.purge(plot);
  }

  /** Take what Python sent. Its idea of the place is stale while a change of ours is on its way, or under the hand. */
  update(data) {
    const before = this.data && this.look();
    const isCurrent = data.heard >= this.sent && !this.dragging;
    if (isCurrent || data.token !== this.data?.token) this.place = { ...data.place, wide: data.wide }; // forgets `pruned` and `validate`
    this.sent = Math.max(this.sent, data.heard);
    this.data = data;
    // The answer to a click mostly repeats what is drawn, and drawing it again would hold up the inspector's panel.
    if (this.look() === before && JSON.stringify(themeOf(this.element)) === JSON.stringify(this.frame?.theme)) return;
    this.scene = new Scene(data.nodes);
    this.draw();
  }

  look() {
    const place = Object.keys(this.data.place).map((field) => this.place[field]);
    return JSON.stringify({ ...this.data, place, wide: this.place.wide, heard: null });
  }

  /** Each message holds the whole place, so it does not matter if Python hears only the last. `once` is not kept. */
  change(place, once = {}) {
    const message = { ...Object.assign(this.place, place), ...once, token: this.data.token, number: ++this.sent };
    this.draw().then(() => this.send(message)); // paint first: Python's answer is not needed for that
  }

  select(node) {
    const chosen = nearestPresent(node.isRest ? node.parent : node, this.place.step);
    this.change({ node: chosen.id });
  }

  /** Zooming to a node outside of which the selection lies selects it. */
  zoomTo(node) {
    const keepsSelection = pathTo(this.frame.selected).includes(node);
    this.change({ zoom: node.id, ...(keepsSelection ? {} : { node: node.id }) });
  }

  prune(step, alpha, dragging) {
    this.dragging = dragging;
    if (!dragging) return this.change({ step, alpha, pruned: true, validate: false });
    Object.assign(this.place, { step, alpha });
    this.draw();
  }

  walk(event) {
    const { selected, zoom, step } = this.frame;
    const siblings = (selected.parent?.children ?? []).filter((node) => !node.isRest);
    const target = {
      ArrowUp: selected.parent,
      ArrowDown: !isLeaf(selected, step) && selected.children[0],
      ArrowLeft: siblings[siblings.indexOf(selected) - 1],
      ArrowRight: siblings[siblings.indexOf(selected) + 1],
      Enter: !isLeaf(selected, step) && selected,
      Escape: zoom.parent,
    };
    if (!(event.key in target) || event.target !== this.pane) return;
    event.preventDefault();
    if (target[event.key]) this[event.key.startsWith("Arrow") ? "select" : "zoomTo"](target[event.key]);
  }

  hint(node) {
    this.hinted = node;
    this.tooltip.hidden = true; // until the pointer moves, which tells where to put it
    if (node) this.tooltip.replaceChildren(...tooltipOf(node, this.words));
    if (node && performance.now() - this.pointer?.timeStamp < 200) this.trail(this.pointer);
  }

  trail(pointer) {
    const { clientX, clientY } = (this.pointer = pointer);
    this.tooltip.hidden = !this.hinted;
    const room = this.element.getBoundingClientRect();
    const left = Math.min(clientX - room.left + 14, room.width - this.tooltip.offsetWidth);
    const isLow = clientY + this.tooltip.offsetHeight + 24 > window.innerHeight;
    const top = clientY - room.top + (isLow ? -this.tooltip.offsetHeight - 10 : 18);
    Object.assign(this.tooltip.style, { left: px(left), top: px(top) });
  }

  /** Draws run one at a time, and those asked for meanwhile become one. In a hidden tab there is no room to draw. */
  draw() {
    this.next ??= (this.current ?? Promise.resolve()).then(() => {
      this.next = null;
      const drawing = this.data && this.element.offsetWidth ? this.drawNow() : Promise.resolve();
      this.current = drawing.catch(reportError);
      return this.current;
    });
    return this.next;
  }

  /** All that a view needs for one drawing. A selection that is pruned away shows as its nearest ancestor. */
  currentFrame() {
    const { data, place, scene } = this;
    const find = (id) => nearestPresent(scene.byId.get(id) ?? scene.root, place.step);
    const selected = find(place.node);
    const onTheWay = new Set(pathTo(selected));
    const holdsMore = (node) => !node.parent || place.ghosts || !isLeaf(node, place.step);
    const zoom = pathTo(find(place.zoom)).findLast((node) => onTheWay.has(node) && holdsMore(node));
    // What explains pruning shows with the Pruning panel. The exported page has no panels, so there ghosts stand in.
    const prunable = Boolean(data.pruning && (data.pruningPanel ?? place.ghosts));
    const [lit, theme] = [new Set(data.lit), themeOf(this.element)];
    return { ...data, ...place, selected, zoom, lit, theme, prunable, nodeCount: data.nodes.length };
  }

  async drawNow() {
    const { data, place } = this;
    const focused = this.element.contains(focusNear(this.element)) && focusNear(this.element);
    this.element.classList.toggle("te-large", Boolean(data.large));
    const frame = (this.frame = this.currentFrame());
    const view = this.views[place.view];
    this.slider.element.hidden = !data.pruning;
    this.ghostSwitch.hidden = !data.pruning || place.view === "rules" || (data.pruningPanel === false && !place.ghosts);
    this.remark.textContent = data.pruning?.remark ?? "";
    if (data.pruning) this.slider.draw(frame, this.dragging);
    Object.assign(this.ghosts, { checked: place.ghosts, disabled: place.step === 0 && !place.ghosts && !data.hasGhosts });
    this.switches.forEach((choice, id) => choice.setAttribute("aria-pressed", id === place.view));
    if (this.pane.firstChild !== view.element) {
      this.pane.replaceChildren(view.element);
      this.tools.replaceChildren(...view.tools);
      this.hint(null);
    }
    this.inspector.element.hidden = !data.inspector;
    if (data.inspector) this.inspector.draw(frame);
    this.body.style.setProperty("--te-height", px(data.height ?? this.freeHeight()));
    const shown = await view.draw(frame);
    if (shown !== undefined) this.showLegend(frame, view, shown);
    if (focused) this.keepFocus(focused);
    this.element.dataset.drawn = `${frame.token} ${frame.step} ${frame.selected.id}`;
  }

  /** A control that a drawing has replaced or switched off hands the focus to the slider or the tree. */
  keepFocus(control) {
    const isGone = control.disabled || !control.isConnected;
    if (!isGone || ![control, document.body, null].includes(focusNear(this.element))) return;
    (this.slider.element.contains(control) ? this.slider.range : this.pane).focus({ preventScroll: true });
  }

  showLegend(frame, view, shown) {
    const leaves = frame.pruning ? this.slider.stop.leaves : frame.leaves;
    const { words } = this;
    const isTreemap = frame.view === "treemap";
    const away = frame.zoom.parent ? words.outOfView : isTreemap ? words.foldedIntoStrips : words.folded;
    const [hidden, total] = [leaves - shown, leaves].map((number) => number.toLocaleString("en")); // as in text/numbers.py
    const notes = [shown < leaves && say(away, { hidden, total }), view.note?.(frame)].filter(Boolean).map(soft);
    const next = this.pane.querySelector(".te-next") && span("te-word", span("te-next-key"), words.prunedNext);
    const choose = frame.canChooseClass && ((positive) => this.change({}, { positive }));
    this.legend.replaceChildren(div("te-keys", colourKey(frame, choose)), div("te-notes", next, notes));
  }

  /** The height that leaves the foot of the picture in the window when the page is scrolled to its top. */
  freeHeight() {
    let top = this.body.getBoundingClientRect().top;
    for (let box = this.body; box; box = box.parentElement) top += box.scrollTop;
    return Math.max(LEAST_HEIGHT, Math.round(window.innerHeight - top - this.data.spare));
  }
}
