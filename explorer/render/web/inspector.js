// What there is to know about one node. Every figure arrives already worded.

const predictionOf = (node) => [swatch(node.hue), span("te-prediction", node.prediction)];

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

function inspect(node, frame, select) {
  const { words, help } = frame;
  const link = (text, target) => button(text, words.selectNode, () => select(target));
  const crumbs = conditionsOf(node).map((step) => link(step.merged, step));
  const figure = ([name, value, term]) =>
    el("div", { className: "te-figure", title: help[term] ?? "" }, el("b", {}, value), soft(name));
  const heading = !node.parent ? words.root : isLeaf(node, frame.step) ? words.leaf : words.branch;
  const branch = (child) => {
    const row = link("", child);
    row.append(swatch(child.hue), span("te-answer", child.edge), soft(child.rows));
    return row;
  };
  const gains = (node.gains ?? []).map(([name, value, term]) =>
    el("span", { title: help[term] ?? "" }, soft(`${name} `), el("b", {}, value)),
  );
  const split = isLeaf(node, frame.step)
    ? [div("te-word", node.stop ?? "")]
    : [
        div("te-question", span("", fill(words.splitsOn, { column: el("b", {}, node.question) }, soft)), gains),
        div("te-branches", node.children.map(branch)),
      ];
  return [
    div("te-heading", el("b", {}, heading), soft(say(words.depth, { depth: node.depth }))),
    div("te-crumbs", link(labelOf(pathTo(node)[0]), pathTo(node)[0]), crumbs),
    div("te-figures", node.figures.map(figure)),
    node.bars ? classBars(node.bars) : node.histogram ? histogram(node, frame.legend.bins) : "",
    div("te-verdict", fill(words.predicts, { prediction: predictionOf(node) }, soft), node.weighted && div("te-word", node.weighted)),
    div("te-split", split),
  ];
}

function tooltipOf(node, words) {
  const shares = node.bars?.filter((bar) => bar.share > 0).map((bar) => div("", swatch(bar.colour), `${bar.name}: ${bar.percent}`));
  const outcome = shares ?? [div("", !node.isRest && say(words.tooltipPredicts, { prediction: node.prediction }))];
  return [el("b", {}, labelOf(node)), div("", node.rows), ...outcome];
}

function legendOf({ title, classes, scale }) {
  if (scale) {
    const ramp = el("span", { className: "te-ramp", style: { background: `linear-gradient(to right, ${scale.colours})` } });
    return [soft(title), span("", scale.low, ramp, scale.high)];
  }
  const keys = classes.map(({ name, colour }) => span("te-key", swatch(colour), name));
  return [soft(title), ...keys];
}
