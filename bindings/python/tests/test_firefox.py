import os
from pathlib import Path

from termweave import Model


def test_it_translates_there_and_back_with_a_term():
    folder = Path(os.environ["TEST_FIREFOX"])
    with Model(folder / "enpt") as there, Model(folder / "pten") as back:
        portuguese = there.translate("Clean the window now.", "en", "pt", terms={"window": "escotilha"}).text
        assert "escotilha agora" in portuguese
        assert "the porthole " in back.translate(portuguese, "pt", "en", terms={"escotilha": "porthole"}).text
