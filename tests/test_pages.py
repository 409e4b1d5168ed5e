"""Pages, figures and LaTeX tables as a browser, a printer and pdflatex set them."""

import base64
import csv
import os
import re
import shutil
import struct
import subprocess

import pytest
from selenium.webdriver.common.by import By
from shipped import run_notebook

PAPERS = {"A4": (8.27, 11.69), "Letter": (8.5, 11)}
TARGETS = [
    "kiii:channels=4",
    "bp:layers=7-12-40,epochs=2",
    "my worm's $1 graph.csv",
    "data/sub-01_task-rest_connectome.csv",
]


def each(browser, selector, expression):
    """Evaluate JavaScript for each element e."""
    return browser.execute_script(f"return [...document.querySelectorAll('{selector}')].map(e => {expression})")


def overlap(a, b):
    return min(min(a[high], b[high]) - max(a[low], b[low]) for low, high in [("left", "right"), ("top", "bottom")])


def tool(*command, **options):
    if not shutil.which(command[0]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{command[0]} is not on PATH")
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def comparison(binary, tmp_path_factory):
    """A folder with the page, terminal view, methods, BibTeX and table of a four-way comparison."""
    folder = tmp_path_factory.mktemp("comparison")
    for name, reach in zip(TARGETS[2:], (2, 3), strict=True):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("from,to\n" + "".join(f"n{i},n{(i + k + 1) % 40}\n" for i in range(40) for k in range(reach)))
    saves = [word for ending in ("txt", "bib", "tex") for word in ("--save", f"saved.{ending}")]
    (folder / "screen").write_text(tool(binary, "compare", *TARGETS, "--quick", "--report", "report.html", *saves, cwd=folder))
    return folder


@pytest.fixture(scope="module")
def paper(data, tmp_path_factory):
    """The folder that the paper's notebook writes, with figures a column wide."""
    folder = tmp_path_factory.mktemp("paper")
    with pytest.MonkeyPatch.context() as patch:
        run_notebook("02-the-paper", data, folder, patch)
    return folder / "out" / "paper"


@pytest.fixture(params=["comparison", "paper"])
def page(request, browser):
    browser.get((request.getfixturevalue(request.param) / "report.html").as_uri())
    return browser


def test_a_page_answers_first_and_fits_a_phone_and_a_sheet(page, tmp_path):
    assert [part.tag_name for part in page.find_elements(By.CSS_SELECTOR, "header > *")] == ["h1", "p", "picture"]
    for link in page.find_elements(By.CSS_SELECTOR, "nav a"):
        page.find_element(By.CSS_SELECTOR, link.get_dom_attribute("href"))

    cells = each(page, "td", "e.checkVisibility() ? e.textContent : ''")
    numbers = {cell for cell in cells if re.fullmatch(r"\d+\.\d+", cell)}
    assert len(numbers) > 10
    for name, (width, height) in PAPERS.items():
        printed = page.execute_cdp_cmd("Page.printToPDF", {"paperWidth": width, "paperHeight": height})
        (tmp_path / "page.pdf").write_bytes(base64.b64decode(printed["data"]))
        assert not numbers - set(tool("pdftotext", tmp_path / "page.pdf", "-").split()), name

    each(page, "details", "e.open = true")
    for media, width in [("screen", 390), ("screen", 800), ("print", 680), ("print", 702)]:  # the sheets less their margins
        page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": media})
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        too_wide = each(page, "html, .table", "e.scrollWidth > e.clientWidth && e.innerText.slice(0, 80)")
        assert not list(filter(None, too_wide)), (media, width)


def test_methods_repeat_nothing_and_bibtex_has_their_sources(comparison):
    methods = (comparison / "saved.txt").read_text()
    sentences = re.split(r"(?<=\.)\s+(?=[A-Z])", methods)
    assert len(sentences) == len(set(sentences)) and methods.count("\n\n") >= 4
    cited = {(name, year) for name, year in re.findall(r"(?:\(|; )([A-Z]\w+)[^();]*? ((?:19|20)\d\d)(?=[;)])", methods)}
    listed = set(re.findall(r"author = \{(\w+).*?year = \{(\d+)", (comparison / "saved.bib").read_text(), re.DOTALL))
    assert len(cited) > 5 and cited <= listed


def test_the_pages_command_can_be_pasted(comparison, browser):
    browser.get((comparison / "report.html").as_uri())
    words = tool("sh", "-c", "bionic() { printf '%s\\n' \"$@\"; }; " + browser.find_element(By.ID, "command").text).splitlines()
    assert words[0] == "compare" and set(TARGETS[2:]) <= set(words)


def test_paper_matches_every_printed_cell_that_can_be_matched(paper):
    wanted = {f"table{n}.{end}" for n in range(1, 6) for end in ("csv", "tex")}
    wanted |= {f"figure{n}.{end}" for n in range(1, 7) for end in ("pdf", "svg", "png")}
    assert wanted | {"audit.csv", "claims.csv", "report.html", "result.json"} <= {path.name for path in paper.iterdir()}

    def table(name):
        return list(csv.DictReader((paper / f"{name}.csv").read_text().splitlines()))

    rows = table("table3")
    differing = {
        (printed["model"], column): round(float(ours[column]), 4)
        for printed, ours in zip(rows[::2], rows[1::2], strict=True)
        for column in ("k", "L", "C", "Lrand", "Crand", "λ", "γ", "S")
        if printed["model"] != "LeNet5" and round(float(ours[column]), 4) != float(printed[column])
    }
    assert differing == {("DBN 944-100-40", "λ"): 1.5456, ("KIII 20", "γ"): 8.4396, ("KIII 50", "Lrand"): 3.1306}
    assert all(abs(float(row["computed"])) < 1 for row in table("table5") if row["computed"] != "undefined")
    assert "weights were chosen" in table("claims")[3]["caveat"]

    # Noise and a lattice pass the paper's tests, and fail ours.
    controls = {(row["claim"], row["tests"]): row["outcome"] for row in table("audit") if row["subject"] != "the models"}
    for claim in "145":
        assert controls[claim, "paper"].startswith("passes too")
        assert controls[claim, "sound"].startswith("fails")


def test_the_papers_page_gives_its_credits(paper):
    text = (paper / "report.html").read_text()
    for words in ("A Novel Evaluation Strategy", "Olivetti Research Laboratory", "was fitted to this table", "@article{tian2021"):
        assert words in text


def test_the_papers_figures_fit_a_column_in_any_font(paper, browser):
    for n in range(1, 7):
        assert struct.unpack(">I", (paper / f"figure{n}.png").read_bytes()[16:20]) == (700,)
        wider = re.sub(r"font-family:[^;]*", "font-family:DejaVu Sans", (paper / f"figure{n}.svg").read_text())
        (paper / "wider.svg").write_text(wider)
        browser.get((paper / "wider.svg").as_uri())
        width = browser.execute_script("return document.documentElement.getBoundingClientRect().width")
        texts = each(browser, "text", "[e.textContent, e.getBoundingClientRect().toJSON()]")
        for i, (text, a) in enumerate(texts):
            assert not re.search("Figure|…", text) and a["left"] >= 0 and a["right"] <= width
            assert not [other for other, b in texts[:i] if overlap(a, b) > 2], (n, text)
    assert re.search(">visible<.*>hidden<", (paper / "figure3.svg").read_text(), re.DOTALL)


def test_every_table_compiles_and_fits_the_line(paper, comparison, tmp_path):
    tables = "".join(f"\\noindent\n{path.read_text()}\\clearpage\n" for path in [*paper.glob("*.tex"), comparison / "saved.tex"])
    preamble = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    (tmp_path / "all.tex").write_text(preamble + tables + r"\end{document}")
    assert "Overfull" not in tool("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex", cwd=tmp_path)


def test_a_sweeps_page_has_its_cases_reasons_and_methods(bionic, tmp_path):
    sweep = ["sweep", "kiii", "--command", "smallworld", "--vary", "channels=4,6", "--quick"]
    bionic(*sweep, "--out", tmp_path / "runs", "--report", tmp_path / "page.html")
    text = (tmp_path / "page.html").read_text()
    assert text.count(">Clustering is") == 2 and "(Maslov and Sneppen 2002)" in text
