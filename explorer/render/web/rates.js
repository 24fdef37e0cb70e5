// A class of interest: its rate in the inspector and the tooltip, and the legend that chooses and clears it.

const rateColour = ({ hue, strength }, { theme }) => mix(hue, RATE_STRENGTH * strength, theme.background);

const failMark = (words) => el("span", { className: "te-fails", title: words.failsHelp }, `${words.mark} ${words.fails}`);

/** The selected node's rate, for the inspector. */
function rateSummary({ rate }, { words }) {
  if (!rate?.caption) return null;
  const { heldOut } = rate;
  const explained = (text, title) => el("span", { className: "te-term", title }, text);
  const interval = rate.interval && explained(soft(say(words.withinInterval, rate)), words.intervalHelp);
  const unseen = heldOut?.interval && span("", fill(words.rateOf, { rate: el("b", {}, heldOut.rate), rows: heldOut.basis }));
  const summary = div(
    "te-rate",
    div("te-figures", el("b", { className: "te-rate-caption" }, rate.caption), explained(el("b", {}, rate.liftCaption), words.liftHelp), interval),
    unseen && div("te-figures", unseen, heldOut.fails && failMark(words)),
    rate.isDivided && soft(say(words.countedWhole, { rows: rate.basis })),
  );
  summary.style.setProperty("--te-rate", `color-mix(in srgb, ${rate.hue} ${100 * RATE_STRENGTH * rate.strength}%, var(--te-paper))`);
  return summary;
}

const rateHint = ({ rate }) => rate?.liftCaption && div("", el("b", {}, rate.caption), ` · ${rate.liftCaption}`);

/** The key to the colours. `choose(code)`, where there is one, makes a class that of interest, or with null none. */
function colourKey(frame, choose) {
  const { signs, rates } = frame.legend;
  const bySign = (rates ? [] : (signs ?? [])).map(({ name, colour }) => span("te-key te-sign", swatch(colour), name));
  return [...targetKey(frame, choose), ...bySign];
}

function targetKey(frame, choose) {
  const { legend: { title, classes, scale, rates }, words } = frame;
  if (!classes && !scale) return []; // a booster's tree without rows
  const ramp = (colours) => el("span", { className: "te-ramp", style: { background: `linear-gradient(to right, ${colours})` } });
  if (scale) return [soft(title), span("", scale.low, ramp(scale.colours), scale.high)];
  if (rates) {
    const [below, above] = [rates.below, rates.above].map((hue) => rateColour({ hue, strength: 1 }, frame));
    const paper = frame.theme.background;
    const clear = choose && Object.assign(button("✕", words.clearClass, () => choose(null)), { className: "te-quiet", ariaLabel: words.clearClass });
    return [soft(title), span("te-rate-key", rates.low, ramp([below, paper]), rates.base, ramp([paper, above]), rates.high, clear)];
  }
  const key = ({ code, name, colour }) => {
    if (!choose) return span("te-key", swatch(colour), name);
    const title = say(words.chooseClass, { label: name });
    return el("button", { type: "button", className: "te-key", title, onclick: () => choose(code) }, swatch(colour), name);
  };
  return [soft(title), ...classes.map(key)];
}
