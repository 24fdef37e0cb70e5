// The tree as if-then rules, one a leaf.

const MOST_RULES = 300;

class Rules {
  constructor(viewer) {
    this.viewer = viewer;
    this.element = div("te-rules");
    this.order = el("select", { "aria-label": viewer.words.order, onchange: () => viewer.draw() });
    this.tools = [this.order];
  }

  /** Each way to order the rules: its id, its label, and the figure that it puts first. */
  orders({ legend, words }) {
    const shareOf = (code) => (node) => node.bars?.find((bar) => bar.code === code)?.share ?? 0;
    const byOutcome = legend.scale
      ? [["highest", words.highestFirst, (node) => node.mean], ["lowest", words.lowestFirst, (node) => -node.mean]]
      : legend.classes.map(({ code, name }) => [`class:${name}`, say(words.highestShare, { label: name }), shareOf(code)]);
    return [["tree", words.treeOrder, () => 0], ["rows", words.mostRowsFirst, (node) => node.weight], ...byOutcome];
  }

  draw(frame) {
    const orders = this.orders(frame);
    if (frame.token !== this.token) {
      const chosen = this.order.value;
      this.order.replaceChildren(...orders.map(([id, label]) => el("option", { value: id, selected: id === chosen }, label)));
    }
    this.token = frame.token;
    const figure = orders[this.order.selectedIndex][2];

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
    const { words } = frame;
    const conditions = conditionsOf(node).flatMap((step, i) => [i > 0 && soft(words.and), span("te-clause", step.merged)]);
    const more = !isLeaf(node, frame.step) && soft(` ${words.moreRules}`);
    const isBelow = frame.selected.parent && node !== frame.selected && pathTo(node).includes(frame.selected);
    const className = `te-rule ${marksOf(node, { ...frame, prunable: false })} ${isBelow ? "te-below" : ""}`;
    return el(
      "div",
      { className, "data-node": node.id, onclick: () => this.viewer.select(node) },
      div("te-if", conditions.length ? fill(words.if, { conditions }, soft) : soft(words.always), more),
      div("te-then", fill(words.then, { prediction: predictionOf(node) }, soft)),
      div("te-support", node.confidence ? fill(words.support, { share: el("b", {}, node.confidence), rows: node.rows }) : node.rows),
    );
  }
}
