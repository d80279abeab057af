// The page's elements and text, those in shadow trees included.
const attachShadow = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (options) {
  const root = attachShadow.call(this, { ...options, mode: "open" });
  watcher.observe(root, WATCHED);
  shadows.push(root);
  return root;
};
const shadows = [];
const all = (selector) =>
  [document, ...shadows].flatMap((root) => [...root.querySelectorAll(selector)]);
const text = (node) => (node?.textContent ?? "").replace(/\s+/g, " ").trim();

// The same letters as `documents.arabic.words` keeps.
const fold = (words) =>
  words
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\u0640]|[^\p{L}\p{N}]/gu, "")
    .replace(/ة/g, "ه")
    .replace(/[ىی]/g, "ي")
    .replace(/ک/g, "ك");
const labelOf = (element) =>
  fold(text(element).slice(0, 300)) ||
  fold(
    element.ariaLabel ||
      String(element.value ?? "") ||
      element.title ||
      element.querySelector("[alt]")?.alt ||
      "",
  );

const WATCHED = { childList: true, characterData: true, subtree: true };
let edits = 0;
const noteEdits = (records) => {
  edits += records.length;
  for (const { addedNodes } of records) addedNodes.forEach(awaitScript);
};
const watcher = new MutationObserver(noteEdits);
watcher.observe(document, WATCHED);
const editCount = () => (noteEdits(watcher.takeRecords()), edits);

let measured = { edits: -1 };
const textSize = () => {
  if (measured.edits !== editCount()) {
    const sizes = [document.body, ...shadows].map((root) => root?.textContent.length ?? 0);
    measured = { edits, size: sizes.reduce((sum, size) => sum + size) };
  }
  return measured.size;
};
