// Choosing the controls that may show more of a policy. Patterns match folded labels.
const MORE = /^(اقرا|قراءه|عرض|اعرض|اظهار|اظهر|تحميل|شاهد|مشاهده|تابع|متابعه|اكمل|توسيع|فتح)?(ال|لل)?(مزيد|اكثر|كل|باقي|بقيه|تفاصيل|قراءه|نصالكامل|نصكامل|سياسهكامل|سياسهالكامل)|^توسيع$|^(read|show|view|see|load|expand)?(more|all|full|details)|^expand$|^continuereading/;
const NEXT = /^(الصفحه|القسم|الجزء|البند)?التاليه?$|^next(page|section)?$|^(الصفحه|صفحه|page)?[\d٠-٩]{1,2}$/;
const ACTION = new RegExp(
  "^(ارسل|ارسال|احذف|حذف(ال)?حساب|اشترك|اشتراك|تسجيل|سجل|دخول|خروج|اوافق|اقبل|قبول|رفض|ارفض|طباع|اطبع|تنزيل|اغلاق|اغلق|بحث|السابق|رجوع|عوده|اخفاء|اضف|حفظ|تاكيد" +
    "|submit|send|delete|subscribe|sign|log|accept|agree|reject|print|download|close|search|prev|back|hide|add|save|like|menu)" +
    "|^(موافق|نعم|لا|شارك|مشاركه|حذف|تحميل|share|yes|no|ok|en|ar|english|العربيه|عربي)$|اقل$|less$",
);
const OTHER_DOCUMENT = /^(ال)?شروط(و|ال(استخدام|خدمه))|^(سياسه)?ال(استرجاع|استبدال|شحن)|^terms|refund/;
const FURNITURE = /nav-?bar|menu|footer|(cookie|consent).?(banner|bar|popup|notice)|chat|search|\bcart|social|share-|lang|carousel|swiper|slick|rating|feedback|modal|dropdown/i;
const FOLDING = /accord|toggl|collaps|expand|faq|question|title|head|\btab|trigger/i;
const BUTTONS = "a, button, summary, [type=button], [onclick], [role=button], [role=tab], [aria-expanded], [data-toggle], [data-bs-toggle]";
const HEADINGS = "h2, h3, h4, h5, h6, dt";
const LEAVES = "a[href]:not([href=''], [href^='#'], [href^='javascript:' i]), a[href^='#/']";
const LONGEST_TITLE = 120;

// In the order of pressing: all that one page or tab holds, before the next replaces it.
const Kind = { FOLD: 1, MORE: 2, GUESS: 3, TAB: 4, NEXT: 5, AGAIN: 6 };

const names = (element) => `${element.getAttribute("class") ?? ""} ${element.id}`;

// Menus, banners and forms. Some sites wrap the whole page in a form.
const isFurniture = (element, title) => {
  for (let each = element; each && !each.contains(title); each = each.parentElement) {
    const isBar = each.matches("nav, header, footer, aside, [role=navigation]") && each.querySelector(LEAVES);
    const isForm = each.matches("form, label, select, [role=combobox], [role=menu], [role=dialog], dialog");
    if (isBar || isForm || FURNITURE.test(names(each))) return true;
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

const kindOf = (element) => {
  const pressable = isPressable(element);
  if (!pressable && !element.matches(`${HEADINGS}, span, i, svg`)) return 0;
  const label = labelOf(element);
  const isOpen = element.matches("[aria-expanded=true], [aria-selected=true], details[open] > summary");
  const isOff = element.matches(":disabled, [aria-disabled=true], [aria-haspopup]:not([aria-haspopup=false])");
  if (label.length > LONGEST_TITLE || isOpen || isOff || element.closest(LEAVES)) return 0;
  if (OTHER_DOCUMENT.test(label) || hasItsText(element)) return 0;
  if (element.matches("[aria-expanded=false], summary")) return Kind.FOLD;
  if (MORE.test(label) && label.length < LONGEST_LABEL) return Kind.MORE;
  if (element.matches(HEADINGS) && !element.querySelector(BUTTONS)) {
    return pressable || hasNothingUnder(element) ? Kind.GUESS : 0;
  }
  const isTitle = element.closest(HEADINGS) || element.querySelector(HEADINGS) || FOLDING.test(names(element));
  if (ACTION.test(label) && !(isTitle && label.length > 10) || /prev|close|print/i.test(names(element))) return 0;
  if (element.role === "tab") return Kind.TAB;
  if (!pressable) return !label && /toggl|expand|chevron|plus/i.test(names(element)) ? Kind.GUESS : 0;
  if (NEXT.test(label) || /next/i.test(names(element))) return Kind.NEXT;
  const inARow = [element, element.parentElement].some((each) => each?.parentElement?.childElementCount > 1 &&
    [...each.parentElement.children].every((sibling) => sibling.localName === each.localName));
  return !label || isTitle || inARow || hasNothingUnder(element) ? Kind.GUESS : 0;
};

// Pages rebuild their controls, so one is known by its label and the text around it.
const keyOf = (control) => {
  let around = control;
  while (around.parentElement && text(around).length <= text(control).length) around = around.parentElement;
  return `${labelOf(control)} ${text(around).slice(0, LONGEST_LABEL)}`;
};

const presses = new Map(); // each key, and whether its last press brought new text

const nextControl = (scope, mayGuess) => {
  const title = scope ?? all("main h1, h1").find((each) => /خصوص|privacy|بيانات/i.test(text(each))) ?? all("main")[0] ?? document.body;
  const elements = scope ? [...scope.querySelectorAll("*")] : [...all("body *"), ...shadows.flatMap((root) => [...root.querySelectorAll("*")])];
  let best = null;
  for (const element of elements) {
    const kind = kindOf(element);
    if (!kind || (kind === Kind.GUESS && !mayGuess) || (best && best.order <= kind)) continue;
    const key = keyOf(element);
    const order = presses.has(key) ? Kind.AGAIN : kind;
    if (presses.get(key) === false || (best && best.order <= order) || isFurniture(element, title)) continue;
    best = { element, kind, key, order };
  }
  return best;
};

const push = (control) => {
  const event = { bubbles: true, cancelable: true, composed: true };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    control.dispatchEvent(new PointerEvent(type, event));
  }
};
