"""Delta's maps and trees, and Zeta, on 500 documents."""

import ngramstudio as ngs

PARTS = 10  # of each novel


def run(bench):
    parts = []
    for novel in ngs.documents(bench.novels):
        words = novel.text.split()
        size = len(words) // PARTS
        for n in range(PARTS):
            text = " ".join(words[n * size : (n + 1) * size])
            parts.append(ngs.text(text, f"{novel.name} {n}", novel.group))
    corpus = ngs.load(parts)
    for job, function in {
        "Delta, and each text's nearest author": lambda: ngs.stylometry(corpus).table(),
        "Delta's map, with every point named": lambda: ngs.stylometry(corpus).mds().figure(),
        "Consensus of 21 trees, drawn": lambda: ngs.stylometry(corpus).consensus().figure(),
        "Zeta": lambda: ngs.zeta(corpus).table(),
    }.items():
        bench.row(job, f"{len(parts)} parts of novels", "API", bench.call(function))
