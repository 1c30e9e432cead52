"""Both journeys in Chromium."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from site_support import EXERCISE, RIGHT, Site, notebook, small_course

SCRIPT = "<script>window.hacked=1</script><img src=x onerror=window.hacked=1>"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Its own, since these tests set the class's deadline."""
    folder = tmp_path_factory.mktemp("browser")
    with Site(folder, small_course(folder)) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, site):
    """Opens a link in a new browser. No page may break its policy or call on another host."""
    contexts, problems = [], []

    def open_link(link, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda line: "Policy" in line.text and problems.append(line.text))
        page.on("request", lambda r: r.url.startswith(site.url) or problems.append(r.url))
        page.goto(link)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert not problems


def assert_harmless_and_fitting(page):
    assert page.evaluate("window.hacked") is None
    assert page.locator("main script, main img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_learners_journey_on_a_phone(site, visit):
    person = site.learner("Ada Example")
    page = visit(person.link, viewport={"width": 360, "height": 740})
    expect(page.get_by_role("heading", name="Your exercises")).to_be_visible()
    assert person.token not in page.url and page.evaluate("document.cookie") == ""
    assert_harmless_and_fitting(page)

    hostile = f"def assign_clusters(points, centroids):\n    raise ValueError({SCRIPT!r})"
    page.evaluate(DROP, ["<img src=x>.ipynb", notebook(hostile).decode()])
    expect(page.get_by_text("window.hacked").first).to_be_visible()
    assert_harmless_and_fitting(page)

    page.get_by_role("link", name="Submit again").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").click()
    assert download.value.suggested_filename == f"{EXERCISE}.ipynb"
    file = {"name": "hw.ipynb", "mimeType": "application/json", "buffer": notebook(RIGHT)}
    page.get_by_label("Notebook").set_input_files(file)
    page.get_by_label("Notebook").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".score")).to_have_text("10 / 10")
    assert_harmless_and_fitting(page)

    page.get_by_role("link", name="Submit again").click()
    assert_harmless_and_fitting(page)
    page.get_by_role("link", name=re.compile(r"Attempt\s1")).click()
    expect(page.locator(".score")).to_have_text("0 / 10")

    page.goto(site.learner().link)
    expect(page.get_by_text("already signed in as Ada Example")).to_be_visible()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_text("Open the personal link")).to_be_visible()


def test_the_pages_work_without_scripts(site, visit):
    person = site.learner()
    page = visit(person.link, java_script_enabled=False)
    page.get_by_label("Personal link or token").fill(person.link)
    page.keyboard.press("Enter")
    file = {"name": "hw.py", "mimeType": "text/plain", "buffer": RIGHT.encode()}
    page.get_by_label("Notebook").set_input_files(file)
    page.get_by_role("button", name="Submit").click()
    expect(page.locator(".score")).to_have_text("10 / 10")


def test_an_instructors_journey(site, visit):
    person = site.learner(SCRIPT)
    page = visit(site.instructor().link)
    page.get_by_role("link", name="Exercises").click()
    page.get_by_role("link", name="Assign points").click()
    page.get_by_label("Deadline").fill("2020-01-31T17:00")
    page.get_by_label("Time zone").select_option("Europe/Paris")
    page.get_by_label("Penalty for each day").fill("10")
    page.get_by_label("Largest penalty").fill("50")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("cell", name="2020-01-31 17:00 CET")).to_be_visible()

    page.get_by_role("link", name="Learners").click()
    row = page.get_by_role("row").filter(has_text=person.student.key)
    expect(row).to_be_visible()
    person.submit(f"{RIGHT}\n# {SCRIPT}")
    row.get_by_role("link", name="5 L", exact=True).click()
    expect(page.locator(".source").filter(has_text=SCRIPT)).to_be_visible()
    expect(page.locator(".score")).to_have_text("10 / 10")
    assert_harmless_and_fitting(page)

    page.get_by_label("Personal deadline").fill("2099-01-31T17:00")
    page.get_by_role("button", name="Save extension").click()
    expect(page.get_by_text("(extended)")).to_be_visible()
    assert person.progress()["score"] == 10
    page.get_by_label("Score, of 10").fill("9")
    page.get_by_label("Comment").fill(SCRIPT)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Set by an instructor")).to_be_visible()
    assert_harmless_and_fitting(page)

    page.get_by_role("link", name=person.student.key).click()
    page.get_by_role("button", name="Issue a new link").click()
    theirs = visit(page.get_by_label("New link").input_value())
    theirs.get_by_role("link", name="Assign points").click()
    expect(theirs.get_by_text(f"Instructor's comment: {SCRIPT}")).to_be_visible()
    assert_harmless_and_fitting(theirs)

    page.get_by_role("link", name="Report").click()
    expect(page.get_by_role("heading", name="Score distribution")).to_be_visible()
    assert_harmless_and_fitting(page)
    page.get_by_role("link", name="Exports").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert f"{person.student.key},{EXERCISE},9," in download.value.path().read_text()
