"""The page of a large search, opened from disk in headless Chromium.

The browser's times are by the wall clock, until it has drawn the next frame.
"""

import shutil
import time
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import MEGABYTE, Missing, Row, Sample, spread, surefoot

SEARCH = "solve 24 3 7 11 13 17 19 --target 99991 --lookahead 0 --strategy bfs"
NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
SEEK = """slider => {
    slider.value = slider.max / 2;
    slider.dispatchEvent(new Event("input"));
}"""


def write(result, page):
    used = surefoot("view", result, "-o", page)
    sizes = [spread([path.stat().st_size / MEGABYTE], "MB") for path in (page, result)]
    return Sample(used.seconds, "a page of {}, from a result of {}".format(*sizes))


def use(browser, path):
    page, seconds = browser.new_page(), {}
    for name, act in {
        "opening it": lambda: (page.goto(path.as_uri()), page.wait_for_selector(".node")),
        "moving the slider": lambda: page.locator(".replay input").evaluate(SEEK),
        "unfolding all": lambda: page.get_by_text("Unfold all").dispatch_event("click"),
    }.items():
        started = time.perf_counter()
        act()
        page.evaluate(NEXT_FRAME)
        seconds[name] = time.perf_counter() - started
    page.close()
    return seconds


def rows(bench):
    states = bench.size(100_000, 500)
    with TemporaryDirectory() as folder:
        result, page = Path(folder, "result.json"), Path(folder, "page.html")
        surefoot(*SEARCH.split(), "--max-nodes", states, "--save", result)
        name = f"`view`: writing the page of {states:,} states"
        yield from bench.race(name, lambda: write(result, page), repeats=1)
        if not (find_spec("playwright") and (chromium := shutil.which("chromium"))):
            raise Missing("playwright and chromium")
        from playwright.sync_api import sync_playwright

        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium)
            uses = [use(browser, page) for _ in range(bench.size(3, 1))]
        for name in uses[0]:
            yield Row(f"`view`: {name}", spread([seconds[name] for seconds in uses], "s"))
