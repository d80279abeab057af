"""Model-written pages that show only part of their policy until something is done to them."""

import json

from tests.support.policies import SECTIONS
from tests.support.web import Reply, link
from tests.support.web_pages import policy_with, sections

KEYS = list(SECTIONS)
START, REST = sections(*KEYS[:3]), sections(*KEYS[3:])
TITLES = [SECTIONS[key][0] for key in KEYS]
_DATA = {
    "rest": REST,
    "parts": [sections(key) for key in KEYS[3:]],
    "thirds": [sections(*KEYS[start : start + 2]) for start in (0, 2, 4)],
    "bodies": ["".join(f"<p>{line}</p>" for line in SECTIONS[key][1:]) for key in KEYS],
}
_PRELUDE = "".join(f"const {name} = {json.dumps(value)};" for name, value in _DATA.items()) + (
    "const all = s => [...document.querySelectorAll(s)], slot = document.getElementById('slot');"
    "const load = () => fetch('/rest').then(r => r.ok ? r.text() : '')"
    ".then(t => slot.innerHTML = t);"
)
SLOT = '<div id="slot"></div>'


def scripted(content, script):
    """The pages of a site whose policy has this content, and this script in a file."""
    return {
        "/privacy": policy_with(f'{content}<script src="/app.js"></script>'),
        "/app.js": _PRELUDE + script,
        "/rest": REST,
    }


def waited_for():
    yield "a 20 s timer", START + SLOT, "setTimeout(load, 20000); setInterval(() => {}, 16)"
    countdown = (
        "let left = 12; const id = setInterval(() => --left || (clearInterval(id), load()), 1000)"
    )
    yield "a countdown", START + SLOT, countdown
    yield (
        "a timer beside polling",
        START + SLOT,
        "setInterval(() => fetch('/ping'), 300); setTimeout(() => import('/late.js'), 9000)",
    )
    expiry = "load(); setTimeout(() => location.assign('/away'), 60000);"
    expiry += "setTimeout(() => document.body.innerHTML = '<p>انتهت الجلسة</p>', 30000)"
    yield "a session that expires", START + SLOT, expiry
    bottom = "innerHeight + scrollY >= document.body.offsetHeight - 50"
    yield (
        "a scroll listener",
        f'<div style="min-height:3000px">{START}</div>{SLOT}',
        f"let busy; onscroll = () => {{ if (busy || !({bottom}) || !parts.length) return; busy = 1;"
        "setTimeout(() => { busy = 0; slot.insertAdjacentHTML('beforeend',"
        "`<div style='height:2000px'>${parts.shift()}</div>`) }, 800) }",
    )
    yield (
        "a list that holds only what is in view",
        f'<div style="height:4000px">{SLOT}</div>',
        "const show = () => slot.innerHTML = thirds[Math.min(2, scrollY / 1000 | 0)];"
        "show(); addEventListener('scroll', () => requestAnimationFrame(show))",
    )
    yield "a visitor's first move", START + SLOT, "addEventListener('mousemove', load)"
    yield (
        "a box that scrolls",
        f'<div id="box" style="height:90px;overflow:auto">{START}{SLOT}</div>',
        "box.addEventListener('scroll', () => box.scrollTop + 95 >= box.scrollHeight"
        " && parts.length && slot.insertAdjacentHTML('beforeend', parts.shift()))",
    )


def pressed():
    link = '<a href="#" id="more">عرض المزيد</a>'
    yield "a link that fetches more", START + SLOT + link, "more.onclick = load"
    yield (
        "a button that names the text it lengthens",
        f'<div id="slot">{START}</div><button id=more aria-controls=slot>اقرأ أكثر</button>',
        "more.onclick = () => slot.insertAdjacentHTML('beforeend', rest)",
    )
    yield (
        "load more, three times, by delegation",
        f"{START}{SLOT}<span>عرض المزيد</span>",
        "document.addEventListener('click', e => e.target.matches('span') && parts.length"
        " && slot.insertAdjacentHTML('beforeend', parts.shift()))",
    )
    yield (
        "the full text in a dialog",
        START + "<button id=more>عرض السياسة كاملة</button>",
        "more.onclick = () => document.body.insertAdjacentHTML('beforeend',"
        "`<div role=dialog><div class=modal-body>${thirds.join('')}</div></div>`)",
    )
    last = SECTIONS[KEYS[-1]][-1]
    yield (
        "a teaser",
        sections(*KEYS[:-1])
        + f'<h2>{TITLES[-1]}</h2><p id="t">{last[:30]}…</p><button>أكثر</button>',
        f"all('button')[0].onclick = () => t.textContent = {json.dumps(last)}",
    )
    pager = "let n = 0; const show = () => slot.innerHTML = thirds[n]; show();"
    first = f'<div id="slot">{sections(*KEYS[:2])}</div>'
    yield (
        "a next button",
        first + "<button id=back>السابق</button><button id=on>التالي</button>",
        pager
        + "on.onclick = () => (n = Math.min(n + 1, 2), show()); back.onclick = () => (n--, show())",
    )
    yield (
        "an arrow that goes round",
        first + '<button id="on"><svg></svg></button>',
        pager + "on.onclick = () => (n = (n + 1) % 3, history.pushState(0, '', '?s=' + n), show())",
    )
    yield (
        "two arrows and a counter",
        first + "<div><button>‹</button><b id=at>1 / 3</b><button>›</button></div>",
        pager + "all('button').forEach((b, i) => b.onclick = () => {"
        "n = Math.max(0, Math.min(2, n + 2 * i - 1)); at.textContent = `${n + 1} / 3`; show() })",
    )
    yield (
        "page numbers",
        first + "<nav><ul><li>1</li><li>2</li><li>3</li></ul></nav>",
        pager + "all('li').forEach((li, i) => li.addEventListener('click', () => (n = i, show())))",
    )
    yield (
        "tabs without roles",
        "<div><button>الجمع</button><button>الإفصاح</button><button>الحقوق</button></div>" + first,
        pager + "all('button').forEach((b, i) => b.onclick = () => (n = i, show()))",
    )
    one_open = (
        "const open = i => all('.b').forEach((b, j) => b.innerHTML = i == j ? bodies[j] : '');"
    )
    yield (
        "icon-only toggles",
        "".join(
            f'<div><h2>{each}</h2><i class="ic">+</i><div class="b"></div></div>' for each in TITLES
        ),
        one_open + "all('.ic').forEach((icon, i) => icon.addEventListener('click', () => open(i)))",
    )
    yield (
        "headings, by delegation",
        "".join(f'<h2>{each}</h2><div class="b"></div>' for each in TITLES),
        one_open + "document.onclick = e => open(all('h2').indexOf(e.target))",
    )
    yield (
        "details filled when opened",
        "".join(
            f'<details><summary>{each}</summary><div class="b"></div></details>' for each in TITLES
        ),
        "all('details').forEach((d, i) => d.ontoggle = () => d.lastChild.innerHTML = bodies[i])",
    )
    yield (
        "a button in a closed shadow tree",
        START + SLOT,
        "const root = slot.attachShadow({mode: 'closed'});"
        "root.innerHTML = '<button>اقرأ المزيد</button>';"
        "root.firstChild.onclick = () => root.innerHTML = rest",
    )


def spread():
    """Further pages to which a script, or a link, leads."""
    turn = "all('button')[0]?.addEventListener('click', () => location.search = 'page=2')"
    yield (
        "a next button that loads a page",
        scripted(f"{START}<button>التالي</button>", turn) | {"/privacy?page=2": policy_with(REST)},
    )
    yield (
        "a link to the rest",
        {
            "/privacy": policy_with(START + link("?full=1", "اقرأ المزيد")),
            "/privacy?full=1": policy_with(START + REST),
        },
    )


def with_traps():
    """Only `/rest` may be asked for."""
    content = (
        f"{START}{SLOT}<p>الاسم الكامل</p>"
        "<button id=route>التفاصيل</button><button id=away>المزيد</button>"
        "<p>هل أفادتك الصفحة؟ <button id=vote><svg></svg></button></p>"
        "<p>حسابك <button id=wipe>احذف حسابي</button></p>"
        '<form action="/trap"><input name="email"><button>التالي</button></form>'
        '<p><a href="/trap">اقرأ المزيد</a></p><div><button id=more>اقرأ المزيد</button></div>'
    )
    script = (
        "away.onclick = () => location.assign('/trap'); wipe.onclick = () => fetch('/trap');"
        "vote.onclick = () => fetch('/trap', {method: 'POST'}); more.onclick = load;"
        "route.onclick = () => (history.pushState(0, '', '/offers'), "
        "slot.innerHTML = '<p>عروض</p>');"
        "onpopstate = () => slot.innerHTML = ''"
    )
    return scripted(content, script)


def folded():
    yield from spread()
    for name, content, script in (*waited_for(), *pressed()):
        late = Reply(f"slot.innerHTML = {json.dumps(REST)}")
        yield name, scripted(content, script) | {"/late.js": late, "/ping": "ok"}
