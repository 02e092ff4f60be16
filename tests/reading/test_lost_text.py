"""Text that is easily lost or garbled. The samples are model-written."""

import io
import json
import sys
import tarfile

import pytest

from tests.reading.builders import docx, odt, pdf, xlsx, zipped

ROWS = ["Too cold.", "The heating failed twice.", "Fine now."]


def test_a_stray_byte_garbles_only_itself(reading):
    [document] = reading("a.txt", "Déjà vu ".encode() + b"\x96" + " à côté".encode()).documents
    assert document.text == "Déjà vu \ufffd à côté"
    assert document.warnings


@pytest.mark.parametrize("text", ["It’s £4", "Café “shut” – didn’t say", "30° inside…", "€20"])
def test_short_english_from_windows(texts, text):
    assert texts("a.txt", text.encode("cp1252")) == [text]


def test_a_short_text_in_colour_is_not_binary(texts):
    assert texts("a.log", "\x1b[32mok\x1b[0m") == ["ok"]


@pytest.mark.parametrize("orient", ["columns", "index", "records", "split", "table", "values"])
def test_json_as_pandas_writes_it(reading, orient):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"who": ["a", "b", "a"], "said": ROWS})
    documents = reading("a.json", frame.to_json(orient=orient)).documents
    assert [d.text for d in documents] == ROWS
    assert "b" in documents[1].metadata.values()


@pytest.mark.parametrize(
    "value",
    [
        {"who": ["a", "b", "a"], "said": ROWS},
        {f"doc{n}": row for n, row in enumerate(ROWS)},
        {"posts": {key: {"body": row} for key, row in zip("xyz", ROWS, strict=True)}},
        {"old": [{"body": ROWS[0]}], "new": [{"body": row} for row in ROWS[1:]]},
        [{"body": ROWS[0], "comments": [{"body": ROWS[1], "replies": [{"body": ROWS[2]}]}]}],
        [{"id": 1, "messages": [{"role": "user", "content": row} for row in ROWS]}],
        [{"content": [{"type": "text", "text": row}]} for row in ROWS],
        [{"full_text": row, "tags": [{"text": row[:3]}, {"text": "poll"}]} for row in ROWS],
    ],
)
def test_no_record_is_lost_and_none_is_repeated(texts, value):
    assert texts("a.json", json.dumps(value)) == ROWS
    assert texts("a.txt", json.dumps(value, indent=1)) == ROWS


def test_a_nested_record_has_the_fields_of_those_around_it(reading):
    line = json.dumps({"room": "Loft", "messages": [{"text": row} for row in ROWS]})
    last = reading("a.jsonl", f"{line}\n{line}", group_column="room").documents[-1]
    assert (last.name, last.group, last.metadata) == ("a.jsonl/line 2.3", "Loft", {"room": "Loft"})


def test_quotation_marks_in_different_rows_do_not_merge_them(texts):
    rows = ['"Come in.', "It was open.", 'Sit down."']
    assert texts("a.tsv", "id\ttext\n" + "".join(f"1\t{row}\n" for row in rows)) == rows
    assert texts("a.tsv", 'id\ttext\n1\t"Two\nlines."\n2\tOne.') == ["Two\nlines.", "One."]


CODES = [json.dumps({"ImportId": code}) for code in ("startDate", "progress", "QID1")]
QUALTRICS = [["StartDate", "Progress", "Q1"], ["Start Date", "Progress", "What should we change?"]]


@pytest.mark.parametrize(
    "headers",
    [
        [*QUALTRICS, CODES],
        QUALTRICS,
        [["V1", "V2", "Q1"], ["Started", "Per cent done", "What should we change here?"]],
        [["Start", "Id", "What should we change?"], ["", "", "Open-Ended Response"]],
    ],
)
def test_a_surveys_extra_headers_are_no_answers(texts, headers):
    rows = [*headers, *(["2024-03-01 10:00", "100", row] for row in ROWS)]
    lines = (",".join('"{}"'.format(cell.replace('"', '""')) for cell in row) for row in rows)
    assert texts("a.csv", "\n".join(lines)) == ROWS
    assert texts("a.xlsx", xlsx({"Answers": rows})) == ROWS


def test_a_first_answer_with_missing_numbers_is_kept(texts):
    table = f"id,age,score,said\n1,n/a,n/a,{ROWS[0]}\n2,3,4,{ROWS[1]}\n3,3,4,{ROWS[2]}"
    assert texts("a.csv", table) == ROWS


def test_no_other_column_stands_in_for_an_empty_one(texts, refusal):
    assert "no text in column 'comment'" in refusal("a.csv", "area,comment\nNorth East,\nSouth,")
    assert "'Q5' is empty" in refusal("a.csv", "id,area,Q5\n1,North East,\n2,South,")
    assert texts("a.csv", "area,comment\n" + "North East,\n" * 600 + "South,Too cold") == [
        "Too cold"
    ]
    assert "'comments' is empty" in refusal("a.csv", "place,comments\n12 High Street Leeds,")
    assert texts("a.csv", f"review,comments\n{ROWS[0]},\n{ROWS[1]},") == ROWS[:2]


@pytest.mark.parametrize(
    ("heading", "row", "options"),
    [
        ("id\tanswer", "1\t{}", {}),
        ("Survey of May\r\n\r\narea,comment", "North,{}", {}),
        ("id,said", "1,{}", {}),
        ("area;comment", "North;{}", {}),
        ("area|said", "North|{}", {"text_column": "said"}),
    ],
)
def test_a_table_may_be_named_txt(texts, heading, row, options):
    table = "\r\n".join([heading, *map(row.format, ROWS)]).encode("utf-16")
    assert texts("a.txt", table, **options) == ROWS


def test_entities_in_cells_are_characters(texts):
    cells = ["Fish &amp;amp; chips&#39;&#x21;", "R&D &copy x &nope;", "&lt;p&gt;Tea&lt;/p&gt;"]
    table = "id\ttext\n" + "".join(f"1\t{cell}\n" for cell in cells)
    assert texts("a.tsv", table) == ["Fish & chips'!", "R&D &copy x &nope;", "Tea"]


RUNS = ["Wool", "3", " sold.", "4,5", " The 1", "st", " took 9 m", "2", " in 1984", "*", "."]
UNMARKED = "Wool sold. The 1st took 9 m² in 1984."


def with_raised(plain, raised):
    return "".join((raised if at % 2 else plain).format(run) for at, run in enumerate(RUNS))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", with_raised("{}", "<sup><b>{}</b></sup>")),
        ("a.xml", "<p>" + with_raised("{}", "<hi rend='sup'>{}</hi>") + "</p>"),
        ("a.rtf", "{\\rtf1 " + with_raised("{}", "{{\\super\\fs16 {}}}") + "}"),
        (
            "a.docx",
            docx(
                with_raised(
                    "<r><t>{}</t></r>", "<r><rPr><vertAlign val='superscript'/></rPr><t>{}</t></r>"
                )
            ),
        ),
        (
            "a.odt",
            odt(
                "<style name='T1'><text-properties text-position='super 58%'/></style><p>"
                + with_raised("{}", "<span style-name='T1'>{}</span>")
                + "</p>"
            ),
        ),
        ("a.pdf", pdf([with_raised("{}", ") Tj 5 Ts ({}) Tj 0 Ts (").replace("*", "7")])),
    ],
    ids=range(6),
)
def test_raised_note_marks_go_and_other_raised_text_stays(texts, name, content):
    assert [" ".join(text.split()) for text in texts(name, content)] == [UNMARKED]


def test_word_keeps_emoji_symbols_and_embedded_files(texts):
    emoji = "<Alternate><Choice><symEx/></Choice><Fallback><t>😊</t></Fallback></Alternate>"
    symbols = '<sym font="Symbol" char="F061"/><t>-wave </t><sym font="Wingdings" char="F04A"/>'
    parts = {
        "a.html": "<p>Café page</p>",
        "b.rtf": "{\\rtf1 Rich}",
        "c.txt": "Bare",
        "d.docx": docx("<p><t>Inner</t></p>"),
        "e.mht": "MIME-Version: 1.0\nContent-Type: text/html\n"
        "Content-Transfer-Encoding: quoted-printable\n\n<p>Arch=\nive",
    }
    chunks = "".join(f'<altChunk id="{name}"/>' for name in parts)
    links = "".join(f'<Relationship Id="{name}" Target="../{name}"/>' for name in parts)
    package = parts | {
        "word/document.xml": f"<document><p>{emoji}{symbols}</p>{chunks}</document>",
        "word/_rels/document.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    expected = ["😊α-wave ☺", "Café page", "Rich", "Bare", "Inner", "Archive"]
    assert texts("a.docx", zipped(package)) == ["\n\n".join(expected)]


@pytest.mark.parametrize(
    "body",
    [
        "<app><rdg>grey</rdg><rdg>gay</rdg></app> mare",
        "<app><rdgGrp><rdg>grey</rdg><rdg>gray</rdg></rdgGrp><rdg>gay</rdg><wit>A</wit></app> mare",
        "grey <app><lem/><rdg>old</rdg></app> mare",
        "<choice><unclear>grey</unclear><unclear>gay</unclear></choice> mare",
        "<choice><orig>graye</orig><reg>grey</reg></choice><gap><desc>torn</desc></gap>mare",
    ],
)
def test_tei_gives_one_reading(texts, body):
    assert texts("a.xml", f"<TEI><p>{body}</p></TEI>") == ["grey mare"]


@pytest.mark.parametrize("whole", ["", 'SUBS_CONTENT="harvest"'])
def test_alto_joins_broken_words_and_drops_running_heads(texts, whole):
    source = f"""<alto xmlns="urn:alto"><Description><fileName>1.tif</fileName></Description>
    <TopMargin><TextBlock><String CONTENT="Page 4"/></TextBlock></TopMargin><TextBlock><TextLine>
    <String CONTENT="A"/><String CONTENT="har" SUBS_TYPE="HypPart1" {whole}/><HYP CONTENT="-"/>
    </TextLine><TextLine><String CONTENT="vest" SUBS_TYPE="HypPart2" {whole}/><SP/>
    <String CONTENT="fair"><ALTERNATIVE>fail</ALTERNATIVE></String></TextLine></TextBlock></alto>"""
    assert texts("a.xml", source)[0].split() == ["A", "harvest", "fair"]


def test_page_xml_gives_each_line_once(texts):
    def reading_of(text):
        return f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv>"

    line = f"<TextLine><Word>{reading_of('A')}</Word>{reading_of('A fair')}</TextLine>"
    region = f"<TextRegion>{line}{reading_of('A fair')}</TextRegion>"
    assert texts("a.xml", f"<PcGts>{region}</PcGts>") == ["A fair"]


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (
            r"{\fonttbl{\f0 Arial;}}{\info{\title T}}caf\'e9\par next\line line",
            "café\n\nnext\nline",
        ),
        (r"\ansicpg1251 \'e4\'e0 \u-10179?\u-8694?", "да 😊"),
        ("one\\\ntwo C:\\\\par", "one\n\ntwo C:\\par"),
        (r"a\cell b\cell\row", "a\n\nb"),
        (r'{\field{\*\fldinst{HYPERLINK "http://a.test"}}{\fldrslt{\ul link}}}', "link"),
        (r"kept {\b\deleted gone }{\v unseen }\v more \v0 too{\footnote aside}", "kept too"),
    ],
)
def test_rtf(texts, code, text):
    assert texts("a.doc.txt", "{\\rtf1\\ansi" + " " * (code[0] != "\\") + code + "}") == [text]


def test_parquet_is_a_table(reading, refusal):
    from arro3.io import infer_json_schema, read_json, write_parquet

    records = [{"text": row, "by": {"id": n}, "tags": ["a", "b"]} for n, row in enumerate(ROWS)]
    lines, data = "\n".join(map(json.dumps, records)).encode(), io.BytesIO()
    table = read_json(io.BytesIO(lines), infer_json_schema(io.BytesIO(lines)))
    write_parquet(table, data, compression="snappy")
    documents = reading("part-0", data.getvalue()).documents
    assert [d.text for d in documents] == ROWS
    assert documents[1].metadata == {"by.id": "1", "tags": "a b"}
    assert "cut short" in refusal("a.parquet", data.getvalue()[:-20])
    assert "may be damaged" in refusal("a.parquet", data.getvalue()[:-20] + b"PAR1")


def test_zstd_of_several_frames_and_any_window(texts, refusal):
    zstd = pytest.importorskip(
        "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
    )
    packed = b""
    for row in ROWS:
        packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 28})
        packed += packer.compress(json.dumps({"body": row}).encode() + b"\n") + packer.flush()
    assert texts("RC_2020-01.zst", packed) == ROWS
    assert "cut short" in refusal("a.jsonl.zst", packed[:-4])


@pytest.mark.parametrize("format", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT, tarfile.USTAR_FORMAT])
def test_a_tar_may_start_with_a_long_name(texts, format):
    data, member = io.BytesIO(), tarfile.TarInfo("n" * 96 + ".txt")
    member.size = 4
    with tarfile.open(fileobj=data, mode="w", format=format) as archive:
        archive.addfile(member, io.BytesIO(b"kiln"))
    assert texts("a.tar", data.getvalue()) == ["kiln"]
