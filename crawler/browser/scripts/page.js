// What `tab.py` calls. These files run as one, in every page, before its own scripts.
const WALL_LETTERS = 1000;
const ACCEPT = /^(موافقه?|اوافق|قبول|اقبل|i?accept|i?agree|allow)(الكل|all|cookies)*$/;
const CONTROLS = `${BUTTONS}, option, [type=submit], [role], [data-lang]`;
const DIALOGS = "dialog[open], [role=dialog], [class*=modal i], [class*=popup i], [id*=modal i]";
const MOST_PRESSES = 150;
const MOST_FRUITLESS_GUESSES = 25;
const MOST_SCROLLS = 40;
const SCROLLS_FOR_LINKS = 2;
const COLLAPSED = 0.7;

const shownDialogs = () => all(DIALOGS).filter((each) => each.checkVisibility() && text(each));
let dialogsBefore = [];
let dialog = null;
let pressed = null;
let [pressCount, fruitlessGuesses, scrolls, scrolledAt] = [0, 0, 0, -1];

const passCookieWall = () => {
  const shown = document.body?.innerText ?? "";
  const isWall = shown.length < WALL_LETTERS && /cookie|ارتباط|كوكيز/i.test(shown);
  const accept = isWall && all(CONTROLS).find((each) => ACCEPT.test(labelOf(each)));
  if (accept) accept.click();
};

// Again whenever the last time brought text.
const scrollFurther = async (size, most) => {
  if (scrolledAt === size || scrolls >= most) return false;
  if (await scrollOn()) [scrolls, scrolledAt] = [scrolls + 1, size];
  expectTimers();
  return true;
};

const noteDialog = (control) => {
  const opened = shownDialogs().find((each) => !dialogsBefore.includes(each));
  if (opened && control.isConnected && !opened.contains(control)) takeAsTheRest(control, opened);
};

const notePress = (wasFruitful) => {
  if (!pressed) return;
  presses.set(pressed.key, wasFruitful);
  fruitlessGuesses += pressed.kind === Kind.GUESS && !wasFruitful;
  pressed = null;
};

// Some sites hold their scripts back until a visitor moves, or accepts cookies.
let hasStirred = false;
const stir = () => {
  for (const type of ["mousemove", "wheel"])
    document.body?.dispatchEvent(new MouseEvent(type, { bubbles: true }));
  passCookieWall();
  return (hasStirred = true);
};

// A session's timer may have put a notice in the policy's place.
const beginUnfolding = () => {
  policyAt = routeOf(location);
  if (textSize() < fullest.size * COLLAPSED && hasTimedOut()) kept = fullest.copy;
  skipped += LONGEST_TIMER; // for a script that watches the clock instead of setting a timer
};

const pushChosen = () => {
  pressed.isWaiting = false;
  if (pressed.kind === Kind.MORE) dropLabel(pressed.element);
  dialogsBefore = shownDialogs();
  push(pressed.element);
  expectTimers();
  return true;
};

// An application's router cannot be stopped, so its other page is left unread.
const goBack = async () => {
  if (!pressed) return false;
  notePress(false);
  await new Promise(
    (resume) => (addEventListener("popstate", resume), later(resume, 1000), history.back()),
  );
  return true;
};

const marsad = {
  // Each step does one thing, and is false when nothing is left to do.
  async settle(forLinks) {
    if (!(await isStill())) return true;
    if (textSize() > fullest.size && nextTimer()) {
      const letters = document.body?.innerText.length;
      fullest = { size: textSize(), letters, copy: copyOf(document.documentElement) };
    }
    if (await hurry()) return true;
    if (!hasStirred) return stir();
    return forLinks && scrollFurther(textSize(), SCROLLS_FOR_LINKS);
  },

  // A control is announced as a guess or as sure, and pressed in the next step.
  async unfold() {
    if (policyAt === null) beginUnfolding();
    if (pressed?.isWaiting) return pushChosen();
    if (!(await isStill()) || (await hurry())) return true;
    if (isAway()) return goBack();
    if (pressed?.kind === Kind.MORE && !rest) noteDialog(pressed.element);
    notePress(keep());
    if (await scrollFurther(seenLines.size, MOST_SCROLLS)) return true;
    pressed =
      ++pressCount <= MOST_PRESSES &&
      nextControl(dialog, fruitlessGuesses < MOST_FRUITLESS_GUESSES);
    if (!pressed) return false;
    pressed.isWaiting = true;
    return pressed.kind === Kind.GUESS && !isASectionTitle(pressed.element) ? "guess" : "sure";
  },

  press(label) {
    dialogsBefore = shownDialogs();
    const isNamed = (each) => labelOf(each) === fold(label);
    const isShort = (each) => each.childElementCount < 4 && !each.matches("h1, title, script");
    const control =
      all(CONTROLS).findLast(isNamed) ?? all("body *").filter(isShort).findLast(isNamed);
    skippedBeforePress = skipped;
    control?.removeAttribute("target");
    if (control) push(control);
    expectTimers();
  },

  openedDialog() {
    dialog = shownDialogs().find((each) => !dialogsBefore.includes(each)) ?? null;
    return dialog ? (dialog.id ||= "dialog") : "";
  },

  markup(limit) {
    if (!isAway() || !kept) keep();
    const markup = `<!doctype html>${kept.outerHTML}`;
    return markup.length > limit ? null : { markup, onward: [...onward] };
  },
};
Object.defineProperty(window, "marsad", { value: Object.freeze(marsad) });
