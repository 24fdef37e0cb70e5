// Mounts the viewer in Streamlit. This runs again on the same element whenever the data or the theme changes.

const SHORT_DOCK = 27; // in ems: below this the panels save height

/** Lays the app's panels over the inspector's dock, and lets their plain HTML buttons speak through the viewer. */
function dockPanels(viewer, screen) {
  const { dock } = viewer.inspector;
  const place = () => {
    const [box, origin] = [dock, screen].map((element) => element.getBoundingClientRect());
    const sides = { top: box.top - origin.top, width: box.width, height: box.height };
    for (const [side, length] of Object.entries(sides)) screen.style.setProperty(`--dock-${side}`, px(length));
    screen.toggleAttribute("data-wide", Boolean(dock.closest(".te-wide")));
    screen.dataset.dock = !box.width ? "none" : box.height < SHORT_DOCK * themeOf(dock).size ? "short" : "tall";
  };
  const resizes = new ResizeObserver(place);
  for (const element of [dock, viewer.element]) resizes.observe(element);

  let pressed; // Streamlit replaces a panel's HTML whole, which drops the focus
  const redraws = new MutationObserver(() => {
    if (pressed && document.activeElement === document.body) screen.querySelector(pressed)?.focus({ preventScroll: true });
  });
  redraws.observe(screen, { childList: true, subtree: true });
  screen.onclick = ({ target }) => {
    const { chooseColumn, chooseNode } = target.closest("[data-choose-column], [data-choose-node]")?.dataset ?? {};
    pressed = chooseColumn && `[data-choose-column="${chooseColumn}"]`;
    if (chooseColumn) viewer.change({}, { column: Number(chooseColumn) });
    if (!chooseNode) return;
    viewer.change({ node: Number(chooseNode) });
    viewer.pane.focus({ preventScroll: true });
  };
  return [resizes, redraws];
}

function mount(host, data) {
  const viewer = new Viewer(host, data, (message) => host.report("message", message));
  const screen = host.closest(".st-key-explore");
  const observers = screen ? dockPanels(viewer, screen) : [];
  const page = host.closest("[data-testid=stMainBlockContainer]");
  if (page && !data.height) viewer.resizes.observe(page); // a note or a lesson above the tree takes from its height
  host.unmount = () => {
    for (const observer of observers) observer.disconnect();
    viewer.close();
  };
  return viewer;
}

export default function ({ data, parentElement, setStateValue }) {
  const host = parentElement.querySelector("div");
  if (host.viewer && host.viewer.language !== data.language) {
    host.unmount();
    host.viewer.element.remove();
    host.viewer = null;
  }
  host.viewer ??= mount(host, data);
  host.report = setStateValue;
  host.viewer.update(data);
  return () => host.unmount();
}
