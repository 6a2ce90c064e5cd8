"""Glossaries, memories and localization files."""

import pytest
from termweave import Glossary, Memory, Term, check_file, errors


def test_a_glossary_counts_what_it_leaves_out(model):
    table = "en;de\npump;Lenzer\npump;Lenzer\nvalve;\n".encode("utf-16")
    options = {"separator": ";", "encoding": "utf-16", "stemmed": True, "case_sensitive": False, "required": True}
    glossary = Glossary.from_bytes(table, "en", "de", name="plant", forbid_deprecated=True, **options)
    assert (glossary.pairs, glossary.duplicates, glossary.skipped, glossary.deprecated) == (1, 1, 1, 0)
    assert len(glossary.warnings) == 1
    (report,) = model.translate("The pumps stop.", "en", "de", glossaries=[glossary]).terms
    assert (report.status, report.target, report.origin) == ("applied", "Lenzer", "plant")
    with pytest.raises(errors.InvalidArgumentError, match="source span"):
        Glossary.from_terms([Term("pump", "Lenzer", source_span=(0, 4))], "en", "de")
    with pytest.raises(TypeError, match="expected bytes"):
        Glossary.from_bytes("pump\tLenzer", "en", "de")


def test_an_added_pair_is_used_at_once_and_after_saving(model, tmp_path):
    source = "😀 Open 12 valves."
    with Memory.empty("en", "de", name="plant") as memory:
        memory.add("😀 Open 3 valves.", "😀 3 Hähne auf!", id="7")
        assert model.translate(source, "en", "de", memories=[memory]).text == "😀 12 Hähne auf!"
        memory.save(tmp_path / "plant.jsonl")
    saved = Memory.from_file(tmp_path / "plant.jsonl", "en", "de")
    (match,) = model.translate(source, "en", "de", memories=[saved]).matches
    assert (match.source, match.target, match.origin, match.id) == (
        "😀 Open 3 valves.",
        "😀 3 Hähne auf!",
        "plant",
        "7",
    )
    assert (match.score, match.is_reused, match.source_span) == (99, True, (0, len(source)))


def test_a_memory_counts_what_it_leaves_out():
    memory = Memory.from_bytes("door\tTür\nno target\n".encode("cp1252"), "en", "de", encoding="windows-1252")
    assert (memory.units, memory.skipped, memory.unapproved, len(memory.warnings)) == (1, 1, 0, 1)
    with pytest.raises(errors.FileError, match="nowhere"):
        Memory.empty("en", "de", etm="nowhere.etm")


def test_a_file_gets_what_it_lacks(model, tmp_path):
    path = tmp_path / "messages.properties"
    path.write_text("old=Yes\nnew=The pump stops.\n")
    result = model.translate_file(path, "en", "de", translated=b"old=Jawohl\n", terms={"pump": "Lenzer"})
    assert [(unit.id, unit.status) for unit in result.units] == [("old", "kept"), ("new", "translated")]
    assert b"old=Jawohl\n" in result.data and b"Lenzer" in result.data
    assert b"Jawohl" not in model.translate_file(path, "en", "de", translated=result.data, overwrite=True).data
    with pytest.raises(errors.InvalidArgumentError, match="format"):
        model.translate_file(b"Yes", "en", "de")
    with pytest.raises(errors.FileError, match="nowhere"):
        model.translate_file(tmp_path / "nowhere.po", "en", "de")


def test_a_file_over_the_limit_is_refused_by_its_size(tmp_path):
    with (tmp_path / "large.po").open("wb") as sparse:
        sparse.truncate(2**30 + 1)
    with pytest.raises(errors.LimitExceededError, match="large.po is larger"):
        check_file(tmp_path / "large.po", "en", "de")


def test_the_record_shows_a_changed_source_and_what_a_person_wrote(model):
    first = model.translate_file(b'{"a": "Yes"}', "en", "de", format="json", translated=b'{"a": "Jawohl"}')
    earlier = {"format": "json", "translated": first.data, "record": first.record}
    second = model.translate_file(b'{"a": "The pump stops."}', "en", "de", **earlier)
    assert [(unit.previous_source, unit.previous_text) for unit in second.units] == [("Yes", "Jawohl")]
    assert b"Jawohl" in second.record and b"Pumpe" in second.data
    memory = Memory.empty("en", "de")
    assert [memory.add_file(source, **earlier) for source in (b'{"a": "Yes"}', b'{"a": "No"}')] == [1, 0]


def test_a_check_needs_no_model_but_a_fix_does(model):
    source, target = '{"a": "😀 Open the valve."}'.encode(), '{\n"a": "😀 Öffne den Hahn."}'.encode("utf-16")
    options = {"format": "json", "translated": target, "terms": {"valve": "Ventil"}}
    (unit,) = check_file(source, "en", "de", **options).units
    (finding,) = unit.translation.findings
    assert (unit.line, finding.code, finding.source_span.of(unit.source)) == (2, "term_missing", "valve")
    assert "Ventil" in check_file(source, "en", "de", model=model, fix=True, **options).data.decode("utf-16")


def test_a_guessed_encoding_is_warned_of():
    bundle = 'msgid "Close the door."\nmsgstr "Schließen Sie die Tür."\n'.encode("cp1252")
    assert len(check_file(bundle, "en", "de", format="po").warnings) == 1
