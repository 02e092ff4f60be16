"""How soon the window appears, and how soon it answers."""

import os
import shutil
import subprocess
import sys
import time
from functools import partial

from PySide6.QtCore import QTimer

import ngramstudio as ngs
from benchmarks.bench import Timing
from benchmarks.window import Window

GCIDE = "gcide, order 5"
# The real start-up, with a note of when the window first paints and first is idle.
_START = """
import os, time
from ngramstudio import cli
main = cli.main
def watching(arguments):
    from PySide6.QtCore import QTimer
    from ngramstudio.ui import app
    open_sample = app.MainWindow.open_sample
    def watched(window, *how):
        print(time.time())
        open_sample(window, *how)
        window.timer = timer = QTimer(interval=10)
        timer.timeout.connect(lambda: window.idle and (print(time.time(), flush=True), os._exit(0)))
        timer.start()
    app.MainWindow.open_sample = watched
    return main(arguments)
cli.main = watching
cli.run()
"""


def run(bench):
    _start_up(bench)
    window = Window()
    bench.row("Open, until all panels show", "Austen", "window", window.open(bench.austen))
    for name, path, options in [
        ("10,000 tiny files", bench.tiny_files, None),
        ("Chinese", bench.chinese, None),
        (GCIDE, bench.gcide_train, ngs.TextOptions("whitespace")),
    ]:
        window.set_order(5 if name == GCIDE else 3)
        scroller = _scrolling(window)
        bench.row("Open, until all panels show", name, "window", window.open(path, options))
        stall = Timing(window.longest_stall)
        bench.row(
            "Longest stall meanwhile, while scrolling", name, "window", stall, target="100 ms"
        )
        scroller.stop()
    cancel = max(
        (_cancel(window, bench, 0.07 * delay) for delay in range(1, 11)), key=lambda t: t.seconds
    )
    bench.row("Cancel, worst of 10 moments", GCIDE, "window", cancel, target="0.5 s")
    text = " ".join(bench.gcide_test.read_text("utf-8").split()[50_000:50_080])
    bench.row("Keystroke, 95th percentile", GCIDE, "window", window.typing(text), target="50 ms")
    header = window.find("N-gram table").horizontalHeader()
    for title, column in {"spelling": 0, "probability": 4, "count": 1}.items():
        sort = window.time(partial(header.sectionClicked.emit, column))
        bench.row(f"Sort 5 million 5-grams by {title}", GCIDE, "window", sort)
    _smoothing(bench, window)
    window.close()


def _start_up(bench):
    kernels = bench.folder / "kernels"
    shutil.rmtree(kernels, ignore_errors=True)
    for name, first_results in ("first run", "10 s"), ("later runs", ""):
        start, environment = time.time(), os.environ | {"NUMBA_CACHE_DIR": str(kernels)}
        times = subprocess.check_output([sys.executable, "-c", _START], env=environment).split()
        shown, ready = (Timing(float(moment) - start) for moment in times)
        bench.row("The window appears", name, "window", shown, target="1.5 s")
        bench.row("First results on the sample", name, "window", ready, target=first_results)


def _scrolling(window):
    bar, timer = window.find("N-gram table").verticalScrollBar(), QTimer(interval=16)
    timer.timeout.connect(lambda: bar.setValue(bar.value() + 3))
    timer.start()
    return timer


def _cancel(window, bench, delay):
    """Until the worker has really stopped."""
    window.window.opener.open([str(bench.gcide_train)])
    moment = time.perf_counter() + delay
    window.wait(lambda: time.perf_counter() > moment)
    assert window.session.opening, "the build ended before it could be cancelled"
    return window.time(window.session.jobs.cancel_builds)


def _smoothing(bench, window):
    window.time(lambda: window.session.select(text="one of the "))
    shown = window.time(lambda: window.window.show_workspace("Smoothing"))
    bench.row("Open the Smoothing workspace", GCIDE, "window", shown)
    slider = window.find("Discount D1")
    drag = window.percentile(partial(slider.setValue, step) for step in range(300, 900, 6))
    bench.row("Slider drag, 95th percentile", GCIDE, "window", drag, target="50 ms")
    window.time(lambda: window.window.show_workspace("Studio"))
    closed = [kind() for kind in ngs.ESTIMATORS.values() if not kind().needs_text]
    work = window.session.work
    switches = (partial(window.session.set_work, work.with_estimator(e)) for e in closed)
    bench.row(
        "Switch estimator, worst closed form", GCIDE, "window", window.percentile(switches, 100)
    )
