// Choosing the controls that may show more of a policy. Patterns match folded labels.
const MORE = /مزيد|اكثر|كامل|بقيه|باقي|تفاصيل|الكل$|توسيع|القراءه|more|full|details|expand|reading|(show|view|see)all/;
const NEXT = /^(الصفحه|القسم|الجزء|البند)?التاليه?$|^next(page|section)?$|^(الصفحه|صفحه|page)?[\d٠-٩]{1,2}$/;
const ACTION = new RegExp(
  "^(ارسل|ارسال|احذف|حذف(ال)?حساب|اشترك|اشتراك|تسجيل|سجل|دخول|خروج|اوافق|اقبل|قبول|رفض|ارفض|طباع|اطبع|تنزيل|اغلاق|اغلق|بحث|السابق|رجوع|عوده|اخفاء|اضف|حفظ|تاكيد" +
    "|submit|send|delete|subscribe|sign|log|accept|agree|reject|print|download|close|search|prev|back|hide|add|save|like|menu)" +
    "|^(موافق|نعم|لا|شارك|مشاركه|حذف|تحميل|share|yes|no|ok|en|ar|english|العربيه|عربي)$|اقل$|less$|اعدادات|تفضيلات|settings|preferences",
);
const OTHER_DOCUMENT = /^(ال)?شروط(و|ال(استخدام|خدمه))|^(سياسه)?ال(استرجاع|استبدال|شحن)|^terms|refund/;
const OVERLAY = /(cookie|consent).?(banner|bar|popup|notice)|modal|popup|\bchat/i;
const FURNITURE = /nav-?bar|menu|footer|\b(search|cart|social|share-|lang|rating|feedback|dropdown)/i;
const FOLDING = /accord|toggl|collaps|expand|faq|question|title|head|\btab|trigger/i;
const BUTTONS = "a, button, summary, [type=button], [onclick], [role=button], [role=tab], [aria-expanded], [data-toggle], [data-bs-toggle]";
const HEADINGS = "h2, h3, h4, h5, h6, dt";
const LEAVES = "a[href]:not([href=''], [href^='#'], [href^='javascript:' i]), a[href^='#/']";
const LONGEST_TITLE = 120;
const MOST_SECTIONS = 30; // in a list to choose from
const LEAST_PROSE = 200; // letters in a row, which no menu has

// In the order of pressing: all that one page or tab holds, before the next replaces it.
const Kind = { TURN: 1, FOLD: 2, MORE: 3, GUESS: 4, TAB: 5, NEXT: 6, AGAIN: 7 };

const names = (element) => `${element.getAttribute("class") ?? ""} ${element.id}`;

// Some sites wrap the whole page in a form.
const isAForm = (element) =>
  element.matches("form") && element.querySelector("input:not([type=hidden]), textarea, select") &&
  element.textContent.length < textSize() / 2;

const isMenu = (element) =>
  (element.matches("nav, header, footer, aside, [role=navigation]") || FURNITURE.test(names(element))) &&
  (element.querySelector(LEAVES) || element.parentElement === document.body) &&
  ![...element.querySelectorAll("p")].some((each) => each.textContent.length > LEAST_PROSE && !each.closest("footer"));

const isFurniture = (element, title) => {
  for (let each = element; each && !each.contains(title); each = each.parentElement) {
    const isOverlay = each.matches("[role=combobox], [role=menu], [role=dialog], dialog") || OVERLAY.test(names(each));
    if ((isOverlay && each !== element) || isAForm(each) || isMenu(each)) return true;
  }
  return false;
};

const hasItsText = (control) => {
  const named = control.getAttribute("aria-controls") ?? control.getAttribute("href")?.slice(1);
  const panel = named && document.getElementById(named);
  const isShared = control.role === "tab" && all("[role=tab]").length > all("[role=tabpanel]").length;
  return !isShared && text(panel).length > LONGEST_LABEL;
};

const hasNothingUnder = (element) => {
  let top = element;
  while (!top.nextElementSibling && text(top.parentElement) === text(element)) top = top.parentElement;
  const under = top.nextElementSibling;
  return !text(top.nextSibling) && (!text(under) || under.matches(`${HEADINGS}, button`));
};

const isPressable = (element) => element.matches(BUTTONS) || element.onclick || listeners.click.has(element);

// A link is pressed only if a script has taken it over to show more.
const leaves = (element, label) => {
  const link = element.closest(LEAVES);
  return link && !((link.onclick || listeners.click.has(link)) && link.pathname === location.pathname && (MORE.test(label) || NEXT.test(label)));
};

const isOutOfBounds = (element, label) =>
  element.matches("[aria-expanded=true], [aria-selected=true], details[open] > summary, label, select, textarea, input:not([type=button])") ||
  element.matches(":disabled, [aria-disabled=true], [aria-haspopup]:not([aria-haspopup=false], [aria-haspopup=dialog])") ||
  label.length > LONGEST_TITLE || OTHER_DOCUMENT.test(label) || leaves(element, label) || hasItsText(element);

const isSection = (option) =>
  option.closest("select").length < MOST_SECTIONS && !ACTION.test(labelOf(option)) && !OTHER_DOCUMENT.test(labelOf(option));

const kindOf = (element) => {
  const pressable = isPressable(element);
  const isHeading = element.matches(HEADINGS);
  if (element.matches("select option:not(:checked)")) return isSection(element) ? Kind.TAB : 0;
  if (!pressable && !isHeading && !(element.matches("span, div, p, i, svg") && element.childElementCount < 2)) return 0;
  if (element.textContent.length > 10 * LONGEST_TITLE) return 0;
  const label = labelOf(element);
  if (isOutOfBounds(element, label)) return 0;
  if (element.matches("[aria-expanded=false], summary")) return Kind.FOLD;
  if (isHeading) return pressable || (hasNothingUnder(element) && !element.querySelector(BUTTONS)) ? Kind.GUESS : 0;
  const isTitle = element.closest(HEADINGS) || element.querySelector(HEADINGS) || FOLDING.test(names(element));
  if ((ACTION.test(label) && !(isTitle && label.length > 10)) || /prev|close|print/i.test(names(element))) return 0;
  if (element.role === "tab") return Kind.TAB;
  // What has no listener of its own may have one further up.
  const isInAControl = !pressable && (element.querySelector(BUTTONS) || element.parentElement?.closest(BUTTONS));
  if (isInAControl) return 0;
  if (MORE.test(label) && label.length < (pressable ? LONGEST_LABEL : LONGEST_LABEL / 2)) return Kind.MORE;
  const isNext = NEXT.test(label) || /\bnext/i.test(names(element));
  if (isNext && (pressable || /\D/.test(label) || element.closest("[class*=pag i]"))) return Kind.NEXT;
  if (pressable) return Kind.GUESS;
  const looksPressable = /toggl|expand|chevron|plus/i.test(names(element)) || element.style.cursor === "pointer";
  return looksPressable || (label && FOLDING.test(names(element)) && hasNothingUnder(element)) ? Kind.GUESS : 0;
};

// One of a pair with no words, of which the one that brings text is pressed until it brings none.
const isArrow = (control) => {
  const bar = control.parentElement;
  return bar && !labelOf(control) && /^(صفحه|page|من|of|[\d٠-٩])*$/.test(labelOf(bar)) &&
    [...bar.children].filter((each) => each.localName === control.localName).length === 2 &&
    all(`${bar.localName}${[...bar.classList].map((each) => `.${CSS.escape(each)}`).join("")} > ${control.localName}`).length <= 4;
};

// Pages rebuild their controls, so one is known by its label and the text around it.
const keyOf = (control) => {
  if (isArrow(control)) return `arrow ${[...control.parentElement.children].indexOf(control)}`;
  let around = control;
  while (around.parentElement && text(around).length <= text(control).length) around = around.parentElement;
  return `${labelOf(control)} ${text(around).slice(0, LONGEST_LABEL)}`;
};

const presses = new Map(); // each key, and whether its last press brought new text

const nextControl = (scope, mayGuess) => {
  const title = scope ?? all("h1").find((each) => /خصوص|privacy|بيانات/i.test(text(each))) ?? all("main")[0] ?? document.body;
  const elements = scope ? [...scope.querySelectorAll("*")] : all("*").filter((each) => !each.matches("html, body, head, head *"));
  let best = null;
  for (const element of elements) {
    const kind = kindOf(element);
    if (!kind || (kind === Kind.GUESS && !mayGuess)) continue;
    const isTurning = isArrow(element) && presses.get(keyOf(element));
    if (best && best.order <= kind && !isTurning) continue;
    const key = keyOf(element);
    const order = isTurning ? Kind.TURN : presses.has(key) ? Kind.AGAIN : kind;
    if (presses.get(key) === false || (best && best.order <= order) || isFurniture(element, title)) continue;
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
