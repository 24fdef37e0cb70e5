// The headline, and the pruning slider. It stops only where the tree changes.

const SLIDER_LENGTH = 1000;
const DECIMAL = /^\+?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
const THOUSANDS_OR_DECIMALS = /^\+?[1-9]\d{0,2},\d{3}$/;

class Slider {
  constructor(viewer) {
    const { words } = (this.viewer = viewer);
    const quiet = (text, title, onclick) => Object.assign(button(text, title, onclick), { className: "te-quiet" });
    this.range = el("input", { type: "range", min: 0, max: SLIDER_LENGTH, step: "any", "aria-label": words.alpha });
    this.typed = el("input", { type: "text", inputMode: "decimal", className: "te-alpha", "aria-label": words.exactAlpha });
    this.refusal = el("div", { className: "te-refusal", role: "alert", hidden: true });
    this.back = quiet(words.moreLeaves, words.lessPruning, () => this.nudge(-1));
    this.forward = quiet(words.fewerLeaves, words.morePruning, () => this.nudge(1));
    this.best = quiet("", words.bestHelp, () => (this.canValidate ? viewer.change({ validate: true }) : this.goTo(this.chosen)));
    this.best.classList.add("te-best");
    [this.headline, this.size, this.ccp] = [div("te-headline"), span("te-size"), span("te-word te-ccp")];
    this.algorithm = span("te-algorithm");
    const alpha = span("te-value", el("span", { className: "te-term", title: words.alphaHelp }, words.alpha), this.typed, this.ccp);
    const track = div("te-track-holder", this.range, this.best);
    const scale = div("te-scale", el("b", {}, words.pruning), this.back, track, this.forward);
    this.element = div("te-scores", this.headline, div("te-slider", scale, this.algorithm, this.size, alpha, this.refusal));

    this.range.oninput = () => this.goTo(this.nearest(Number(this.range.value)), { dragging: true });
    this.range.onchange = this.range.onpointerup = () => viewer.dragging && this.goTo(this.stop);
    this.range.onkeydown = (event) => {
      const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (!by) return;
      event.preventDefault();
      this.nudge(by);
    };
    this.typed.onchange = () => this.type(this.typed.value.trim().normalize("NFKC").replace("。", ".")); // full-width signs too
    this.typed.oninput = () => this.refuse(null);
  }

  nearest(value) {
    const distance = (stop) => Math.abs(stop.place * SLIDER_LENGTH - value);
    return this.stops.reduce((best, stop) => (distance(stop) < distance(best) ? stop : best));
  }

  nudge(by) {
    this.goTo(this.stops[clamp(this.stops.indexOf(this.stop) + by, 0, this.stops.length - 1)]);
  }

  goTo(stop, { dragging = false, alpha = stop.alpha } = {}) {
    this.stop = stop;
    this.refuse(null);
    this.viewer.prune(stop.step, alpha, dragging);
  }

  /** A comma may stand for the point, except where it could as well part thousands. */
  type(text) {
    const { words } = this.viewer;
    const alpha = Number(text.replace(",", "."));
    if (THOUSANDS_OR_DECIMALS.test(text)) return this.refuse(say(words.alphaAmbiguous, { text, whole: text.replace(",", ""), decimal: alpha }));
    if (!DECIMAL.test(text) || alpha === Infinity) return this.refuse(words.alphaRefused);
    this.goTo(alpha > 0 ? this.stops.findLast((stop) => stop.from <= alpha) : this.stops[0], { alpha });
  }

  /** Say why what was typed is no alpha, and show the tree's own again. */
  refuse(reason) {
    Object.assign(this.refusal, { hidden: !reason, textContent: reason });
    clearTimeout(this.fading);
    if (!reason) return;
    this.showAlpha();
    this.fading = setTimeout(() => this.refuse(null), 8000);
  }

  showAlpha() {
    this.typed.value = Number(this.alpha.toPrecision(6));
  }

  draw({ pruning, step, alpha, words, legend, prunable, algorithm }, dragging) {
    this.algorithm.textContent = algorithm ?? "";
    this.stops = pruning.stops;
    this.stop = this.stops.findLast((stop) => stop.step <= step);
    if (!dragging) this.range.value = this.stop.place * SLIDER_LENGTH;
    this.range.disabled = this.stops.length < 2;
    this.back.disabled = this.stop === this.stops[0];
    this.forward.disabled = this.stop === this.stops.at(-1);
    const isBeingTyped = focusNear(this.typed) === this.typed && alpha === this.alpha;
    this.alpha = alpha;
    if (!isBeingTyped) this.showAlpha();
    this.ccp.hidden = !prunable;
    this.ccp.textContent = `${words.ccpAlpha} ${Number((alpha / pruning.weight).toPrecision(3))}`;
    this.ccp.title = say(words.ccpAlphaHelp, { value: alpha / pruning.weight });
    const [leaves, depth, ...scores] = this.stop.figures.map(([value, message]) => say(message, { value }));
    this.size.replaceChildren(...fill(words.size, { leaves: el("b", {}, leaves), depth }));
    this.range.setAttribute("aria-valuetext", say(words.sliderValue, { alpha, leaves }));
    this.drawBest(pruning, words);
    this.drawHeadline(pruning, legend.target, scores);
  }

  /** Until cross-validation has run, the mark has no place on the track, and offers to find one. */
  drawBest({ chosen, canValidate }, words) {
    Object.assign(this, { canValidate, chosen: this.stops.find((stop) => stop.step === chosen) });
    this.best.hidden = this.stops.length < 2 || !(this.chosen || canValidate);
    this.best.textContent = this.chosen ? words.best : words.findBest;
    this.best.classList.toggle("te-placed", Boolean(this.chosen));
    this.best.style.left = `calc(8px + (100% - 16px) * ${this.chosen?.place ?? 0.5})`;
    this.best.setAttribute("aria-pressed", this.chosen === this.stop);
  }

  drawHeadline({ headline, asides, noBetter, names }, target, inFull) {
    const { scores, isNoBetter } = this.stop;
    const bold = Object.entries({ ...scores, ...names, target }).map(([name, text]) => [name, el("b", {}, text)]);
    const quiet = asides.map((aside) => soft(say(aside, { ...scores, ...names })));
    if (isNoBetter) quiet.splice(-1, 1, span("te-caution", say(noBetter, scores)));
    const beside = el("span", { className: "te-asides", title: inFull.join("\n") }, quiet);
    this.headline.replaceChildren(span("te-sentence", fill(headline, Object.fromEntries(bold))), beside);
  }
}
