"""The lines of a document that has no structure but its layout: text, HTML, MHT, DOCX or PDF."""

import email
import email.policy
import re
import zipfile
from collections import Counter
from typing import Literal

from lxml import etree, html

from ingest import limits
from ingest.files import InputFile, check_expansion, decode, refusing
from ingest.readers.markup import text_of

Layout = Literal["text", "html", "mht", "docx", "pdf"]
_BLOCKS = ("p", "div", "br", "li", "tr", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6")
_PAGE_EDGE = 3  # lines at the top and bottom of a page that may be running heads


def prose_lines(file: InputFile, layout: Layout, encoding: str | None) -> list[str]:
    if layout == "pdf":
        return _without_running_heads(_pdf_pages(file))
    if layout == "docx":
        return _docx_lines(file)
    if layout == "mht":
        parts = email.message_from_bytes(file.read(), policy=email.policy.default).walk()
        pages = [part.get_payload(decode=True) for part in parts if part.get_content_type() == "text/html"]
        return _html_lines(decode(pages[0])) if pages and isinstance(pages[0], bytes) else []
    text = file.text(encoding)
    if layout == "html":
        return _html_lines(text)
    return _without_running_heads([page.splitlines() for page in text.split("\f")])


def _html_lines(markup: str) -> list[str]:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(markup.encode(errors="replace"), parser)
    if root is None:
        raise ValueError("it is empty")
    for block in root.iter("pre"):
        block.text = (block.text or "").replace("\n", "\u2028")
    if (block := root.find(".//pre")) is not None and len(block.text) > len(markup) / 2:
        return block.text.splitlines()
    lines = text_of(root, without=("style", "script", "nav", "footer"), breaks=(*_BLOCKS, "title")).split("\n")
    return [piece for line in lines for piece in (line, "")]


def _docx_lines(file: InputFile) -> list[str]:
    import docx

    with refusing(file, LookupError, TypeError, AttributeError), file.seekable() as stream:
        check_expansion(zipfile.ZipFile(stream), limits.WHOLE_FILE_BYTES)
        document = docx.Document(stream)
        heads = [paragraph.text for section in document.sections[:1] for paragraph in section.header.paragraphs]
        body = [paragraph.text for paragraph in document.element.body.xpath(".//w:p")]
    return [line for paragraph in heads + body for line in (*paragraph.splitlines(), "")]


def _pdf_pages(file: InputFile) -> list[list[str]]:
    import pypdfium2

    with pypdfium2.PdfDocument(file.read()) as document:
        if len(document) > limits.PDF_PAGES:
            raise ValueError(f"a PDF may have {limits.PDF_PAGES:,} pages")
        texts = [page.get_textpage().get_text_range() for page in document]
    if not "".join(texts).strip():
        raise ValueError("it holds no text; a scan needs OCR first")
    # PDFium marks a hyphen that breaks a word at the end of a line.
    return [re.sub("[\x02\ufffe]", "", text).splitlines() for text in texts]


def _without_running_heads(pages: list[list[str]]) -> list[str]:
    """Drop short lines that, but for their numbers, recur at the edges of many pages. The first may hold the date."""

    def edges(page: list[str]) -> dict[int, str]:
        filled = [index for index, line in enumerate(page) if line.strip()]
        outer = filled[:_PAGE_EDGE] + filled[-_PAGE_EDGE:]
        unspoken = [index for index in outer if not re.search(r":|[a-z][.?!,]\s*$", page[index])]
        return {index: " ".join(re.sub(r"\d+", " ", page[index]).split()) for index in unspoken}

    recurring = Counter(line for page in pages for line in set(edges(page).values()))
    heads: dict[str, None] = {}
    lines = []
    for page in pages:
        dropped = {index for index, line in edges(page).items() if recurring[line] >= max(2, len(pages) / 3)}
        heads |= {page[index]: None for index in sorted(dropped)}
        lines += "\n".join(line for index, line in enumerate(page) if index not in dropped).strip("\n").split("\n")
    return [*list(heads)[: 2 * _PAGE_EDGE], "", *lines]
