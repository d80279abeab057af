// What an inspection calls, in place of `page.js`. It presses nothing, and no form can be sent.
const NATURAL_WAIT = 5000; // a page may forward its visitors so soon

window.open = () => null;
window.print = () => {};
HTMLFormElement.prototype.submit = () => {};
window.addEventListener("submit", (event) => (event.preventDefault(), event.stopImmediatePropagation()), true);
window.navigation?.addEventListener("navigate", (event) => {
  if (!event.destination.sameDocument && skipped > NATURAL_WAIT) event.preventDefault();
});

// Some sites hold their scripts or their footer back until a visitor moves.
let hasStirred = false;
const stir = async () => {
  document.body?.dispatchEvent(new MouseEvent("mousemove", { bubbles: true }));
  for (const each of all("iframe[loading=lazy]")) each.loading = "eager";
  for (const target of [document, ...scrollers()]) target.dispatchEvent(new Event("scroll", { bubbles: true }));
  showToObservers();
  expectTimers();
  return (hasStirred = true);
};

const isOffThePage = (box) => box.right < -500 || box.bottom < -5000 || box.left > innerWidth + 5000;
const hides = (element) => {
  if (getComputedStyle(element).display === "none") return true;
  const isShown = element.parentElement?.checkVisibility({ visibilityProperty: true });
  const box = element.getBoundingClientRect();
  return isShown && (getComputedStyle(element).visibility === "hidden" || isOffThePage(box));
};
const markWhatIsHidden = () => {
  const seen = new Set();
  for (let each of all("input, textarea, button, [role=button]")) {
    for (; each && !seen.has(each); each = each.parentElement) seen.add(each);
  }
  for (const each of [...seen].filter(hides)) each.setAttribute("data-marsad-hidden", "");
};

const heedsClicks = (node) =>
  node && (listeners.click.has(node) || node.onclick || heedsClicks(node.parentNode ?? node.host ?? node.defaultView));
const markWhatIsDeaf = () => {
  const isNamed = (each) => each.childElementCount < 3 && /خصوصي|privacy/i.test(text(each).slice(0, 200));
  const isDeaf = (each) => !heedsClicks(each) && !each.matches("[href^=javascript]:not([href*=void]), [popovertarget]");
  for (const each of all("a, button, span, li").filter(isNamed).filter(isDeaf)) each.setAttribute("data-marsad-deaf", "");
};

const storedNames = async () => {
  try {
    const databases = (await indexedDB.databases()).map((each) => each.name);
    return [...Object.keys(localStorage), ...Object.keys(sessionStorage), ...databases];
  } catch {
    return []; // a sandboxed frame has no storage
  }
};

const marsad = {
  async settle() {
    if (!(await isStill()) || (await hurry())) return true;
    return !hasStirred && stir();
  },

  async seen(limit) {
    markWhatIsHidden();
    markWhatIsDeaf();
    const markup = `<!doctype html><html>${document.documentElement.getHTML({ shadowRoots: shadows })}`;
    return { markup: markup.length > limit ? null : markup, stored: await storedNames() };
  },
};
Object.defineProperty(window, "marsad", { value: Object.freeze(marsad) });
