"""How often the crawler finds the right policy, and what a pass costs. Loopback only.

python -m benchmarks.discovery finding [SHARED_FOLDER]
python -m benchmarks.discovery cost SITES [PASS...]
"""

import asyncio
import ctypes
import json
import multiprocessing
import os
import resource
import runpy
import socket
import statistics
import subprocess
import sys
import threading
import time
import zlib
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import unquote, urlsplit

import psutil

from crawler.crawl import crawl
from crawler.jobs import Job
from crawler.options import CrawlOptions
from tests.support import web_kinds
from tests.support.policies import SECTIONS
from tests.support.web import LOOPBACK, LocalWeb, home_page, link
from tests.support.web_pages import page, sections, shell, shows

LATENCY_SECONDS = 0.1
PR_SET_CHILD_SUBREAPER = 36
PASSES = ("first", "new-bytes", "304", "304-next-day", "discovery", "found-304", "bare-scrapy")
WITH_THE_BROWSER = ("second-look", "browser")
HEAD = b"HTTP/1.1 %d OK\r\nContent-Type: text/html\r\nETag: %b\r\nContent-Length: %d\r\n\r\n"
BARE_SCRAPY = """
import sys, scrapy, scrapy.crawler
class Bare(scrapy.Spider):
    name, handle_httpstatus_list = "bare", [304]
    async def start(self):
        for url in sys.stdin.read().split():
            yield scrapy.Request(url, headers={"If-None-Match": "*"})
    def parse(self, response):
        assert response.status == 304
process = scrapy.crawler.AsyncCrawlerProcess({"LOG_LEVEL": "ERROR", "CONCURRENT_REQUESTS": 100,
    "TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False})
process.crawl(Bare)
process.start()
"""


def visit_all(urls):
    jobs = [Job(number, url, datetime.now(UTC)) for number, url in enumerate(urls)]
    options = CrawlOptions(allow_networks=LOOPBACK, delay_seconds=0)
    return sorted(crawl(jobs, options), key=lambda result: result.site_id)


def on_the_test_web():
    with LocalWeb() as web:
        families = (*web_kinds.PLAIN, web_kinds.scripted)
        kinds = [kind for family in families for _, kind in family(web)]
        results = visit_all(kind.site.origin + kind.start for kind in kinds)
    right = [not kind.fault_in(result) for kind, result in zip(kinds, results, strict=True)]
    report("test web", right, [len(kind.site.requests) for kind in kinds])


def on_the_saved_sites(shared):
    module = runpy.run_path(str(shared / "serve_sites.py"))
    served, server = [], module["ThreadingHTTPServer"]
    server.verify_request = lambda self, *_: not served.append(self.server_port)
    sites = module["serve_all"](shared / "data/sites")
    results = visit_all(site["url"] for site in sites)
    right = []
    for site, result in zip(sites, results, strict=True):
        state = {"ar": "ok", "en": "not_arabic", "none": "no_policy"}[site["policy_language"]]
        path = unquote(urlsplit(result.policy_url or "").path).lstrip("/")
        truth = (state, site["policy_path"].removesuffix("index.html"))
        right.append((result.reading.state, path) == truth)
        if not right[-1]:
            print("wrong:", site["site"], result.reading.reason, path)
    report("saved sites", right, [served.count(urlsplit(site["url"]).port) for site in sites])


def report(name, right, requests):
    median, most = statistics.median(requests), max(requests)
    print(f"{name}: {sum(right)} of {len(right)} right; requests: median {median}, most {most}")


def serve(listener, token):
    """Every loopback address is a site, with a 60 KB page around a policy of 1,000 words."""
    menu = "".join(
        f"<li class='item'>{link(f'/c/{n}', f'قسم المنتجات {n}')}</li>" for n in range(120)
    )
    clauses = "".join(
        sections(*SECTIONS).replace(".</p>", f" وفق البند {n}.</p>") for n in range(9)
    )
    content = f"<main><h1>سياسة الخصوصية</h1><p>رقم السجل NUMBER</p>{clauses}</main>"
    script = f"<script>token = 'TOKEN'; {'track(1);' * 3800}</script>"
    bodies = {
        b"/": home_page().replace("<main>", f"<nav>{menu}</nav>{script}<main>").encode(),
        b"/privacy": page(f"<nav>{menu}</nav>{content}{script}", "سياسة الخصوصية").encode(),
        b"/app": shell(shows(content)).encode(),
        b"/robots.txt": b"User-agent: *\nDisallow: /cart\n",
    }

    async def answer(reader, writer):
        number = b"%d" % zlib.crc32(writer.get_extra_info("sockname")[0].encode())
        with suppress(EOFError, OSError):
            while request := await reader.readuntil(b"\r\n\r\n"):
                await asyncio.sleep(LATENCY_SECONDS)
                tag = b'"%d"' % token.value
                same = tag in request or b"Match: *" in request
                body = b"" if same else bodies[request.split()[1]]
                body = body.replace(b"NUMBER", number).replace(b"TOKEN", tag)
                writer.write(HEAD % (304 if same else 200, tag, len(body)) + body)
        writer.close()

    async def run():
        await (await asyncio.start_server(answer, sock=listener, backlog=2048)).serve_forever()

    asyncio.run(run())


@contextmanager
def measured(name, sites, server):
    """Processor time of this process and all that it starts, and the largest one's memory."""

    def cpu():
        used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(each.ru_utime + each.ru_stime for each in used)

    def watch():
        while not done.wait(0.5):
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    sizes.append(0 if process.pid == server.pid else process.memory_info().rss)
        own.append(time.thread_time())

    done, sizes, own = threading.Event(), [0], []
    watcher = threading.Thread(target=watch)
    before, start = cpu(), time.monotonic()
    watcher.start()
    yield
    done.set()
    watcher.join()
    while os.waitpid(-1, os.WNOHANG)[0]:  # the browser's orphans count too
        pass
    each, wall = (cpu() - before - own[0]) * 1000 / sites, time.monotonic() - start
    print(
        f"{name:14}{each:8.2f} CPU ms a site {wall:7.1f} s {max(sizes) / 1e6:6.0f} MB", flush=True
    )


def remembered_without_a_first_pass(urls):
    """Every site sends the same ETag, so one site's memory serves for all."""
    job = Job(0, urls[0], datetime.now(UTC) - timedelta(minutes=1), urls[0] + "privacy")
    (result,) = crawl([job], CrawlOptions(allow_networks=LOOPBACK, browser="never"))
    memory, host = json.dumps(result.memory), urlsplit(urls[0]).netloc
    return [json.loads(memory.replace(host, urlsplit(url).netloc)) for url in urls]


def cost(sites, passes):
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    listener = socket.socket()
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"lo")
    listener.bind(("", 0))
    port, token = listener.getsockname()[1], multiprocessing.Value("i", 0, lock=False)
    server = multiprocessing.get_context("fork").Process(
        target=serve, args=(listener, token), daemon=True
    )
    server.start()
    urls = [f"http://127.2.{n // 250}.{n % 250 + 1}:{port}/" for n in range(sites)]
    memories, now = [{}] * sites, datetime.now(UTC).timestamp()
    if passes[0].startswith("304"):
        memories = remembered_without_a_first_pass(urls)
    for name in passes:
        token.value += name == "new-bytes"
        now += 86400 * (name == "304-next-day")
        path = {"discovery": None, "found-304": None, "browser": "app"}.get(name, "privacy")
        jobs = [
            Job(
                n,
                url,
                datetime.fromtimestamp(now, UTC),
                path and url + path,
                {} if name in ("discovery", *WITH_THE_BROWSER) else memories[n],
            )
            for n, url in enumerate(urls)
        ]
        browser = "auto" if name in WITH_THE_BROWSER else "never"
        with measured(name, sites, server):
            if name == "bare-scrapy":
                listed = " ".join(url + "privacy" for url in urls).encode()
                subprocess.run([sys.executable, "-c", BARE_SCRAPY], input=listed, check=True)
                continue
            for result in crawl(jobs, CrawlOptions(allow_networks=LOOPBACK, browser=browser)):
                assert result.reading.state == "ok", result
                assert result.unchanged == (name == "new-bytes" or "304" in name)
                memories[result.site_id] = result.memory
    server.kill()


if __name__ == "__main__":
    command, *arguments = sys.argv[1:]
    if command == "cost":
        cost(int(arguments[0]), arguments[1:] or PASSES)
    else:
        on_the_test_web()
        for folder in arguments:
            on_the_saved_sites(Path(folder))
