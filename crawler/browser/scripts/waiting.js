// Waiting for the page's requests, and for its timers. A slow timer is not slept through: once
// nothing else is under way, the page's clock is moved on to it.
const LONGEST_TIMER = 100_000;
const STILL_MILLISECONDS = 40;
const FRUITLESS_TICKS = 40; // for timers of about one length: a carousel's never end
const TICKS_A_REQUEST = 10;
const MOST_INSTALMENTS = 80;

const { setTimeout: later, setInterval: every, clearTimeout: cancel } = window;
const pause = (milliseconds) => new Promise((resume) => later(resume, milliseconds));
const nextTask = () =>
  new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => (port1.close(), resume());
    port2.postMessage(0);
  });

let underWay = 0;
const begin = () => {
  let ended = false;
  underWay++;
  return () => void (ended || ((ended = true), underWay--));
};
const counted = (owner, name) => {
  const call = owner[name];
  owner[name] = function (...given) {
    return call.apply(this, given).finally(begin());
  };
};
counted(window, "fetch");
for (const name of ["text", "json", "arrayBuffer", "blob"]) counted(Response.prototype, name);
const send = XMLHttpRequest.prototype.send;
XMLHttpRequest.prototype.send = function (body) {
  send.call(this, body);
  if (this.readyState !== XMLHttpRequest.DONE) this.addEventListener("loadend", begin());
};
// A script that never runs sends no event, so this wait is short. The tab waits for the rest.
const awaitScript = (node) => {
  if (node.localName !== "script" || !node.src || document.readyState === "loading") return;
  const end = begin();
  for (const event of ["load", "error"]) node.addEventListener(event, end);
  later(end, 500);
};

let skipped = 0;
const [realNow, realDate] = [performance.now.bind(performance), Date.now];
const now = (performance.now = () => realNow() + skipped);
Date.now = () => realDate() + Math.round(skipped);
window.Date = Date.prototype.constructor = new Proxy(Date, {
  construct: (real, given, made) =>
    Reflect.construct(real, given.length ? given : [Date.now()], made),
});

const timers = new Map();
const tracked =
  (start) =>
  (callback, delay, ...rest) => {
    delay = Math.max(Number(delay) || 0, 0);
    const timer = { due: now() + delay, delay, kind: Math.ceil(Math.log2(delay + 1)) };
    timer.fire = () => {
      start === every ? (timer.due = now() + delay) : clearTimer(id);
      typeof callback === "function" ? callback.apply(window, rest) : window.eval(String(callback));
    };
    const id = start(timer.fire, delay);
    timers.set(id, timer);
    return id;
  };
const clearTimer = (id) => (timers.delete(id), cancel(id));
Object.assign(window, {
  setTimeout: tracked(later),
  setInterval: tracked(every),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
});

const fruitless = new Map();
let largest = 0;
let instalments = 0;

// What a press or a scroll starts gets a few ticks, even where timers like it were given up.
const expectTimers = () =>
  fruitless.forEach((ticks, kind) => fruitless.set(kind, Math.min(ticks, FRUITLESS_TICKS - 3)));

const nextTimer = () => {
  const isWanted = ({ delay, kind }) =>
    delay <= LONGEST_TIMER && (fruitless.get(kind) ?? 0) < FRUITLESS_TICKS;
  return [...timers.values()]
    .filter(isWanted)
    .reduce((a, b) => (a && a.due <= b.due ? a : b), null);
};

// True if a timer brought text or began a request.
const hurry = async () => {
  for (let timer; instalments < MOST_INSTALMENTS && (timer = nextTimer());) {
    largest = Math.max(largest, textSize());
    skipped += Math.max(timer.due - now(), 0);
    try {
      timer.fire();
    } catch {} // the page's own fault
    await nextTask();
    if (textSize() > largest) return (fruitless.clear(), instalments++, true);
    fruitless.set(timer.kind, (fruitless.get(timer.kind) ?? 0) + (underWay ? TICKS_A_REQUEST : 1));
    if (underWay) return true;
  }
  return false;
};

// Text that grows is waited for, but not a clock that only changes.
const isStill = async () => {
  const before = Math.max(largest, textSize());
  await pause(STILL_MILLISECONDS);
  largest = Math.max(before, textSize());
  const grew = largest > before && ++instalments < MOST_INSTALMENTS;
  return !underWay && !grew && document.readyState !== "loading";
};
