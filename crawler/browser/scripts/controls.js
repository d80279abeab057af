// Telling which elements may show more of a policy when pressed. Patterns match folded labels.
const MORE =
  /مزيد|اكثر|كامل|بقيه|باقي|تفاصيل|الكل$|توسيع|القراءه|more|full|details|expand|reading|(show|view|see)all/;
// With one of these before it, or standing alone, such a word is only a control's label.
const INVITES =
  /^(اقرا|قراءه|ا?عرض|اظها?ر|تحميل|شاهد|مشاهده|تابع|متابعه|اكمل|اضغط|انقر|read|show|view|see|load|continue)|^(المزيد|اكثر|more)$/;
const NEXT =
  /^(الصفحه|القسم|الجزء|البند)?التاليه?$|^next(page|section)?$|^(الصفحه|صفحه|page)?[\d٠-٩]{1,2}$/;
const ACTION = new RegExp(
  "^(ارسل|ارسال|احذف|حذف(ال)?حساب|اشترك|اشتراك|تسجيل|سجل|دخول|خروج|اوافق|اقبل|قبول|رفض|ارفض|طباع|اطبع|تنزيل|اغلاق|اغلق|بحث|السابق|رجوع|عوده|اخفاء|اضف|حفظ|تاكيد" +
    "|submit|send|delete|subscribe|sign|log|accept|agree|reject|print|download|close|search|prev|back|hide|add|save|like|menu)" +
    "|^(موافق|نعم|لا|شارك|مشاركه|حذف|تحميل|share|yes|no|ok|en|ar|english|العربيه|عربي)$|اقل$|less$|اعدادات|تفضيلات|settings|preferences",
);
const OTHER_DOCUMENT =
  /^(ال)?شروط(و|ال(استخدام|خدمه))|^(سياسه)?ال(استرجاع|استبدال|شحن)|^terms|refund/;
const OVERLAY = /(cookie|consent).?(banner|bar|popup|notice)|modal|popup|\bchat/i;
const FURNITURE =
  /nav-?bar|menu|footer|\b(search|cart|social|share-|lang|rating|feedback|dropdown)/i;
const FOLDING = /accord|toggl|collaps|expand|faq|question|title|head|\btab|trigger/i;
const BUTTONS =
  "a, button, summary, [type=button], [onclick], [role=button], [role=tab], [aria-expanded], [data-toggle], [data-bs-toggle]";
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
  element.matches("form") &&
  element.querySelector("input:not([type=hidden]), textarea, select") &&
  element.textContent.length < textSize() / 2;

const isMenu = (element) =>
  (element.matches("nav, header, footer, aside, [role=navigation]") ||
    FURNITURE.test(names(element))) &&
  (element.querySelector(LEAVES) || element.parentElement === document.body) &&
  ![...element.querySelectorAll("p")].some(
    (each) => each.textContent.length > LEAST_PROSE && !each.closest("footer"),
  );

const isFurniture = (element, title) => {
  for (let each = element; each && !each.contains(title); each = each.parentElement) {
    const isOverlay =
      each.matches("[role=combobox], [role=menu], [role=dialog], dialog") ||
      OVERLAY.test(names(each));
    if ((isOverlay && each !== element) || isAForm(each) || isMenu(each)) return true;
  }
  return false;
};

const hasItsText = (control) => {
  const named = control.getAttribute("aria-controls") ?? control.getAttribute("href")?.slice(1);
  const panel = named && document.getElementById(named);
  const isShared =
    control.role === "tab" && all("[role=tab]").length > all("[role=tabpanel]").length;
  return !isShared && text(panel).length > LONGEST_LABEL;
};

const hasNothingUnder = (element) => {
  let top = element;
  while (top.parentElement && !top.nextElementSibling && text(top.parentElement) === text(element))
    top = top.parentElement;
  const under = top.nextElementSibling;
  return !text(top.nextSibling) && (!text(under) || under.matches(`${HEADINGS}, button`));
};

const isPressable = (element) =>
  element.matches(BUTTONS) || element.onclick || listeners.click.has(element);

// A link is pressed only if a script has taken it over to show more.
const leaves = (element, label) => {
  const link = element.closest(LEAVES);
  return (
    link &&
    !(
      (link.onclick || listeners.click.has(link)) &&
      link.pathname === location.pathname &&
      (MORE.test(label) || NEXT.test(label))
    )
  );
};

const isOutOfBounds = (element, label) =>
  element.matches(
    "[aria-expanded=true], [aria-selected=true], details[open] > summary, label, select, textarea, input:not([type=button])",
  ) ||
  element.matches(
    ":disabled, [aria-disabled=true], [aria-haspopup]:not([aria-haspopup=false], [aria-haspopup=dialog])",
  ) ||
  label.length > LONGEST_TITLE ||
  OTHER_DOCUMENT.test(label) ||
  leaves(element, label) ||
  (hasItsText(element) && !MORE.test(label));

const isASectionTitle = (element) => element.closest(HEADINGS) || element.querySelector(HEADINGS);

const isSection = (option) =>
  option.closest("select").length < MOST_SECTIONS &&
  !ACTION.test(labelOf(option)) &&
  !OTHER_DOCUMENT.test(labelOf(option));

const kindOf = (element) => {
  const pressable = isPressable(element);
  const isHeading = element.matches(HEADINGS);
  if (element.matches("select option:not(:checked)")) return isSection(element) ? Kind.TAB : 0;
  if (
    !pressable &&
    !isHeading &&
    !(element.matches("span, div, p, i, svg") && element.childElementCount < 2)
  )
    return 0;
  if (element.textContent.length > 10 * LONGEST_TITLE) return 0;
  const label = labelOf(element);
  if (isOutOfBounds(element, label)) return 0;
  if (element.matches("[aria-expanded=false], summary")) return Kind.FOLD;
  if (isHeading)
    return pressable || (hasNothingUnder(element) && !element.querySelector(BUTTONS))
      ? Kind.GUESS
      : 0;
  const isTitle = isASectionTitle(element) || FOLDING.test(names(element));
  if (
    (ACTION.test(label) && !(isTitle && label.length > 10)) ||
    /prev|close|print/i.test(names(element))
  )
    return 0;
  if (element.role === "tab") return Kind.TAB;
  // What has no listener of its own may have one further up.
  const isInAControl =
    !pressable && (element.querySelector(BUTTONS) || element.parentElement?.closest(BUTTONS));
  if (isInAControl) return 0;
  const isShort = label.length < (pressable ? LONGEST_LABEL : LONGEST_LABEL / 2);
  if (isShort && MORE.test(label) && INVITES.test(label)) return Kind.MORE;
  const isNext = NEXT.test(label) || /\bnext/i.test(names(element));
  if (isNext && (pressable || /\D/.test(label) || element.closest("[class*=pag i]")))
    return Kind.NEXT;
  if (pressable) return Kind.GUESS;
  const looksPressable =
    /toggl|expand|chevron|plus/i.test(names(element)) || element.style.cursor === "pointer";
  return looksPressable || (label && FOLDING.test(names(element)) && hasNothingUnder(element))
    ? Kind.GUESS
    : 0;
};
