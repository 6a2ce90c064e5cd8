"""The page in Chromium. SCREENSHOT names a file for a picture of it."""

import os
import shutil
import unittest

from playwright.sync_api import expect, sync_playwright
from serving import KEY, PATIENCE, shared


class Page(unittest.TestCase):
    def setUp(self) -> None:
        playwright = self.enterContext(sync_playwright())
        arguments = ["--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=arguments)
        self.addCleanup(browser.close)
        self.page = browser.new_page(viewport={"width": 1000, "height": 720})
        expect.set_options(timeout=PATIENCE * 1000)
        self.page.goto(shared().url)
        expect(self.page.locator("#to")).to_have_value("de")

    def translate(self, text: str, terms: str) -> None:
        self.page.fill("#text", text)
        self.page.fill("#terms", terms)
        self.page.click("#translate")

    def test_it_asks_for_the_key_marks_the_terms_and_shows_text_as_text(self) -> None:
        page, text = self.page, "“Do not start the pumps if the relief valve is open.”"
        self.translate(text, "relief valve = Überdruckventil\npump = Förderpumpe\ngasket = Dichtung")
        expect(page.locator("#problem")).to_contain_text("key")
        page.fill("#key", KEY)
        page.click("#translate")
        expect(page.locator("#source mark")).to_have_text(["pumps", "relief valve"])
        expect(page.locator("#target mark")).to_have_text(["Förderpumpen", "Überdruckventil"])
        expect(page.locator("#rows tr").last).to_contain_text("not in source")
        if "SCREENSHOT" in os.environ:
            page.screenshot(path=os.environ["SCREENSHOT"])

        tags = "<i>old</i> dog &amp; <script>document.title = 'changed'</script>"
        self.translate(tags, "dog = <u>Hund</u>\n<em>a</em> = <em>b</em>")
        expect(page.locator("#source")).to_have_text(tags)
        expect(page.locator("#target")).to_contain_text("<u>Hund</u>")
        expect(page.locator("#rows")).to_contain_text("<em>a</em>")
        self.translate("dog", "<b>no term</b>")
        expect(page.locator("#problem")).to_contain_text("<b>no term</b>")
        expect(page.locator("main :is(i, u, em, b, script)")).to_have_count(0)
        expect(page).to_have_title("termweave")
