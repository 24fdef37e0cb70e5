// The tree as if-then rules, one a leaf.

const MOST_RULES = 300;

/** The conditions on the way to a node. A long list of categories is whole in its tooltip, and in place if `inFull`. */
function clausesOf(node, words, inFull) {
  const clause = ({ merged, whole }) =>
    el("span", { className: "te-clause", title: inFull ? "" : (whole ?? "") }, inFull ? (whole ?? merged) : merged);
  return conditionsOf(node).flatMap((step, i) => (i ? [soft(words.and), clause(step)] : clause(step)));
}

class Rules {
  constructor(viewer) {
    this.viewer = viewer;
    const { words } = viewer;
    this.list = el("div", {
      className: "te-rule-list",
      role: "listbox",
      "aria-label": words.rules,
      onkeydown: (event) => this.walk(event),
      onscroll: () => (this.scrolled = this.list.scrollTop),
    });
    this.branch = div("te-rules-branch te-selected");
    this.element = div("te-rules", this.list, this.branch);
    this.order = el("select", { "aria-label": words.order, onchange: () => viewer.change({ order: this.order.value }) });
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
    if (frame.token !== this.token) this.order.replaceChildren(...orders.map(([id, label]) => el("option", { value: id }, label)));
    this.token = frame.token;
    const [order, , figure] = orders.find(([id]) => id === frame.order) ?? orders[0];
    this.order.value = order;

    let count = 0;
    const { root } = this.viewer.scene;
    const canOpen = (node) => node.children.length > 0 && !isLeaf(node, frame.step);
    const onTheWay = new Set(pathTo(frame.selected));
    const opened = openHeaviest(root, canOpen, (node) => (count += node.children.length - 1) < MOST_RULES || onTheWay.has(node));
    const ends = shownUnder(root, opened).filter((node) => !opened.has(node));
    ends.sort((a, b) => figure(b) - figure(a));

    const focused = this.list.contains(document.activeElement) && document.activeElement.dataset.node;
    const rows = ends.map((node) => this.rule(node, frame));
    this.list.replaceChildren(...rows);
    this.showBranch(frame, opened.has(frame.selected));
    const marked = this.list.querySelector(".te-selected, .te-below") ?? rows[0];
    // Coming back from another view resets the scrolling, with no event.
    const look = JSON.stringify([frame.token, frame.selected.id, frame.step, order]);
    if (look !== this.look || this.list.scrollTop !== this.scrolled) this.reveal(marked);
    [this.look, this.scrolled] = [look, this.list.scrollTop];
    const stop = rows.find((row) => row.dataset.node === focused) ?? marked;
    stop.tabIndex = 0;
    if (focused) stop.focus({ preventScroll: true });
    return ends.filter((node) => !node.isRest && isLeaf(node, frame.step)).length;
  }

  /** A selected branch has no rule of its own, and sorting scatters those under it: so a line names it. */
  showBranch({ selected, words }, isBranch) {
    this.branch.hidden = !isBranch;
    const conditions = clausesOf(selected, words, true);
    this.branch.replaceChildren(...(selected.parent ? fill(words.selectedBranch, { conditions }, soft) : [soft(words.selectedRoot)]));
  }

  reveal(row) {
    const { scrollTop, clientHeight } = this.list;
    const isInView = row.offsetTop >= scrollTop && row.offsetTop + row.offsetHeight <= scrollTop + clientHeight;
    if (!isInView) this.list.scrollTop = row.offsetTop - Math.max(0, clientHeight - row.offsetHeight) / 3;
  }

  /** The list is one stop for Tab. Arrows only move the focus: selecting a folded rule would open it on the way. */
  walk(event) {
    const row = event.target.closest(".te-rule");
    if (!row || event.altKey || event.ctrlKey || event.metaKey) return;
    const { firstChild, lastChild } = this.list;
    const moves = { ArrowUp: row.previousSibling, ArrowDown: row.nextSibling, Home: firstChild, End: lastChild };
    if (event.key === "Enter" || event.key === " ") row.click();
    else if (!(event.key in moves)) return;
    event.preventDefault();
    const next = moves[event.key];
    if (!next) return;
    this.list.querySelector("[tabindex='0']").tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  }

  rule(node, frame) {
    const { words } = frame;
    const isSelected = node === frame.selected;
    const conditions = clausesOf(node, words, isSelected);
    const more = !isLeaf(node, frame.step) && soft(` ${words.moreRules}`);
    const isBelow = frame.selected.parent && !isSelected && pathTo(node).includes(frame.selected);
    const className = `te-rule ${marksOf(node, { ...frame, prunable: false })} ${isBelow ? "te-below" : ""}`;
    return el(
      "div",
      { className, role: "option", "aria-selected": isSelected, tabIndex: -1, "data-node": node.id, onclick: () => this.viewer.select(node) },
      div("te-if", conditions.length ? fill(words.if, { conditions }, soft) : soft(words.always), more),
      div("te-then", fill(words.then, { prediction: predictionOf(node) }, soft)),
      div("te-support", node.confidence ? fill(words.support, { share: el("b", {}, node.confidence), rows: node.rows }) : node.rows),
    );
  }
}
