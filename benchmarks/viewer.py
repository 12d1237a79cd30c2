"""The size and speed of a search's page: python benchmarks/viewer.py RESULT...

Each RESULT is a file from `solve --save`. The page is opened from disk in headless Chromium, and
each time is the median of five, until the browser has drawn the next frame.
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
SEEK = """slider => {
    slider.value = slider.max / 2;
    slider.dispatchEvent(new Event("input"));
}"""


def timed(page, act):
    started = time.perf_counter()
    act()
    page.evaluate(NEXT_FRAME)
    return time.perf_counter() - started


def use(browser, path):
    page = browser.new_page()
    times = [
        timed(page, lambda: (page.goto(path.as_uri()), page.wait_for_selector(".node"))),
        timed(page, lambda: page.locator(".replay input").evaluate(SEEK)),
        timed(page, lambda: page.get_by_text("Unfold all").dispatch_event("click")),
    ]
    page.close()
    return times


def main(results):
    print("| result | saved, MB | page, MB | write, CPU s | open, s | slide, s | unfold all, s |")
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for result in map(Path, results):
            page, before = Path(folder, "page.html"), os.times()
            command = [sys.executable, "-m", "surefoot", "view", result, "-o", page]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            write = sum(os.times()[2:4]) - sum(before[2:4])
            sizes = [path.stat().st_size / 1e6 for path in (result, page)]
            times = map(median, zip(*(use(browser, page) for _ in range(5)), strict=True))
            figures = [f"{figure:.1f}" for figure in (*sizes, write)] + [f"{t:.2f}" for t in times]
            print(f"| {result.name} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main(sys.argv[1:])
