"""Rewrites HTML5 for libxml2 before 2.14, which is the one in lxml's Windows wheels.

That parser follows HTML 4, and silently loses the text after much that browsers accept.
"""

import html
import re

_TOKEN = re.compile(
    r"""<!--(?:-?>|.*?(?:--!?>|\Z))
    | <(?P<unshown>script|style|title|textarea|iframe|noframes)(?=[\s>])[^>]*+(?<!/)
      .*?(?:</(?P=unshown)\b[^>]*>?|\Z)
    | <(?P<tag>/?[a-z][^\s/>]*)(?P<attributes>(?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*+)>?
    | <[!?/][^>]*>?
    | (?P<text>.[^<]*)""",
    re.ASCII | re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""([^\s/=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""", re.ASCII)
_NAME = re.compile(r"[A-Za-z][\w:-]*", re.ASCII)
# At these tags it would stop reading, or change its encoding.
_STAND_INS = {"/body": "<hr>", "/html": "", "meta": ""}
_AS_IN_HTML5 = {0: "\ufffd", ord("\f"): " "}


def simple_html(page: str) -> str:
    """The same page, without comments, scripts, odd attributes or named characters."""
    return _TOKEN.sub(_simple_token, page.replace("\r\n", "\n").replace("\r", "\n"))


def _simple_token(token: re.Match[str]) -> str:
    if token["text"]:
        return _simple_text(token["text"])
    if not token["tag"]:
        return ""
    if (tag := token["tag"].lower()) in _STAND_INS:
        return _STAND_INS[tag]
    attributes = "".join(
        f' {name}="{_simple_text("".join(value))}"'
        for name, *value in _ATTRIBUTE.findall(token["attributes"])
        if _NAME.fullmatch(name)
    )
    end = "/>" if token[0].endswith("/>") else ">"
    return f"<{tag}{attributes}{end}"


def _simple_text(text: str) -> str:
    return html.escape(html.unescape(text).translate(_AS_IN_HTML5))
