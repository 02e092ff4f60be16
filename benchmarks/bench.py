"""Timing a job beside its peer."""

import os
import re
import resource
import select
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.inputs import Inputs

HEADER = (
    "| Job | Input | Through | Ours | Peer | Peer's time | Ratio | Target |\n" + "| --- " * 8 + "|"
)
_PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
_ENOUGH = 25  # seconds after which a job is not repeated
_LOOK_EVERY = 0.005  # seconds


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float = 0  # peak private memory: mapped files do not count
    output: object = None  # a command's standard output, or a call's result
    cpu: float = 0  # seconds, on all cores

    def __add__(self, other: "Timing") -> "Timing":
        megabytes = max(self.megabytes, other.megabytes)
        return Timing(self.seconds + other.seconds, megabytes, other.output, self.cpu + other.cpu)

    def __str__(self) -> str:
        text = f"{self.seconds:.2f} s" if self.seconds >= 0.5 else f"{self.seconds * 1000:.3g} ms"
        return text + (f", {self.megabytes:,.0f} MB" if self.megabytes >= 1 else "")


class Bench(Inputs):
    def has(self, *programs: str) -> bool:
        return all(shutil.which(program, path=_PATH) for program in programs)

    def command(self, *arguments: object, stdin: Path | None = None, repeats: int = 3) -> Timing:
        """A whole process: wall time, CPU time and peak private memory."""
        words = [shutil.which(str(arguments[0]), path=_PATH), *map(str, arguments[1:])]
        return _best(lambda: _run(words, stdin), repeats)

    def call(self, function: Callable[[], object], repeats: int = 3) -> Timing:
        def once() -> Timing:
            before, start = time.process_time(), time.perf_counter()
            result = function()
            seconds = time.perf_counter() - start
            return Timing(seconds, output=result, cpu=time.process_time() - before)

        return _best(once, repeats)

    def row(
        self,
        job: str,
        input_: str,
        through: str,
        ours: Timing,
        peer: Timing | None = None,
        peer_name: str = "",
        target: str = "",
    ) -> None:
        """`through` is "window", "command" or "API". A named peer with no timing is missing."""
        theirs = str(peer) if peer else "missing" * bool(peer_name)
        ratio = peer.seconds / ours.seconds if peer else 0
        shown = f"{ratio:,.{int(ratio < 100)}f}×" * bool(peer)
        print(
            "|",
            " | ".join([job, input_, through, str(ours), peer_name, theirs, shown, target]),
            "|",
        )
        sys.stdout.flush()


def _best(once: Callable[[], Timing], repeats: int) -> Timing:
    timings = [once()]
    extra = repeats > 1 and timings[0].seconds < 2  # a short first run only warms caches
    while len(timings) < repeats + extra and sum(t.seconds for t in timings) < _ENOUGH:
        timings.append(once())
    return min(timings, key=lambda timing: timing.seconds)


def _run(words: list[str], stdin: Path | None) -> Timing:
    with (
        Path(stdin or os.devnull).open("rb") as source,
        tempfile.TemporaryFile() as output,
        tempfile.TemporaryFile() as errors,
    ):
        before, start = _children_cpu(), time.perf_counter()
        with subprocess.Popen(words, stdin=source, stdout=output, stderr=errors) as process:
            megabytes = _peak_until_exit(process.pid)
        seconds = time.perf_counter() - start
        if process.returncode:
            errors.seek(0)
            raise RuntimeError(f"{words} failed: {errors.read().decode()[-500:]}")
        output.seek(0)
        return Timing(seconds, megabytes, output.read().decode(), _children_cpu() - before)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _peak_until_exit(pid: int) -> float:
    """Peak private memory, in MB. Linux keeps a peak only of all that is resident, so look often.

    A peak between two looks still shows in that mark, less the most that files ever took.
    """
    private = mapped = resident = 0.0
    with os.fdopen(os.pidfd_open(pid)) as exited:
        while not select.select([exited], [], [], _LOOK_EVERY)[0]:
            sizes = _sizes(pid)
            private = max(private, sizes.get("RssAnon", 0) + sizes.get("RssShmem", 0))
            mapped = max(mapped, sizes.get("RssFile", 0))
            resident = max(resident, sizes.get("VmHWM", 0))
    return max(private, resident - mapped)


def _sizes(pid: int) -> dict[str, float]:
    status = Path(f"/proc/{pid}/status").read_text()
    return {name: int(size) / 1024 for name, size in re.findall(r"(\w+):\s+(\d+) kB", status)}
