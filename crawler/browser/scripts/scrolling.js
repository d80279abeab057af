// Bringing in what loads when it comes into view.
const MOST_SCREENS = 200;

const listeners = { click: new WeakSet(), scroll: new Set() };
const listen = EventTarget.prototype.addEventListener;
EventTarget.prototype.addEventListener = function (type, ...rest) {
  const kind = /^(click|mousedown|pointerdown|pointerup)$/.test(type) ? "click" : type;
  if (kind === "click" || kind === "scroll") listeners[kind].add(this ?? window);
  return listen.call(this, type, ...rest);
};

// Styles are not loaded, so positions mean little: each observer is told that all is in view.
const observers = new Map();
window.IntersectionObserver = class extends IntersectionObserver {
  constructor(callback, options) {
    super(callback, options);
    observers.set(this, { callback, targets: new Set() });
  }
  observe(target) {
    super.observe(target);
    if (!target.matches("img, picture, video, iframe, a")) observers.get(this).targets.add(target);
  }
  unobserve(target) {
    super.unobserve(target);
    observers.get(this).targets.delete(target);
  }
  disconnect() {
    super.disconnect();
    observers.get(this).targets.clear();
  }
};

const showToObservers = () => {
  for (const [observer, { callback, targets }] of [...observers]) {
    for (const target of [...targets].filter((each) => each.isConnected)) {
      const box = target.getBoundingClientRect();
      const boxes = { boundingClientRect: box, intersectionRect: box, rootBounds: box };
      try {
        callback.call(
          observer,
          [{ target, isIntersecting: true, intersectionRatio: 1, time: now(), ...boxes }],
          observer,
        );
      } catch {} // the page's own fault
    }
  }
};

const nextFrames = () =>
  Promise.race([pause(100), new Promise((resume) => requestAnimationFrame(() => later(resume)))]);
const scrollers = () => {
  const boxes = new Set([...listeners.scroll, ...all("body *").filter((each) => each.onscroll)]);
  const isHeeded =
    listeners.scroll.has(window) ||
    listeners.scroll.has(document) ||
    window.onscroll ||
    document.onscroll;
  return [...boxes, isHeeded && document.scrollingElement].filter(
    (each) => each instanceof Element && each.isConnected,
  );
};

// A screen at a time, stopping where the page changes. True once everything is at its end.
let screens = 0;
const scrollOn = async () => {
  const before = editCount();
  for (const box of scrollers()) {
    const isPage = box === document.scrollingElement;
    for (let top = -1; top !== box.scrollTop && screens < MOST_SCREENS;) {
      top = box.scrollTop;
      box.scrollTo({ top: top + box.clientHeight * 0.9, behavior: "instant" });
      if (top === box.scrollTop) break;
      screens++;
      await nextFrames();
      if (editCount() !== before) return false;
    }
    (isPage ? document : box).dispatchEvent(new Event("scroll", { bubbles: isPage }));
  }
  showToObservers();
  return true;
};
