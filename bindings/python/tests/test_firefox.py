import os
from pathlib import Path

from termweave import Model


def test_it_translates_there_and_back_with_a_term():
    folder = Path(os.environ["TEST_FIREFOX"])
    with Model(folder / "enpt") as there, Model(folder / "pten") as back:
        portuguese = there.translate("Clean the window now.", "en", "pt", terms={"window": "escotilha"}).text
        assert "escotilha agora" in portuguese
        assert "the porthole " in back.translate(portuguese, "pt", "en", terms={"escotilha": "porthole"}).text


def test_two_models_go_through_english_with_an_address_and_a_limit():
    first, second = Path(os.environ["TEST_FIREFOX"]) / "pten", os.environ["TEST_MODEL"]
    with Model.through_english(first, second) as both:
        found = both.translate("Você pode abrir a janela.", "pt", "de", formality="informal", max_length=5)
    assert "kannst" in found.text
    assert [finding.code for finding in found.findings] == ["too_long"]
