// Streamlit copies a label's Markdown source into aria-label, with the escapes that `widgets.plain` put there.
if (!window.accessibleNames) {
  const JOINER = "\u2060";
  let isDue = false;

  const clean = () => {
    isDue = false;
    for (const element of document.querySelectorAll(`[aria-label*="${JOINER}"]`)) {
      element.setAttribute("aria-label", element.getAttribute("aria-label").replaceAll(`${JOINER}\\`, "").replaceAll(JOINER, ""));
    }
    // Buttons and options are named by their text, in which Markdown has left the joiners.
    for (const label of document.querySelectorAll(':is(button, label) [data-testid="stMarkdownContainer"]')) {
      const texts = document.createTreeWalker(label, NodeFilter.SHOW_TEXT);
      for (let text; (text = texts.nextNode()); ) {
        if (text.data.includes(JOINER)) text.data = text.data.replaceAll(JOINER, "");
      }
    }
  };

  // One pass for a burst of changes, so that dragging a slider pays nothing for this.
  window.accessibleNames = new MutationObserver(() => {
    if (!isDue) setTimeout(clean, 100);
    isDue = true;
  });
  window.accessibleNames.observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["aria-label"] });
  clean();
}
