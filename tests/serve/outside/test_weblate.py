"""Weblate's own machinery classes. Its database is left out: a unit is made in memory, and its glossary is cached."""

import sys
import unittest
from typing import Any
from unittest.mock import MagicMock

import django
from django import conf
from django.core import cache
from django.core.exceptions import ValidationError
from serving import KEY, scratch, shared


def setUpModule() -> None:
    sys.modules.update({name: MagicMock() for name in ["cairo", "gi", "gi.repository", "tesserocr"]})
    from weblate import settings_example

    usual = {name: value for name, value in vars(settings_example).items() if name.isupper()}
    own = {
        "DATABASES": {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
        "CACHES": {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}},
        "DATA_DIR": str(scratch()),
        "SITE_DOMAIN": "localhost",
        "SECRET_KEY": "tests",
        "LOGGING": {},
    }
    conf.settings.configure(**usual | own)
    django.setup()


def unit_of(source: str, terms: dict[str, str]) -> Any:
    from weblate.checks.tests.test_checks import MockUnit
    from weblate.glossary.models import render_glossary_units_tsv

    unit = MockUnit(code="de", source=source, flags="python-format")
    component, language = unit.translation.component, unit.translation.language
    entries = render_glossary_units_tsv([MockUnit(source=own, target=target) for own, target in terms.items()])
    cache.cache.set(component.project.get_glossary_tsv_cache_key(component.source_language, language), entries)
    return unit


class Weblate(unittest.TestCase):
    def test_both_engines_validate_their_settings(self) -> None:
        from weblate.machinery.deepl import DeepLTranslation
        from weblate.machinery.libretranslate import LibreTranslateTranslation

        for engine, url in [(DeepLTranslation, f"{shared().url}/v2/"), (LibreTranslateTranslation, shared().url)]:
            engine({"url": url, "key": KEY}).validate_settings()
            with self.assertRaisesRegex(ValidationError, "403"):
                engine({"url": url, "key": "wrong"}).validate_settings()

    def test_deepls_engine_gets_its_glossary_applied_and_renews_it(self) -> None:
        from weblate.machinery.deepl import DeepLTranslation

        engine = DeepLTranslation({"url": f"{shared().url}/v2/", "key": KEY, "formality": "default "})
        for target in ["Überdruckventil", "Notventil"]:
            unit = unit_of("Open the relief valve of %(name)s & wait for %(count)d seconds.", {"relief valve": target})
            [[suggestion]] = engine.translate(unit)
            self.assertRegex(suggestion["text"], rf"{target}.* %\(name\)s .* %\(count\)d[ -]Sekunden")
        self.assertEqual(len([name for name in engine.list_glossaries() if name.startswith("weblate:")]), 1)

    def test_both_engines_translate_a_batch_with_its_placeholders(self) -> None:
        from weblate.machinery.deepl import DeepLTranslation
        from weblate.machinery.libretranslate import LibreTranslateTranslation

        for engine, url in [(DeepLTranslation, f"{shared().url}/v2/"), (LibreTranslateTranslation, shared().url)]:
            units = [unit_of(f"Copy %(count)d files to the folder %(name{nth})s.", {}) for nth in range(20)]
            engine({"url": url, "key": KEY}).batch_translate(units)
            for nth, unit in enumerate(units):
                self.assertRegex(unit.machinery["translation"][0], rf"%\(count\)d[ -]Dateien.*%\(name{nth}\)s")
