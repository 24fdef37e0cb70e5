// The scores, and the alpha slider. It stops only where the tree changes.

const SLIDER_LENGTH = 1000;

class Slider {
  constructor(viewer) {
    const { words } = (this.viewer = viewer);
    this.range = el("input", { type: "range", min: 0, max: SLIDER_LENGTH, step: "any", "aria-label": words.alpha });
    this.typed = el("input", { type: "text", inputMode: "decimal", className: "te-alpha", "aria-label": words.exactAlpha });
    this.name = el("b", { className: "te-term", title: words.alphaHelp }, words.alpha);
    this.back = button("‹", words.lessPruning, () => this.nudge(-1));
    this.forward = button("›", words.morePruning, () => this.nudge(1));
    this.tick = el("span", { className: "te-tick", title: words.validatedTick });
    this.ccp = el("span", { className: "te-word te-ccp" });
    this.best = button(words.validate, words.validateHelp, () => viewer.change({ validate: true }));
    this.scores = div("te-scores");
    const track = div("te-track-holder", this.tick, this.range);
    const controls = div("te-slider", this.name, this.back, track, this.forward, this.typed, this.ccp, this.best);
    this.element = div("te-pruning", this.scores, controls);

    this.range.oninput = () => this.goTo(this.nearest(Number(this.range.value)), { dragging: true });
    this.range.onchange = this.range.onpointerup = () => viewer.dragging && this.goTo(this.stop);
    this.range.onkeydown = (event) => {
      const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (!by) return;
      event.preventDefault();
      this.nudge(by);
    };
    this.typed.onchange = () => this.type(Number(this.typed.value.replace(",", ".")));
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
    this.viewer.prune(stop.step, alpha, dragging);
  }

  type(alpha) {
    if (!(alpha >= 0 && alpha < Infinity)) return this.viewer.draw();
    this.goTo(alpha > 0 ? this.stops.findLast((stop) => stop.from <= alpha) : this.stops[0], { alpha });
  }

  draw({ pruning, step, alpha, words }, dragging) {
    this.stops = pruning.stops;
    this.stop = this.stops.findLast((stop) => stop.step <= step);
    if (!dragging) this.range.value = this.stop.place * SLIDER_LENGTH;
    this.range.disabled = this.stops.length < 2;
    this.back.disabled = this.stop === this.stops[0];
    this.forward.disabled = this.stop === this.stops.at(-1);
    if (document.activeElement !== this.typed || alpha !== this.alpha) this.typed.value = Number(alpha.toPrecision(6));
    this.alpha = alpha;
    this.ccp.textContent = `${words.ccpAlpha} ${Number((alpha / pruning.weight).toPrecision(3))}`;
    this.ccp.title = say(words.ccpAlphaHelp, { value: alpha / pruning.weight });
    this.best.hidden = !pruning.canValidate;
    this.best.setAttribute("aria-pressed", pruning.chosen === step);
    const chosen = this.stops.find((stop) => stop.step === pruning.chosen);
    this.tick.hidden = !chosen;
    this.tick.style.left = `calc(0.6em + (100% - 1.2em) * ${chosen?.place})`;
    const score = ([value, message]) => span("te-score", fill(message, { value: el("b", {}, value) }, soft));
    this.scores.replaceChildren(...this.stop.figures.map(score));
    this.range.setAttribute("aria-valuetext", say(words.sliderValue, { alpha, leaves: this.scores.firstChild.textContent }));
    this.scores.lastChild.classList.toggle("te-caution", this.stop.isNoBetter);
  }
}
