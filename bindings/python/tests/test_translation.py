import pickle
import re
from typing import get_args

import pytest
from termweave import Error, Glossary, Memory, Model, Target, Term, choices, errors


def test_spans_count_characters(model):
    source = "😀 Größe: the pump stops when the relief valve opens."
    terms = {"relief valve": "Überdruckventil", "gasket": "Dichtung"}
    translation = model.translate(source, "en", "de", terms=terms, alignment=True, n_best=2)
    assert len({hypothesis.text for hypothesis in translation.n_best}) == 2
    for hypothesis in translation.n_best:
        applied, absent = hypothesis.terms
        assert applied.source_span.of(source) == "relief valve"
        assert applied.target_span.of(hypothesis.text) == applied.written == "Überdruckventil"
        assert (absent.status, absent.source_span, absent.target_span) == ("not_in_source", None, None)
    assert ("pump", "Pumpe") in [
        (link.source.of(source), link.target.of(translation.text)) for link in translation.links
    ]
    assert translation.score < 0 < translation.confidence <= 1
    assert pickle.loads(pickle.dumps(translation)) == translation


def test_a_term_is_pinned_by_characters(model):
    source = "😀 Open the valve and close the valve."
    start = source.rindex("valve")
    term = Term("valve", "Schieber", source_span=(start, start + 5), id="7", required=True, case_sensitive=True)
    (report,) = model.translate(source, "en", "de", terms=[term]).terms
    assert (report.source_span, report.id, report.origin) == ((start, start + 5), "7", "request")


def test_a_term_has_grammar_or_several_targets_or_none(model):
    noun = Target("Blorp", gender="neuter", forms={"plural": "Blörper"}, plural_only=False, invariable=False)
    terms = [Term("valve", noun, part_of_speech="noun", stemmed=True), Term("Rain Bird"), Term("house", "Bau", "Heim")]
    translation = model.translate("Check the valves of Rain Bird in the house.", "en", "de", terms=terms)
    valves, name, house = (term.written for term in translation.terms)
    assert (valves, name) == ("Blörper", "Rain Bird") and house in ("Bau", "Heim")


def test_options_reach_the_library(model):
    def translate(text="The pump stops.", **options):
        return model.translate(text, "en", "de", **options).text

    assert "Pumpe" in translate(beam=None, split="none", inflect="never", message_format="printf")
    assert "Pumpe" not in translate(forbid=["Pumpe"]).split()
    assert "pump" in translate(keep=["pu.p"])
    assert translate(prefix="Diese").startswith("Diese")
    assert "<b>Pumpe</b>" in translate("The <b>pump</b> stops.", markup="html")
    assert "Blorp" not in translate(terms={"pump": "Blorp"}, method="none", beam=1)
    assert "\0" in translate("The pump\0 stops.", keep=["\0"])


def test_each_text_of_a_batch_fails_alone(model):
    texts = ["The pump stops.", "\ud800", ("The pump stops.", {"terms": {"pump": "Lenzer"}}), ("Hi.", {"timeout": 0})]
    plain, broken, own, late = model.translate_batch(iter(texts), "en", "de", beam=2)
    assert plain == model.translate("The pump stops.", "en", "de", beam=2) and "Lenzer" in own.text
    assert isinstance(broken, errors.InvalidArgumentError) and isinstance(late, errors.TimedOutError)
    assert model.translate_batch([], "en", "de") == []
    with pytest.raises(errors.InvalidArgumentError):
        model.translate_batch(texts, "en", "de", markup="pdf")


def test_given_translations_are_scored_and_aligned(model):
    source, target = "😀 The door opens.", "😀 Die Tür öffnet sich."
    good, bad = (model.score(source, text, "en", "de") for text in (target, "😀 Der Hund isst sich."))
    assert bad.log_probability < good.log_probability < 0 < good.tokens
    assert ("door", "Tür") in [(a.of(source), b.of(target)) for a, b in model.align(source, target, "en", "de")]
    spaced = model.align(source, target, "en", "de", method="att_input", spaced_words=True)
    assert "sich." in [link.target.of(target) for link in spaced]


@pytest.mark.parametrize(
    "options, kind, message",
    [
        ({"beam": -1}, errors.InvalidArgumentError, "`beam` is -1"),
        ({"beam": 2**64 + 1}, errors.InvalidArgumentError, "too large"),
        ({"beam": 1.5}, TypeError, "`beam` must be an int"),
        ({"alignment": "false"}, TypeError, "must be a bool"),
        ({"baem": 1}, TypeError, "`baem` is no option"),
        ({"markup": "pdf"}, errors.InvalidArgumentError, "none, xml, html"),
        ({"forbid": "Pumpe"}, TypeError, "expected a list"),
        ({"prefix": b"Die"}, TypeError, "`prefix` must be a str"),
        ({"timeout": float("nan")}, errors.InvalidArgumentError, "timeout"),
        ({"timeout": 0}, TimeoutError, ""),
        ({"terms": [("a", "b")]}, TypeError, "expected Term"),
        ({"terms": [Term("pump", "x", source_span=(4, 99))]}, errors.InvalidArgumentError, "15 characters"),
        ({"glossaries": [Memory.empty("en", "de")]}, TypeError, "expected Glossary"),
    ],
)
def test_a_bad_option_is_named(model, options, kind, message):
    with pytest.raises(kind, match=re.escape(message) or None):
        model.translate("The pump stops.", "en", "de", **options)


def test_failures_have_their_types(model, tmp_path):
    assert set(errors._OF_STATUS) == set(get_args(choices.Status)) - {"ok"}
    model.check_languages("en", "de")
    with pytest.raises(errors.UnsupportedError, match="de"):
        model.check_languages("en", "fi")
    with pytest.raises(errors.FileError, match="nowhere"):
        Model(tmp_path / "nowhere")
    with pytest.raises(errors.InvalidDataError):
        Glossary.from_bytes(b"<martif><text>", "en", "de")
    with pytest.raises(Error, match="surrogate at character 1"):
        model.translate("a\ud800", "en", "de")
    with pytest.raises(TypeError, match="pickled"):
        pickle.dumps(model)
