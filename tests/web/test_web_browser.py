import threading

import pytest
from playwright.sync_api import expect

import auctor
from auctor.web import uploads

MARKUP = '<img src=x onerror="document.title=1"> "&amp;'
UNLABELLED = """() => [...document.querySelectorAll("input, select, textarea, button, iframe, progress")]
    .filter((one) => one.checkVisibility())
    .filter((one) => !(one.labels?.length || one.ariaLabel || one.title || (one.matches("button") && one.innerText)))
    .map((one) => one.outerHTML)"""


def region(page, name):
    return page.get_by_role("region", name=name)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def report(page):
    return page.frame_locator("iframe").locator("body")


def choose(page, within, name, files):
    with page.expect_file_chooser() as chooser:
        button(within, name).click()
    chooser.value.set_files(files)


def drop(page, target, paths):
    """As the operating system would, so that folders arrive as folders."""
    target.scroll_into_view_if_needed()
    box, session = target.bounding_box(), page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": box["x"] + 9, "y": box["y"] + 9, "data": data})


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate(UNLABELLED) == []


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(40):
        if target.evaluate("one => one === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the keyboard does not reach {target}")


def test_one_click_answers_each_question_on_the_sample(open_page):
    page = open_page()
    expect(button(page, "Who wrote it?")).to_be_visible()
    for verb, question in zip(
        ("attribute", "verify", "link", "explore", "evaluate"),
        page.locator("#sample-questions button").all(),
        strict=True,
    ):
        question.click()
        expect(report(page)).to_contain_text(f"auctor {verb} ")
        page.go_back()
    expect(page.locator(".uploads li")).to_have_count(0)


def test_a_newcomer_drops_corrects_asks_reloads_and_downloads(open_page, sample, tmp_path):
    page = open_page()
    known, questioned = region(page, "Known texts"), region(page, "Questioned texts")
    drop(page, known.locator(".drop"), [sample / "known" / name for name in ("archivist", "columnist")])
    expect(known).to_contain_text("10 texts by archivist; columnist")
    choose(page, known, "Choose a folder", sample / "known" / "engineer")
    expect(known.get_by_label("All by one author").last).to_have_value("engineer")
    button(known, "Read it this way").click()
    expect(known).to_contain_text("5 texts by engineer")
    choose(page, known, "Choose files", sorted((sample / "known" / "gardener").iterdir()))
    expect(page.get_by_role("status")).to_contain_text("5 texts, but no author")

    button(questioned, "Paste a text").click()
    questioned.get_by_label("Text", exact=True).fill((sample / "questioned" / "a-lost-dog.txt").read_text("utf-8"))
    questioned.get_by_label("Title").fill(MARKUP)
    page.reload()
    button(questioned, "Add this text").click()
    expect(questioned.get_by_role("heading", level=3)).to_have_text(f"{MARKUP}.txt")

    page.get_by_role("link", name="Next: check").click()
    button(page, "Give authors").click()
    expect(page.locator("#pager")).to_have_text("1 to 5 of 5")
    page.get_by_label("Tick all").check()
    page.get_by_label("Author of the ticked texts").fill(MARKUP)
    button(page, "Set").click()
    expect(button(region(page, "Known authors"), MARKUP)).to_be_visible()
    page.get_by_label("Show").select_option(label="All texts")
    page.get_by_label("Author of archivist/bread.txt").fill("Archivist")
    page.keyboard.press("Tab")
    expect(region(page, "What the check found")).to_contain_text("One name spelt two ways")
    expect(page.get_by_label("Use of archivist/bread.txt")).to_be_focused()
    button(region(page, "Known authors"), "Archivist").click()
    expect(page.locator("#ticked")).to_have_text("1 text ticked")
    page.get_by_label("Author of the ticked texts").fill("archivist")
    page.keyboard.press("Enter")
    expect(region(page, "What the check found")).to_contain_text("No problems found")

    page.get_by_role("link", name="Next: choose").click()
    page.get_by_label("The writer is surely").check()
    page.reload()
    button(page, "Get the answer").click()
    page.wait_for_url("**/#answer/*")
    page.reload()
    expect(report(page).locator("h1")).to_contain_text(f"is {MARKUP}")
    expect(report(page)).to_contain_text("auctor attribute known.jsonl questioned.jsonl --closed")
    assert page.locator("img").count() == report(page).locator("img[src=x]").count() == 0
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the report").click()
    assert download.value.suggested_filename == "auctor-attribute.html"
    assert "questioned.jsonl --closed" in download.value.path().read_text("utf-8")


def test_a_table_on_a_narrow_screen_by_keyboard_alone(open_page, sample, tmp_path):
    frame = auctor.read_corpus(sample / "known").to_frame().rename(columns={"text": "body", "author": "user"})
    frame.to_csv(table := tmp_path / f"{'a-long-name' * 8}.csv", sep=";", index=False)
    page = open_page(width=360)
    known = region(page, "Known texts")

    def press(target, key="Enter"):
        tab_to(page, target)
        assert_usable(page)
        page.keyboard.press(key)

    with page.expect_file_chooser() as chooser:
        press(button(known, "Choose files"))
    chooser.value.set_files(table)
    expect(known.get_by_label("Column of texts")).to_have_value("body")
    expect(known.get_by_label("Column of authors")).to_have_value("user")
    press(button(known, "Read it this way"))
    expect(page.get_by_role("status")).to_contain_text("20 texts by archivist")
    press(page.get_by_role("link", name="Next: check"))
    expect(page.get_by_role("heading", name="Check the texts")).to_be_focused()
    expect(page.get_by_role("status")).to_contain_text("The check is done")
    press(page.get_by_role("link", name="Next: choose"))
    expect(page.get_by_text("This question needs a questioned text")).to_be_visible()
    press(page.get_by_label("Which of these wrote it"), "ArrowUp")
    press(page.get_by_text("More options"))
    press(button(page, "Get the answer"))
    expect(page.get_by_role("status")).to_have_text("The answer is ready.")
    with page.expect_download() as download:
        press(page.get_by_role("link", name="Download the model"))
    assert auctor.load_model(download.value.path()).authors == ["archivist", "columnist", "engineer", "gardener"]
    page.get_by_role("link", name="JSON API").click()
    expect(page.get_by_text("POST /api/attribute")).to_be_visible()
    assert_usable(page)


def test_progress_cancelling_and_failure_leave_the_texts_in_place(open_page, held_verb):
    page = open_page()
    button(page, "Add the sample texts instead").click()
    page.get_by_role("link", name="Next: choose").click()
    page.get_by_label("How far can I trust").check()
    button(page, "Get the answer").click()
    expect(page.get_by_role("status")).to_have_text("Testing folds…")
    page.reload()
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.4")
    button(page, "Cancel").click()
    expect(page.get_by_role("status")).to_have_text("Cancelled.")
    held_verb.put(auctor.AuctorError(f"too few works by {MARKUP}"))
    button(page, "Try again").click()
    expect(page.locator("#answer")).to_contain_text(f"Too few works by {MARKUP}.")
    page.get_by_role("link", name="Check the texts").click()
    expect(page.locator("#check-summary")).to_have_text("20 known texts by 4 authors; 4 questioned texts.")


def test_an_upload_that_is_being_read_outlasts_a_reload(open_page, sample, monkeypatch):
    has_begun, may_end, read = threading.Event(), threading.Event(), uploads.read
    monkeypatch.setattr(uploads, "read", lambda *given: has_begun.set() or (may_end.wait(60) and read(*given)))
    page = open_page()
    choose(page, region(page, "Known texts"), "Choose a folder", sample / "known")
    expect(page.get_by_text("Reading 20 files")).to_be_visible()
    assert has_begun.wait(60)
    page.reload()
    expect(page.get_by_text("An upload is still being read")).to_be_visible()
    may_end.set()
    expect(region(page, "Known texts")).to_contain_text("20 texts by archivist")


def test_the_token_is_asked_for_once_and_a_large_file_is_refused(open_page):
    page = open_page(token="correct-horse-battery-staple", max_upload=1)
    page.get_by_label("Token").fill("wrong ☃")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not the token")
    page.get_by_label("Token").fill("correct-horse-battery-staple")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Add your texts")).to_be_focused()
    page.reload()
    large = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"a " * 600_000}
    choose(page, region(page, "Known texts"), "Choose files", large)
    expect(page.get_by_role("alert")).to_contain_text("the limit is 1 MB")


def test_attribute_form_rate_reaches_inconclusive_report(open_page):
    page = open_page()
    button(page, "Add the sample texts instead").click()
    expect(page.get_by_role("link", name="Next: choose")).to_be_visible()
    page.evaluate("location.hash = 'texts'")
    questioned = region(page, "Questioned texts")
    button(questioned, "Paste a text").click()
    questioned.get_by_label("Text", exact=True).fill("Well, I told you so.")
    questioned.get_by_label("Title").fill("short")
    button(questioned, "Add this text").click()
    expect(questioned.get_by_role("heading", name="short.txt")).to_be_visible()
    page.get_by_role("link", name="Next: check").click()
    page.get_by_role("link", name="Next: choose").click()

    rate_input = page.get_by_label("False-attribution rate")
    expect(rate_input).to_have_value("0.05")
    rate_input.fill("5")
    assert rate_input.evaluate("input => input.validity.rangeOverflow")
    rate_input.fill("0.02")
    button(page, "Get the answer").click()
    expect(report(page)).to_contain_text("The false-attribution rate is set to 2%")
    expect(report(page)).to_contain_text("questioned.jsonl --false-attribution-rate 0.02")
    expect(report(page).get_by_role("row").filter(has_text="short.txt").first).to_contain_text("inconclusive")
    expect(report(page)).to_contain_text("What would settle it")


def test_evaluate_form_rate_requires_open_set(open_page):
    page = open_page()
    button(page, "Add the sample texts instead").click()
    page.get_by_role("link", name="Next: choose").click()
    page.get_by_label("How far can I trust").check()
    page.get_by_text("More options").click()
    page.get_by_label("False-attribution rate").fill("0.1")
    button(page, "Get the answer").click()
    expect(page.locator("#answer")).to_contain_text("choose “Open set")
    page.go_back()
    page.get_by_label("Open set").check()
    button(page, "Get the answer").click()
    expect(report(page)).to_contain_text("Decisions with the false-attribution rate set to 10%")
