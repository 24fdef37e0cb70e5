// The diagram's boxes: what each holds, how large it is, and where it stands. Lengths are in ems.

const TEXT_LINE = 1.2;
const CARD_PADDING = { x: 0.45, y: 0.25 };
const INSET_TEXT = 12; // an inset's own units in one em: `TEXT_SIZE` in render/insets/inset.py
const WIDEST_TITLE = 14;
const WIDEST_WORD = 16; // a longer one, such as a Chinese phrase, breaks anywhere
const MOST_LINES = 8;
const LEAST_SPACING = 0.7; // between neighbours
const LABEL_MARGIN = 0.7; // more between labels, or two would read as one
const LEAST_DROP = 1.6; // between levels, for the links

const em = (length) => `${length}em`;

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

/** Text in lines of about this width, broken after spaces, underscores and Chinese commas. A sign stays with its number, and a quotation whole if it can. */
function wrapped(text, width, measure) {
  const broken = (parts, most, split) => parts.flatMap((piece) => (measure(piece.trimEnd()) > most ? split(piece) : piece));
  const phrases = broken(text.match(/(?:“[^”]*”|[≤<≥>] )?[^ _、，]*[ _、，]*/g), width, (phrase) => phrase.match(/(?:[≤<≥>] )?[^ _、，]*[ _、，]*/g));
  const pieces = broken(phrases, WIDEST_WORD, (word) => [...word]);
  const lines = [""];
  for (const word of pieces.filter(Boolean)) {
    if (lines.at(-1) && measure((lines.at(-1) + word).trimEnd()) > width) lines.push("");
    lines[lines.length - 1] += word;
  }
  if (lines.length > MOST_LINES) lines.splice(MOST_LINES - 1, Infinity, `${lines[MOST_LINES - 1].trimEnd()}…`);
  return { lines, width: Math.max(...lines.map((line) => measure(line.trimEnd()))), height: lines.length * TEXT_LINE };
}

function remembering(compute) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
}

/** Measures and draws the boxes of one frame. */
class Boxes {
  constructor(frame) {
    const { size, font } = frame.theme;
    const ruler = (weight) => remembering((text) => textWidth(text, `${weight} ${size}px ${font}`) / size);
    Object.assign(this, { frame, measure: ruler(400), measureBold: ruler(600) });
    this.card = remembering((node) => this.measureCard(node));
    this.edgesWithin = remembering((width) =>
      remembering((node) => {
        if (node === frame.zoom) return { lines: [], width: 0, height: 0 };
        return wrapped(node.edge, Math.max(width, this.card(node).width), this.measure);
      }),
    );
  }

  measureCard(node) {
    const { frame } = this;
    const endsHere = isLeaf(node, frame.step);
    const inset = frame.insets[frame.style]?.[node.id]?.at(endsHere ? 0 : -1);
    const title = wrapped(endsHere ? outcomeOf(node) : node.question, WIDEST_TITLE, this.measureBold);
    const rateLine = node.rate?.liftCaption && (endsHere ? node.rate.liftCaption : `${node.rate.rate} · ${node.rate.liftCaption}`);
    const count = this.measure(node.count);
    const showsCount = Boolean(inset) && frame.style === "distribution"; // beside the title; the figures list it
    const body = inset ? this.measureInset(inset) : { width: count + 2.2, height: TEXT_LINE };
    const width = Math.max(title.width + (showsCount ? count + 0.6 : 0), body.width, this.measure(rateLine || ""), 3.6) + 2 * CARD_PADDING.x + 0.2;
    const height = title.height + (rateLine ? TEXT_LINE : 0) + body.height + 2 * CARD_PADDING.y + (inset ? 0.55 : 0.2);
    return { title, rateLine, inset, body, showsCount, width, height };
  }

  /** Python laid it out without this font at hand, so it is stretched as much as its labels are. */
  measureInset({ width, height, labels, lettering }) {
    const written = labels.reduce((sum, [text]) => sum + this.measure(text), 0);
    const stretch = lettering ? Math.max(0.9, (1.03 * written * INSET_TEXT) / lettering) : 1;
    return { width: (stretch * width) / INSET_TEXT, height: height / INSET_TEXT };
  }

  /** The opened tree with its edges' labels wrapped to `labelWidth`. A level is as high as its highest label and card. */
  arrange(opened, labelWidth, spacing = LEAST_SPACING, drop = LEAST_DROP) {
    const top = this.frame.zoom;
    const edge = this.edgesWithin(labelWidth);
    const widthOf = (node) => Math.max(this.card(node).width, edge(node).width + LABEL_MARGIN);
    const { places, left, right } = tidy(top, opened, widthOf, spacing);
    const levels = left.map(() => ({ label: 0, card: 0 }));
    const levelOf = (node) => levels[node.depth - top.depth];
    for (const node of places.keys()) {
      const level = levelOf(node);
      Object.assign(level, { label: Math.max(level.label, edge(node).height), card: Math.max(level.card, this.card(node).height) });
    }
    let bottom = -drop;
    for (const level of levels) bottom = (level.y = bottom + drop + level.label) + level.card;
    const origin = Math.min(...left);
    const spot = (node) => ({ x: places.get(node) - origin, y: levelOf(node).y });
    return { labelWidth, edge, widthOf, levelOf, spot, depth: levels.length - 1, width: Math.max(...right) - origin, height: bottom + 0.6 };
  }

  /** What is inside a node's card. */
  contents(node) {
    const { title, rateLine, inset, body, showsCount } = this.card(node);
    const count = span("te-count", node.count);
    const head = [div("te-head", linesIn("te-title", title), showsCount && count), rateLine && div("te-rate-line", rateLine)];
    if (inset) return [...head, drawInset(inset, body)];
    const parts = node.bars?.map((bar) => ({ flex: bar.share, background: bar.colour })) ?? [{ flex: node.isEmpty ? 0 : 1, background: node.hue }];
    return [...head, div("te-foot", div("te-distribution", parts.map((style) => el("span", { style }))), count)];
  }
}

const linesIn = (className, { lines }) => div(className, lines.map((line) => el("div", {}, line)));

function drawInset({ width, height, shapes, labels }, size) {
  const drawing = svg("svg", { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none", "aria-hidden": true });
  drawing.append(...shapes.map(([fill, d]) => svg("path", { fill, d })));
  const texts = labels.map(([text, x, top, anchor]) =>
    el("span", { className: `te-from-${anchor}`, style: { left: `${(100 * x) / width}%`, top: em(top / INSET_TEXT) } }, text),
  );
  return el("div", { className: "te-inset", style: { width: em(size.width), height: em(size.height) } }, drawing, texts);
}
