// While a policy is being unfolded, no form is submitted and the page is not left.
const NATURAL_WAIT = 5000; // a page may forward its visitors so soon, whatever it shows
const FORWARDING_PAGE_LETTERS = 300;

let policyAt = null; // the address to stay at
const onward = new Set(); // further pages of the policy, to which a control would have gone
let skippedBeforePress = 0;
let fullest = { size: 0, letters: 0 }; // the page at its longest, before its timers were hurried

const hasTimedOut = () => skipped - skippedBeforePress > NATURAL_WAIT;
const routeOf = (url) =>
  url.pathname.replace(/\/$/, "") + (/^#!?\//.test(url.hash) ? url.hash : "");
const isAway = () => policyAt !== null && !routeOf(location).startsWith(policyAt);

window.open = (url) => void (url && location.assign(url));
window.print = () => {};
window.navigation?.addEventListener("navigate", (event) => {
  if (event.destination.sameDocument) return;
  const isTimingOut = hasTimedOut() && fullest.letters > FORWARDING_PAGE_LETTERS;
  if (policyAt !== null || isTimingOut) event.preventDefault();
  const url = new URL(event.destination.url);
  const continues =
    policyAt &&
    url.origin === location.origin &&
    routeOf(url).startsWith(policyAt.replace(/\.\w+$/, ""));
  if (continues && [Kind.NEXT, Kind.MORE].includes(pressed?.kind)) onward.add(url.href);
});

window.addEventListener(
  "submit",
  (event) => {
    if (policyAt === null) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);
