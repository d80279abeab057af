// Choosing the next control to press, and pressing it.

// One of a pair with no words, of which the one that brings text is pressed until it brings none.
const isArrow = (control) => {
  const bar = control.parentElement;
  return (
    bar &&
    !labelOf(control) &&
    /^(صفحه|page|من|of|[\d٠-٩])*$/.test(labelOf(bar)) &&
    [...bar.children].filter((each) => each.localName === control.localName).length === 2 &&
    all(
      `${bar.localName}${[...bar.classList].map((each) => `.${CSS.escape(each)}`).join("")} > ${control.localName}`,
    ).length <= 4
  );
};

// Pages rebuild their controls, so one is known by its label and the text around it.
const keyOf = (control) => {
  if (isArrow(control)) return `arrow ${[...control.parentElement.children].indexOf(control)}`;
  let around = control;
  while (around.parentElement && text(around).length <= text(control).length)
    around = around.parentElement;
  return `${labelOf(control)} ${text(around).slice(0, LONGEST_LABEL)}`;
};

const presses = new Map(); // each key, and whether its last press brought new text

const nextControl = (scope, mayGuess) => {
  const title =
    scope ??
    all("h1").find((each) => /خصوص|privacy|بيانات/i.test(text(each))) ??
    all("main")[0] ??
    document.body;
  const elements = scope
    ? [...scope.querySelectorAll("*")]
    : all("*").filter((each) => !each.matches("html, body, head, head *"));
  let best = null;
  for (const element of elements) {
    const kind = kindOf(element);
    if (!kind || (kind === Kind.GUESS && !mayGuess)) continue;
    const isTurning = isArrow(element) && presses.get(keyOf(element));
    if (best && best.order <= kind && !isTurning) continue;
    const key = keyOf(element);
    const isAbove =
      kind === Kind.GUESS &&
      title.compareDocumentPosition(element) === Node.DOCUMENT_POSITION_PRECEDING;
    const order = isTurning ? Kind.TURN : presses.has(key) || isAbove ? Kind.AGAIN : kind;
    if (presses.get(key) === false || (best && best.order <= order) || isFurniture(element, title))
      continue;
    best = { element, kind, key, order };
  }
  return best;
};

const push = (control) => {
  if (control.localName === "option") {
    control.selected = true;
    return control.closest("select")?.dispatchEvent(new Event("change", { bubbles: true }));
  }
  const event = { bubbles: true, cancelable: true, composed: true };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    control.dispatchEvent(new PointerEvent(type, event));
  }
};
