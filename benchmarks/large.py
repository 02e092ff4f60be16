"""What the jobs on large corpora share."""

import threading
from dataclasses import replace
from multiprocessing import get_context

import psutil

MISSING = "| Large jobs | missing: install Debian's linux-source |" + " |" * 6


def indexing(bench, path, index):
    words = "ngramstudio", "index", path, "--tokens", "whitespace", "-o", index
    return bench.command(*words, repeats=1)


def in_a_process(function, *arguments):
    """So that the peak memory is this corpus's."""
    process = get_context("spawn").Process(target=function, args=arguments)
    process.start()
    process.join()
    assert process.exitcode == 0


def with_memory(timed):
    """The timing that this call gives, with the peak private memory of the process meanwhile."""
    peak, done = [0], threading.Event()

    def watch():
        while not done.wait(0.01):
            sizes = psutil.Process().memory_info()
            peak[0] = max(peak[0], sizes.rss - sizes.shared)

    (watcher := threading.Thread(target=watch)).start()
    try:
        timing = timed()
    finally:
        done.set()
        watcher.join()
    return replace(timing, megabytes=peak[0] / 2**20)
