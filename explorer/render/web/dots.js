// The treemap's rows as dots, of one size and one rate in the whole view. A tile too small for its dots gets a strip.

const LEAST_PITCH = 7; // px from one dot to the next
const MOST_PITCH = 2.6; // em
const DOT_SIZE = 0.72; // of the pitch
const DOT_MARGIN = 2; // px around a tile's dots
const DOTTED_SHARE = 0.8; // at least this much of the rows is in tiles that hold their dots
const MOST_SHRINKING = 0.65; // of the pitch, so that cramped tiles hold theirs too
const STRIP_HEIGHT = 6; // px; treemap.css keeps labels clear of it
const GHOST_OPACITY = 0.3;

class Dots {
  constructor() {
    this.canvas = el("canvas", { className: "te-dots", "aria-hidden": true });
  }

  /** Each of the `rooms` is a node with the box that its label leaves free. */
  draw(rooms, frame, width, height) {
    const shades = frame.legend.bins && binShades(frame.legend, rooms[0]?.node.histogram?.length ?? 0);
    const piles = rooms.map((room) => ({ ...room, parts: partsOf(room.node, shades) }));
    const { rate, pitch } = dotScale(piles, Object.keys(frame.words.dotRates).map(Number), MOST_PITCH * frame.theme.size);
    const pen = this.blank(width, height);
    this.rate = null;
    for (const pile of piles) {
      pen.globalAlpha = isPresent(pile.node, frame.step) ? 1 : GHOST_OPACITY;
      const runs = rate && dotsOf(pile, rate);
      if (runs && dotCount(runs) <= capacity(pile, pitch)) {
        paintDots(pen, pile, runs, pitch);
        this.rate = rate;
      } else if (!pile.hasStrip) paintStrip(pen, pile);
    }
  }

  blank(width, height) {
    const ratio = window.devicePixelRatio;
    Object.assign(this.canvas, { width: Math.round(width * ratio), height: Math.round(height * ratio) });
    const pen = this.canvas.getContext("2d");
    pen.scale(ratio, ratio);
    return pen;
  }
}

/** The colour at the middle of each bin of the target's histogram, on the legend's scale. */
function binShades({ bins, scale }, count) {
  const [first, last, low, high] = [...bins, scale.low, scale.high].map(Number);
  const steps = scale.colours.length - 1;
  return Array.from({ length: count }, (_, bin) => {
    const middle = first + ((bin + 0.5) / count) * (last - first);
    const place = steps * (high > low ? clamp((middle - low) / (high - low), 0, 1) : 0.5);
    const below = Math.min(Math.floor(place), steps - 1);
    return mix(scale.colours[below + 1], place - below, scale.colours[below]);
  });
}

/** A node's rows by colour: by class, by bin of the target, or all in its own hue where its card tells no more. */
function partsOf(node, shades) {
  if (node.bars) {
    const held = node.bars.filter((bar) => bar.count !== "0"); // a very rare class's share is rounded to 0
    return held.map((bar) => ({ colour: bar.colour, rows: bar.share * node.weight }));
  }
  const total = node.histogram?.reduce((sum, rows) => sum + rows, 0);
  if (!total || !shades?.length) return [{ colour: node.hue, rows: node.weight }];
  return node.histogram.flatMap((rows, bin) => (rows ? { colour: shades[bin], rows: (rows / total) * node.weight } : []));
}

/** Runs of dots by colour. A class too rare for a dot gets half of one: it neither vanishes nor passes for many rows. */
function dotsOf({ node, parts }, rate) {
  if (node.bars) return parts.map(({ colour, rows }) => ({ colour, dots: Math.round(rows / rate) || 0.5 }));
  if (node.weight < rate / 2) return [{ colour: node.hue, dots: 0.5 }];
  let sum = 0; // rounding each of many thin bins by itself would lose most of the rows
  return parts.map(({ colour, rows }) => {
    const before = Math.round(sum / rate);
    return { colour, dots: Math.round((sum += rows) / rate) - before };
  });
}

const dotCount = (runs) => runs.reduce((sum, { dots }) => sum + Math.ceil(dots), 0);
const dotsAlong = (length, pitch) => Math.max(0, Math.floor((length - 2 * DOT_MARGIN) / pitch));
const capacity = ({ width, height }, pitch) => dotsAlong(width, pitch) * dotsAlong(height, pitch);

/** The fewest rows a dot, and then the largest dots, with which most rows are dots. Empty if no tile has room. */
function dotScale(piles, rates, mostPitch) {
  const roomy = piles.filter((pile) => capacity(pile, LEAST_PITCH) >= 4);
  const rowsIn = (some) => some.reduce((sum, { node }) => sum + node.weight, 0);
  for (const rate of roomy.length ? rates : []) {
    const fits = roomy.map((pile) => ({ node: pile.node, pitch: widestPitch(pile, dotCount(dotsOf(pile, rate)), mostPitch) }));
    const pitches = [...new Set(fits.map((fit) => fit.pitch))].filter((pitch) => pitch >= LEAST_PITCH).sort((a, b) => b - a);
    const enough = pitches.find((pitch) => rowsIn(fits.filter((fit) => fit.pitch >= pitch)) >= DOTTED_SHARE * rowsIn(roomy));
    if (enough) return { rate, pitch: pitches.findLast((pitch) => pitch >= MOST_SHRINKING * enough) };
  }
  return {};
}

function widestPitch(room, dots, mostPitch) {
  let pitch = Math.floor(mostPitch);
  while (pitch >= LEAST_PITCH && capacity(room, pitch) < dots) pitch--;
  return pitch;
}

/** Dots pile up from the foot of the tile, one colour after another. */
function paintDots(pen, { x, y, width, height }, runs, pitch) {
  const across = dotsAlong(width, pitch);
  const left = Math.round(x + (width - across * pitch) / 2) + pitch / 2;
  const foot = Math.round(y + height - DOT_MARGIN) - pitch / 2;
  let place = 0;
  for (const { colour, dots } of runs) {
    pen.fillStyle = colour;
    for (let due = dots; due > 0; due--, place++) {
      const [column, row] = [place % across, Math.floor(place / across)];
      pen.beginPath();
      pen.arc(left + column * pitch, foot - row * pitch, (DOT_SIZE * pitch) / 2, 0, 2 * Math.PI * Math.min(due, 1));
      pen.fill();
    }
  }
}

/** The same colours as shares of a bar, each at least a pixel wide. */
function paintStrip(pen, { x, y, width, height, node, parts }) {
  const margin = Math.min(3, width / 5, height / 5);
  const [length, thickness] = [width - 2 * margin, Math.min(STRIP_HEIGHT, height - margin)];
  const least = Math.min(1, length / parts.length);
  let left = x + margin;
  for (const { colour, rows } of parts) {
    const stretch = least + ((length - least * parts.length) * rows) / node.weight;
    pen.fillStyle = colour;
    pen.fillRect(left, y + height - margin - thickness, stretch, thickness);
    left += stretch;
  }
}
