// Puts the visitor's words in the place of Streamlit's English. It looks only where no user's text can stand.

const TEXTS = `[data-testid="stSkipToContent"], [data-testid="stMainMenuPopover"], [data-testid="InputInstructions"],
  [data-testid="stFileUploaderDropzone"], [data-testid="stDataFrameColumnMenu"] [role="menuitem"],
  [role="listbox"][data-empty], [role="option"][data-key="__select_all__"], [data-testid="stTooltipContent"]`;
const USERS_TEXT = `[data-testid="stFileChipName"], .te-viewer`;
const NAMED = `button[aria-label]:not(:has([data-testid="stMarkdownContainer"])), input[type="file"], [role="menu"],
  [data-testid="stSidebar"], [data-testid="stThemeSwitcher"], [data-testid="stMultiSelectTagsContainer"] [role="group"]:not([title])`;

class StreamlitWords {
  changed = new WeakMap(); // a text or an attribute -> { english, shown }
  observer = new MutationObserver(() => this.soon());

  use(words) {
    this.words = new Map(Object.entries(words));
    this.patterns = Object.keys(words).filter((english) => english.includes("{name}"));
    this.observer.disconnect();
    if (this.words.size) this.observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["aria-label", "placeholder"] });
    this.replaceAll();
  }

  soon() {
    this.frame ??= requestAnimationFrame(() => ((this.frame = null), this.replaceAll()));
  }

  replaceAll() {
    for (const element of document.querySelectorAll(TEXTS)) {
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      for (let text; (text = texts.nextNode()); ) if (!text.parentElement.closest(USERS_TEXT)) this.replace(text);
    }
    for (const [selector, name] of [[NAMED, "aria-label"], ["input[role=combobox]", "placeholder"]]) {
      for (const element of document.querySelectorAll(selector)) {
        if (element.hasAttribute(name) && !element.closest(USERS_TEXT)) this.replace(element.getAttributeNode(name));
      }
    }
  }

  replace(node) {
    const before = this.changed.get(node);
    const english = before?.shown === node.nodeValue ? before.english : node.nodeValue;
    const shown = this.translated(english);
    if (shown === node.nodeValue) return;
    this.changed.set(node, { english, shown });
    node.nodeValue = shown;
  }

  translated(english) {
    if (this.words.has(english)) return this.words.get(english);
    for (const pattern of this.patterns) {
      const [start, end] = pattern.split("{name}");
      if (english.startsWith(start) && english.endsWith(end)) {
        return this.words.get(pattern).replace("{name}", () => english.slice(start.length, english.length - end.length));
      }
    }
    return english;
  }
}
