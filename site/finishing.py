"""What is left to do when MkDocs has written the HTML."""

import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit


def fill_in_pages(html_dir: Path, html_blocks: list[str]) -> None:
    for page in html_dir.rglob("*.html"):
        html = page.read_text(encoding="utf-8")
        # In a table GitHub reads \| as | even inside code, and MkDocs does not.
        html = re.sub(r"<t[dh][ >].*", lambda cell: cell[0].replace("\\|", "|"), html)
        html = re.sub(r'<div data-block="(\d+)">[^<]*</div>',
                      lambda placeholder: html_blocks[int(placeholder[1])], html)
        page.write_text(html, encoding="utf-8")


def write_search_scripts(html_dir: Path) -> None:
    """Writes the two scripts that assets/offline_search.js takes its values from."""
    index_file = html_dir / "search/search_index.json"
    index = index_file.read_text(encoding="utf-8")
    index_file.unlink()
    (html_dir / "search/index.js").write_text(f"window.searchIndex = {index};\n", encoding="utf-8")

    (worker,) = html_dir.glob("assets/javascripts/workers/search.*.min.js")
    source = json.dumps(worker.read_text(encoding="utf-8"))
    (html_dir / "search/worker.js").write_text(f"window.searchWorkerSource = {source};\n")


def attributes(html: str, names: str) -> list[str]:
    return [unescape(value) for value in re.findall(rf'<\w[^<>]*? (?:{names})="([^"]*)"', html)]


def broken_links(html_dir: Path) -> list[str]:
    """MkDocs checks neither anchors nor links that are written as HTML."""
    pages = {page.resolve(): page.read_text(encoding="utf-8") for page in html_dir.rglob("*.html")}
    anchors = {page: set(attributes(html, "id")) for page, html in pages.items()}
    broken = []
    for page, html in pages.items():
        article = html[html.index("<article"):html.rindex("</article>")]
        for link in attributes(article, "href|src"):
            url = urlsplit(link)
            if url.scheme:
                continue
            target = (page.parent / unquote(url.path or page.name)).resolve()
            lacks_anchor = url.fragment and unquote(url.fragment) not in anchors.get(target, ())
            if lacks_anchor or not target.is_file():
                broken.append(f"{page.relative_to(html_dir.resolve())}: broken link to {link}")
    return broken
