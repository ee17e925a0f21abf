"""Two people fight a whole bout on a forum, each at their own page, by taps and pastes alone."""

from playwright.sync_api import expect

from dantian.posts.audit import audit


def post(person, name, thread):
    person.press("Thread")
    person.press("Plain text", "#sheet")
    area = person.sheet.locator("#post-text")
    expect(area).to_be_visible()
    expect(person.sheet.locator(".unsent")).to_be_hidden()
    thread.append(f"Post by {name} on Dec 29, 2026\n{area.input_value()}\nLike Reply\n")
    person.press("Close")


def paste(person, posts):
    version = person.page.get_attribute("body", "data-version")
    person.press("Thread")
    person.sheet.get_by_label("The new posts").fill("".join(posts))
    person.press("Check and add them")
    person.sees("Passed", "#toast")
    expect(person.page.locator("body")).not_to_have_attribute("data-version", version)
    person.settle()


def join_as(person, name, level):
    person.press("A new character", "#sheet")
    person.sheet.get_by_label("Name", exact=True).fill(name)
    person.fill(pl=level)
    person.previewed()
    person.sheet.locator(".commit .primary").click()
    expect(person.page.locator("body")).to_have_attribute("data-plays", name)
    person.settle()


def fight(otter, heron):
    """Both begin at the home page."""
    thread = []
    otter.press("New campaign", '[data-game="ki"]')
    otter.press("Open the table")
    otter.settle()
    otter.press("Menu")
    otter.press("Play on a forum")
    join_as(otter, "Ren", "3000")
    post(otter, "otter", thread)

    heron.page.get_by_role("link", name="Check or play a forum thread").click()
    heron.page.locator("#thread").fill(thread[0])
    heron.press("Check it")
    heron.sees("Passed", "#report")
    heron.press("Play on from here")
    join_as(heron, "Mara", "1200")
    expect(heron.page.locator(".speakers button:visible")).to_have_count(1)
    heron.move("challenge", "Ren")
    post(heron, "heron", thread)

    paste(otter, thread)  # the whole thread
    otter.move("accept Mara's challenge")
    for number in range(3):  # 900 a post, against a durability of 2,400
        if number:
            paste(otter, thread[-number:])  # the new post alone, then with his own before it
            otter.move("take")
        otter.page.get_by_label("Your post").fill(f"Ren lets fly.\n\nThat makes {number + 1}.")
        otter.move("blast")
        post(otter, "otter", thread)
        paste(heron, thread[-1:])
        heron.sees(f"That makes {number + 1}.")
        if not number:  # the rival's line is not hers to undo, and words in hand are not forgotten
            heron.press("Undo")
            heron.sees("came from the thread", "#sheet")
            heron.press("Close")
            heron.page.get_by_label("Your post").fill("She reels.")
            expect(heron.page.locator("#composer option")).to_have_text(
                ["In character", "Table talk"]
            )
            heron.press("Thread")
            expect(heron.sheet.locator(".unsent")).to_be_visible()
            heron.press("Close")
        heron.move("take")
        if not number:  # a copy that is never posted
            post(heron, "heron", [])
            heron.press("Thread")
            heron.press("I did not post", "#sheet")
            heron.sees("Copy your post", "#sheet")
            heron.press("Close")
        if number < 2:
            heron.move("kick")
        post(heron, "heron", thread)
    paste(otter, thread[-1:])
    for person in otter, heron:
        person.sees("Ren wins")
    report = audit("".join(thread))
    assert (report.passed, report.unvouched, report.posts) == (True, (), 8), str(report)
    assert "2,400" in str(report.standing[-1])
