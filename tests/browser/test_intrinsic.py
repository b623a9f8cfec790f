from playwright.sync_api import expect

from tests.analysis.intrinsic.texts import joined, self_spliced, spliced
from tests.browser.checks import assert_accessible


def test_from_a_flagged_passage_on_to_attribution(site, page):
    project, (text, (start, end)) = site.project(), spliced()
    ids = site.upload(project, {"Пасека.txt": text, "Заметка.txt": "Слишком короткая заметка."})
    experiment = site.experiment(project, "style-shift", texts=[ids["Пасека.txt"]])
    (segment,) = site.call("GET", f"experiments/{experiment}/result/")["summary"]["segments"]
    assert abs(segment["start"] - start) + abs(segment["end"] - end) < 300

    page.goto(f"/experiments/{experiment}/")
    expect(page.locator(".answer")).to_contain_text("1 passage stands out")
    expect(page.locator(".notes")).to_contain_text("of the texts by one hand")
    expect(page.locator(".notes")).to_contain_text("Texts behind these rates: 240 by one hand")
    page.wait_for_function("() => document.querySelector('.figure img')?.naturalWidth > 0")
    assert_accessible(page)

    page.locator(".flagged h2 a").click()
    expect(page.locator("#passage-0")).to_be_focused()
    page.keyboard.press("Enter")
    margin = page.locator("#passage-detail")
    expect(margin).to_contain_text("found nowhere else")
    margin.get_by_role("link", name="Who wrote this passage?").click()
    expect(page.locator("[name=passage]")).to_have_value(f"{segment['first_word']}-{segment['stop_word']}")

    page.goto(f"/experiments/{site.experiment(project, 'chi-square', texts=[ids['Заметка.txt']])}/")
    expect(page.locator(".answer")).to_contain_text("too short")


def test_a_seam_and_a_change_of_subject(site, page):
    project = site.project()
    ids = site.upload(project, {"Две руки.txt": joined()[0], "Рудин.txt": self_spliced()[0]})
    page.goto(f"/experiments/{site.experiment(project, 'style-shift', texts=[ids['Две руки.txt']])}/")
    expect(page.locator(".answer")).to_contain_text("divides at a seam")
    expect(page.locator(".flagged")).to_have_count(1)

    page.goto(f"/experiments/{site.experiment(project, 'style-shift', texts=[ids['Рудин.txt']])}/")
    expect(page.locator(".answer")).to_contain_text("No other hand stands out")
    assert_accessible(page)
    page.locator(".flagged.change h2 a").click()
    expect(page.locator("#passage-0")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#passage-detail")).to_contain_text("in the same manner")
