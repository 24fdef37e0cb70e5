// What there is to know about one node. Every figure arrives already worded.

const predictionOf = (node) => [swatch(node.hue), span("te-prediction", node.prediction)];
const questionOf = (node, words) => span("", fill(words.splitsOn, { column: el("b", {}, node.question) }, soft));

function classBars(bars) {
  const row = (bar) => [
    el("span", { className: "te-class", title: bar.name }, bar.name),
    span("te-track", el("span", { style: { width: `${100 * bar.share}%`, background: bar.colour } })),
    span("te-number", bar.count),
    el("b", { className: "te-number" }, bar.percent),
  ];
  return div("te-bars", bars.flatMap(row));
}

function histogram(node, [low, high]) {
  const tallest = Math.max(...node.histogram);
  const column = (rows) => el("span", { style: { height: `${(100 * rows) / tallest}%`, background: node.hue } });
  return div("te-histogram", div("te-columns", node.histogram.map(column)), div("te-ends", span("", low), span("", high)));
}

/** A summary of the selected node. Under it come its branches, or a `dock` that the app lays its panels over. */
class Inspector {
  constructor(viewer) {
    const { words } = (this.viewer = viewer);
    this.summary = el("div", { className: "te-summary", "aria-live": "polite" });
    [this.split, this.dock] = [div("te-split"), div("te-dock")];
    this.widen = el("button", { type: "button", className: "te-widen te-quiet", onclick: () => viewer.change({ wide: !viewer.place.wide }) });
    const region = { className: "te-inspector", role: "region", "aria-label": words.selectedNode };
    this.element = el("div", region, this.summary, this.widen, this.split, this.dock);
  }

  draw(frame) {
    const { selected: node, words, docked, wide } = frame;
    this.element.classList.toggle("te-wide", Boolean(wide));
    this.element.classList.toggle("te-docked", Boolean(docked));
    this.widen.hidden = this.dock.hidden = !docked;
    this.split.hidden = docked;
    this.widen.textContent = wide ? "⇥" : "⇤";
    this.widen.title = this.widen.ariaLabel = wide ? words.narrow : words.widen;

    // Python's answer to a click repeats what is drawn, and must not take the focus or be read out again.
    const subject = `${frame.token} ${node.id} ${isLeaf(node, frame.step)} ${node.children.length} ${frame.theme.background}`;
    if (subject === this.subject) return;
    this.subject = subject;
    this.summary.replaceChildren(...this.summaryOf(node, frame));
    this.split.replaceChildren(...this.splitOf(node, frame));
  }

  link(text, node) {
    return button(text, this.viewer.words.selectNode, () => this.viewer.select(node));
  }

  summaryOf(node, frame) {
    const { words, help, step, legend, docked } = frame;
    const figure = ([name, value, term]) => {
      const parts = { value: el("b", {}, value), name: soft(name) };
      const inOrder = term === "samples" ? [parts.value, parts.name] : fill(words.figure, parts, (text) => text.trim()); // a count's name is its unit
      return el("span", { className: "te-figure", title: help[term] ?? "" }, inOrder);
    };
    const kind = !node.parent ? words.root : isLeaf(node, step) ? words.leaf : words.branch;
    const where = node.parent ? say(words.depthAndShare, { depth: node.depth, share: node.share }) : labelOf(node);
    const verdict = span("", fill(words.predicts, { prediction: predictionOf(node) }, soft));
    return [
      div("te-heading", el("b", {}, kind), soft(where)),
      node.parent && this.conditions(node, words),
      rateSummary(node, frame),
      div("te-figures", node.figures.map(figure)),
      node.bars ? classBars(node.bars) : node.histogram && histogram(node, legend.bins),
      div("te-verdict", verdict, node.weighted && soft(node.weighted), docked && !isLeaf(node, step) && questionOf(node, words)),
    ].filter(Boolean);
  }

  /** The way to the node. A long list of categories is cut short until it is asked for. */
  conditions(node, words) {
    const crumb = (step) => {
      const link = this.link(step.merged, step);
      if (!step.whole) return link;
      const toggle = ({ target }) => {
        const isOpen = target.ariaExpanded !== "true";
        link.textContent = isOpen ? step.whole : step.merged;
        Object.assign(target, { ariaExpanded: isOpen, textContent: isOpen ? words.showFewer : words.showAll });
      };
      return [link, el("button", { type: "button", className: "te-quiet", "aria-expanded": false, onclick: toggle }, words.showAll)];
    };
    const [root] = pathTo(node);
    return div("te-crumbs", this.link(labelOf(root), root), conditionsOf(node).flatMap(crumb));
  }

  splitOf(node, frame) {
    const { words, help, step, docked } = frame;
    if (docked) return [];
    if (isLeaf(node, step)) return [soft(node.stop ?? "")];
    const branch = (child) => {
      const row = this.link("", child);
      const amount = child.rate?.liftCaption ? say(words.rateOf, { rate: child.rate.rate, rows: child.rate.basis }) : child.rows;
      row.append(swatch(child.rate ? rateColour(child.rate, frame) : child.hue), span("te-answer", child.edge), soft(amount));
      return row;
    };
    const gain = ([name, value, term]) => el("span", { title: help[term] ?? "" }, soft(`${name} `), el("b", {}, value));
    return [div("te-question", questionOf(node, words), (node.gains ?? []).map(gain)), div("te-branches", node.children.map(branch))];
  }
}

function tooltipOf(node, words) {
  const shares = node.bars?.filter((bar) => bar.share > 0).map((bar) => div("", swatch(bar.colour), `${bar.name}: ${bar.percent}`));
  const answer = div("", !node.isRest && say(words.tooltipPredicts, { prediction: node.prediction }));
  const outcome = [(!shares || node.isContribution) && answer, ...(shares ?? [])];
  return [el("b", {}, node.whole ?? labelOf(node)), div("", node.rows), rateHint(node), ...outcome].filter(Boolean);
}
