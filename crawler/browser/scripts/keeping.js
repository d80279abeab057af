// Keeping text that the page shows and then takes away, as tabs, accordions and pagers do.
const BLOCKS =
  "p, div, section, article, main, li, ul, ol, dl, dd, table, tr, h1, h2, h3, h4, h5, h6";
const UNREAD = "script, style, template, svg";
const PASSING =
  /loading|please wait|جار[يٍ]? |انتظر|مزيد|أقل|more|less|التالي|السابق|next|prev|\d+ (من|of) \d+/i;
const LONGEST_LABEL = 40;
const SHORTEST_TEASER = 20;
const TEASER_END =
  /\s*(…|\.\.\.).{0,25}$|\s*((اقرأ|عرض|قراءة) )?(المزيد|أكثر|read more|show more)$/i;

// The words on a "read more" control, and a pager's "2 / 6", are not the policy's.
const labels = new WeakSet();
const labelLines = new Set();
const dropLabel = (control) => (labels.add(control), labelLines.add(text(control)));
const isCounter = (node) =>
  node.childElementCount === 0 &&
  /^\s*\d+\s*(\/|من|of)\s*\d+\s*$/.test(node.textContent) &&
  node.parentNode.querySelector(":scope > button");

// A copy in which no script runs, with each shadow tree in its host's place.
const inert = document.implementation.createHTMLDocument();
const copyOf = (node) => {
  const copy = node.localName === "slot" ? inert.createDocumentFragment() : inert.importNode(node);
  const slotted = node.assignedNodes?.() ?? [];
  for (const child of slotted.length ? slotted : (node.shadowRoot ?? node).childNodes) {
    const isLeftOut =
      child.localName === "noscript" ||
      labels.has(child) ||
      isCounter(child) ||
      child === rest?.dialog;
    if (!isLeftOut) copy.appendChild(copyOf(child));
    if (child === rest?.control) copy.append(...rest.lines.map((line) => line.cloneNode(true)));
  }
  return copy;
};

// A dialog that "read more" opens is the rest of the text, so it is read in that control's place.
let rest = null;
const takeAsTheRest = (control, dialog) => {
  const lineNodes = (node) => (isLine(node) ? [node] : [...node.childNodes].flatMap(lineNodes));
  rest = { dialog };
  const shown = new Set(linesOf(bodyOf(copyOf(document.documentElement))));
  const lines = lineNodes(copyOf(dialog)).filter((node) =>
    linesOf(node).some((line) => !shown.has(line)),
  );
  lines.forEach((node) => node.removeAttribute?.("class"));
  [rest, keptAt] = [{ control, dialog, lines }, -1];
  lines.flatMap(linesOf).forEach((line) => seenLines.delete(line));
};

const isLine = (node) => !node.querySelector?.(BLOCKS);
const knownLines = new WeakMap();
const linesOf = (node) => {
  if (!knownLines.has(node)) {
    const isRead = node.nodeType !== Node.COMMENT_NODE && !node.matches?.(UNREAD);
    const lines = !isRead
      ? []
      : isLine(node)
        ? [text(node)]
        : [...node.childNodes].flatMap(linesOf);
    knownLines.set(
      node,
      lines.filter((line) => /\p{L}/u.test(line)),
    );
  }
  return knownLines.get(node);
};

// Each lost node goes back after the last neighbour that stayed, and so before what replaced it.
const restore = (old, fresh, lost) => {
  const children = [...fresh.childNodes];
  const places = new Map();
  children.forEach((child, place) => {
    for (const line of linesOf(child)) places.get(line)?.push(place) ?? places.set(line, [place]);
  });
  let next = 0;
  for (const was of [...old.childNodes]) {
    const lines = linesOf(was);
    const place = lines
      .map((line) => places.get(line)?.find((each) => each >= next))
      .find((each) => each >= 0);
    const hasLost = lines.some((line) => lost.has(line));
    if (place >= 0 && !(hasLost && isLine(children[place]))) {
      if (hasLost) restore(was, children[place], lost);
      next = place + 1;
    } else if (hasLost) {
      fresh.insertBefore(was, children[next] ?? null);
    }
  }
  knownLines.delete(fresh);
};

// A teaser gives way to its full text, whichever of them came first.
const beginsOneOf = (lines, teaser) => {
  const start = teaser.replace(TEASER_END, "");
  return start.length >= SHORTEST_TEASER && [...lines].some((line) => line.startsWith(start));
};
const dropTeasers = (node, isTeaser) => {
  if (!linesOf(node).some(isTeaser)) return;
  if (isLine(node)) return node.remove();
  [...node.childNodes].forEach((child) => dropTeasers(child, isTeaser));
  knownLines.delete(node);
};

let kept = null;
let keptAt = -1;
const bodyOf = (root) => root.querySelector("body") ?? root;
const seenLines = new Set();

// True if the page shows a line that it had not shown before.
const keep = () => {
  if (keptAt === editCount()) return false;
  const [old, fresh] = [kept, copyOf(document.documentElement)];
  keptAt = edits;
  const shown = new Set(linesOf(bodyOf(fresh)));
  const isPassing = (line) =>
    labelLines.has(line) || (line.length < LONGEST_LABEL && PASSING.test(line));
  const seenBefore = seenLines.size;
  shown.forEach((line) => isPassing(line) || seenLines.add(line));
  if (old && seenLines.size === seenBefore) return false;
  kept = fresh;
  const gone = old
    ? linesOf(bodyOf(old)).filter((line) => !shown.has(line) && !isPassing(line))
    : [];
  const lost = gone.filter((line) => !beginsOneOf(shown, line));
  if (lost.length) {
    dropTeasers(bodyOf(fresh), (line) => TEASER_END.test(line) && beginsOneOf(lost, line));
    restore(bodyOf(old), bodyOf(fresh), new Set(lost));
  }
  return true;
};
