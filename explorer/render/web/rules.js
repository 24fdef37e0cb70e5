// The tree as if-then rules, one a leaf.

const MOST_RULES = 300;

class Rules {
  constructor(viewer) {
    this.viewer = viewer;
    this.element = div("te-rules");
    this.order = el("select", { "aria-label": "Order of the rules", onchange: () => viewer.draw() });
    this.tools = [this.order];
  }

  /** Each way to order the rules, with the figure that it puts first. */
  orders({ legend }) {
    const shareOf = (name) => (node) => node.bars?.find((bar) => bar.name === name)?.share ?? 0;
    const byOutcome = legend.scale
      ? [["Highest first", (node) => node.mean], ["Lowest first", (node) => -node.mean]]
      : legend.classes.map(({ name }) => [`Highest share of ${name}`, shareOf(name)]);
    return [["In the tree's order", () => 0], ["Most rows first", (node) => node.weight], ...byOutcome];
  }

  draw(frame) {
    const orders = this.orders(frame);
    const names = JSON.stringify(orders.map(([name]) => name));
    if (names !== this.names) this.order.replaceChildren(...orders.map(([name]) => el("option", {}, name)));
    this.names = names;
    const figure = orders[this.order.selectedIndex][1];

    let count = 0;
    const { root } = this.viewer.scene;
    const canOpen = (node) => node.children.length > 0 && !isLeaf(node, frame.step);
    const onTheWay = new Set(pathTo(frame.selected));
    const opened = openHeaviest(root, canOpen, (node) => (count += node.children.length - 1) < MOST_RULES || onTheWay.has(node));
    const ends = shownUnder(root, opened).filter((node) => !opened.has(node));
    ends.sort((a, b) => figure(b) - figure(a));
    this.element.replaceChildren(...ends.map((node) => this.rule(node, frame)));

    const row = this.element.querySelector(".te-selected");
    const { scrollTop, clientHeight } = this.element;
    const isHidden = row && (row.offsetTop < scrollTop || row.offsetTop + row.offsetHeight > scrollTop + clientHeight);
    if (isHidden && frame.selected.id !== this.selectedId) this.element.scrollTop = row.offsetTop - clientHeight / 3;
    this.selectedId = frame.selected.id;
    return ends.filter((node) => !node.isRest && isLeaf(node, frame.step)).length;
  }

  rule(node, frame) {
    const clauses = conditionsOf(node).flatMap((step, i) => [span("te-word", i ? " and " : "if "), span("te-clause", step.merged)]);
    const more = !isLeaf(node, frame.step) && span("te-word", " … more rules inside: click to open");
    const isBelow = frame.selected.parent && node !== frame.selected && pathTo(node).includes(frame.selected);
    const className = `te-rule ${marksOf(node, { ...frame, prunable: false })} ${isBelow ? "te-below" : ""}`;
    return el(
      "div",
      { className, "data-node": node.id, onclick: () => this.viewer.select(node) },
      div("te-if", clauses.length ? clauses : span("te-word", "always"), more),
      div("te-then", span("te-word", "then "), swatch(node.hue), span("te-prediction", node.prediction)),
      div("te-support", el("b", {}, node.confidence), node.confidence && " of ", node.rows),
    );
  }
}
