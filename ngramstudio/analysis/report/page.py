"""One HTML page with no scripts, and nothing to fetch."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from ngramstudio import __version__
from ngramstudio.analysis.report import svg
from ngramstudio.analysis.report.blocks import (
    Block,
    Code,
    ColouredText,
    HeatMap,
    LineChart,
    Section,
)
from ngramstudio.analysis.report.colours import NO_COLOUR, Scale
from ngramstudio.base.files import atomic_write
from ngramstudio.base.table import Table

MOST_TOKENS = 5_000  # of one coloured text; browsers slow down with an element for each
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark; print-color-adjust: exact }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 78rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2.2rem; border-bottom: 1px solid #8886 }
p, figcaption, .text { max-width: 50rem }
figure { margin: 1.2rem 0; overflow-x: auto; break-inside: avoid }
figure > svg { max-width: 48rem }
figcaption, footer, .legend { font-size: 13px }
figcaption, footer { opacity: .75; margin: .4rem 0 }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .55rem; text-align: right; border-bottom: 1px solid #8884 }
th, td:not(.words) { white-space: nowrap }
.words { text-align: left }
.heat td, .heat thead th { text-align: center; min-width: 2.5rem }
.text { white-space: pre-wrap; unicode-bidi: plaintext; font: 16px/1.7 Georgia, serif }
.legend span { margin-right: .6rem; white-space: nowrap }
.legend span[style] { padding: .1rem .5rem; margin: 0; outline: 1px solid #8884 }
.legend span[style]:first-child { margin-left: .4rem }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #8882; padding: .7rem }
"""


@dataclass(frozen=True, eq=False)
class Report:
    title: str
    sections: Sequence[Section]

    def html(self) -> str:
        return "\n".join(self._lines())

    def write(self, path: str | Path) -> None:
        content = self.html().encode(errors="replace")  # a file name may hold a lone surrogate
        with atomic_write(path) as file:
            file.write(content)

    def _lines(self) -> Iterator[str]:
        yield '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
        yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        yield '<meta name="viewport" content="width=device-width">'
        yield f"<title>{escape(self.title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>"
        yield f"<h1>{escape(self.title)}</h1>"
        for title, blocks in self.sections:
            yield f"<h2>{escape(title)}</h2>"
            yield from map(_block, filter(lambda block: block != "", blocks))
        yield f"<footer>Made with N-gram Studio {__version__}.</footer>\n</body>\n</html>\n"


def _block(block: Block) -> str:
    match block:
        case str():
            return f"<p>{escape(block)}</p>"
        case Code():
            return f"<pre>{escape(block.text)}</pre>"
        case Table():
            body = block.html()
        case HeatMap():
            body = _heat_map(block)
        case ColouredText():
            body = _coloured_text(block.first(MOST_TOKENS))
        case LineChart():
            body = svg.draw(block)
    caption = f"<figcaption>{escape(block.caption)}</figcaption>" if block.caption else ""
    if isinstance(block, Table):
        return f"<figure>{caption}{body}</figure>"
    return f"<figure>{body}{caption}</figure>"


def _heat_map(heat: HeatMap) -> str:
    top = f'<th></th><th colspan="{len(heat.columns)}">{escape(heat.column_title)}</th>'
    head = "".join(f"<th>{escape(label)}</th>" for label in (heat.row_title, *heat.columns))
    body = []
    for label, values, levels in zip(heat.rows, heat.values.tolist(), heat.levels, strict=True):
        texts = ("" if math.isnan(value) else escape(heat.format(value)) for value in values)
        cells = (f"<td{_fill(heat.scale, k)}>{t}</td>" for k, t in zip(levels, texts, strict=True))
        body.append(f"<tr><th>{escape(label)}</th>{''.join(cells)}</tr>\n")
    return (
        f'<table class="heat"><thead><tr>{top}</tr><tr>{head}</tr></thead>'
        f"<tbody>{''.join(body)}</tbody></table>{_legend(heat.scale)}"
    )


def _coloured_text(coloured: ColouredText) -> str:
    text, scale, parts, at = coloured.text, coloured.scale, [], 0
    for token, level in enumerate(scale.levels(coloured.values)):
        start, stop = coloured.starts[token], coloured.stops[token]
        details = _fill(scale, level) + _tip(coloured.describe(token) if coloured.describe else "")
        parts.append(f"{escape(text[at:start])}<span{details}>{escape(text[start:stop])}</span>")
        at = stop
    parts.append(escape(text[at:]))
    return f'{_legend(scale)}<div class="text">{"".join(parts)}</div>'


def _legend(scale: Scale) -> str:
    samples = (f"<span{_fill(scale, level)}>{escape(label)}</span>" for label, level in scale.key)
    return f'<p class="legend">{escape(scale.title)} {" ".join(samples)}</p>'


def _fill(scale: Scale, level: int) -> str:
    if level == NO_COLOUR:
        return ""
    colour, opacity = scale.colours[level]
    return f' style="background:{escape(colour)}{round(255 * opacity):02x}"'


def _tip(text: str) -> str:
    return f' title="{escape(text)}"' if text else ""
