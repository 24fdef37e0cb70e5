// The page's dealings with the browser: its language, a cookie by which a reload finds its work, and a history worth
// going Back in.

const COOKIE_SECONDS = 24 * 60 * 60;

/** Streamlit adds a history entry for every change of the address. Only a change in these `steps` deserves one. */
function tameHistory(steps, wentTo) {
  const stepOf = (url) => steps.map((name) => new URL(url, location).searchParams.get(name)).join("\n");
  const push = history.pushState.bind(history);
  let hasActed = false; // until then a change is the app's own, and an entry for it would trap Back
  for (const name of ["pointerdown", "keydown", "drop", "change"]) addEventListener(name, () => (hasActed = true), true);
  history.pushState = (state, title, url) =>
    hasActed && stepOf(url) !== stepOf(location) ? push(state, title, url) : history.replaceState(state, title, url);

  // If the app wrote its first address before this script ran, the entry that the visitor came by is a spare one.
  const arrival = performance.getEntriesByType("navigation")[0].name;
  const isSpare = arrival !== location.href;
  addEventListener("popstate", () => {
    hasActed = false;
    if (isSpare && location.href === arrival) history.back();
    else wentTo(location.search);
  });
}

export default function ({ data, setTriggerValue }) {
  document.cookie = `${data.cookie}=${data.secret}; max-age=${COOKIE_SECONDS}; path=/; samesite=strict`;
  document.documentElement.lang = data.language; // it chooses characters' regional forms, and a screen reader's voice
  (window.streamlitWords ??= new StreamlitWords()).use(data.words);
  if (!window.treeExplorerWentTo) tameHistory(data.steps, (query) => window.treeExplorerWentTo("went", { query }));
  window.treeExplorerWentTo = setTriggerValue;
}
