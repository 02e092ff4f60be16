"""Verification beside the impostors method, which judges only each set's own 100 pairs."""

import sys

from benchmarks.accuracy.verification import CORPORA, unpacked
from benchmarks.inputs import SHARED


def run(bench):
    for root in unpacked(bench.folder / "verification"):
        if root.name in ("gr_articles", "sp_articles"):
            known = "--known", root / "known", "--background", root / "known"
            ours = bench.command("ngramstudio", "verify", root / "questioned", *known, "--json")
            peer = bench.command(sys.executable, SHARED / "tools/verification_peers.py", root)
            job = "Verify 100 texts against 100 candidates"
            bench.row(job, root.name, "command", ours, peer, "impostors, 100 pairs", target="60 s")
    novels = CORPORA / "novelists"
    case = novels / "questioned-1000/hardy", "--known", novels / "known/hardy"
    ours = bench.command("ngramstudio", "verify", *case, "--background", novels / "known")
    bench.row("Verify 10 texts against one candidate", "25 novelists", "command", ours)
