// Shows an ensemble's panel, whose HTML is escaped already, and reports the tree that is clicked.

export default function ({ data, parentElement, setTriggerValue }) {
  const host = parentElement.querySelector("div");
  if (host.markup !== data.markup) {
    const focused = host.contains(document.activeElement) && document.activeElement.dataset.chooseTree;
    host.innerHTML = host.markup = data.markup;
    if (focused) host.querySelector(`[data-choose-tree="${focused}"]`)?.focus({ preventScroll: true });
  }
  host.onclick = ({ target }) => {
    const button = target.closest("[data-choose-tree]");
    if (button) setTriggerValue("tree", Number(button.dataset.chooseTree));
  };
}
