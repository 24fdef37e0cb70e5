// What there is to know about one node. Every figure arrives already worded.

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
  const link = (text, target) => button(text, "Select this node", () => select(target));
  const crumbs = conditionsOf(node).map((step) => link(step.merged, step));
  const figure = ([name, value]) =>
    el("div", { className: "te-figure", title: frame.glossary[name] ?? "" }, el("b", {}, value), span("te-word", name));
  const heading = !node.parent ? "Root" : isLeaf(node, frame.step) ? "Leaf" : "Branch";
  const branch = (child) => {
    const row = link("", child);
    row.append(swatch(child.hue), span("te-answer", child.edge), span("te-word", child.rows));
    return row;
  };
  const gains = (node.gains ?? []).map(([name, value]) =>
    el("span", { title: frame.glossary[name] ?? "" }, span("te-word", `${name} `), el("b", {}, value)),
  );
  const fate = isLeaf(node, frame.step)
    ? [div("te-word", node.stop ?? "")]
    : [
        div("te-question", span("", span("te-word", "Splits on "), el("b", {}, node.question)), gains),
        div("te-branches", node.children.map(branch)),
      ];
  return [
    div("te-heading", el("b", {}, heading), span("te-word", `depth ${node.depth}`)),
    div("te-crumbs", link(labelOf(pathTo(node)[0]), pathTo(node)[0]), crumbs),
    div("te-figures", node.figures.map(figure)),
    node.bars ? classBars(node.bars) : node.histogram ? histogram(node, frame.legend.bins) : "",
    div("te-verdict", span("te-word", "Predicts "), swatch(node.hue), span("te-prediction", node.prediction), node.weighted && div("te-word", node.weighted)),
    div("te-fate", fate),
  ];
}

function tooltipOf(node) {
  const spread = node.bars?.filter((bar) => bar.share > 0).map((bar) => div("", swatch(bar.colour), `${bar.name}: ${bar.percent}`));
  return [el("b", {}, labelOf(node)), div("", node.rows), ...(spread ?? [div("", node.isRest ? "" : `predicts ${node.prediction}`)])];
}

function legendOf({ target, classes, among, scale }) {
  if (scale) {
    const ramp = el("span", { className: "te-ramp", style: { background: `linear-gradient(to right, ${scale.colours})` } });
    return [span("te-word", `${target}:`), span("", scale.low, ramp, scale.high)];
  }
  const keys = classes.map(({ name, colour }) => span("te-key", swatch(colour), name));
  return [span("te-word", `${target}${among}:`), ...keys];
}
