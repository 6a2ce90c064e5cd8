"""What a host with its own decoder uses."""

import math
import os
from array import array

import pytest
from termweave import Editor, Etm, EtmPhrase, EtmSentence, EtmState, Vocabulary, errors


@pytest.fixture
def editor():
    return Editor(Vocabulary([(b"", False), (b"Ven", True), (b"til", False), (b"Hahn", True)], end=0), 2, (0, 1))


def test_the_editor_refuses_eos_until_the_term_is_written(editor):
    editor.add_constraint((0, 1), [1, 2])
    editor.forbid("Hahn")
    editor.set_length_limit(10)
    for token in (1, 2):
        scores = array("f", [-1] * 4)
        editor.revise(0, scores, [1, 0])
        assert scores[0] == -math.inf < scores[token] and not editor.may_end(0)
        editor.advance([(0, token)])
    editor.revise(0, array("f", [-1] * 4), [0, 1], behind=[1, 0])
    assert editor.may_end(0) and editor.placements(0) == ((0, 0, (0, 2)),)


def test_the_editor_refuses_rows_that_it_would_misread(editor):
    with pytest.raises(TypeError, match="float32"):
        editor.revise(0, array("d", [-1] * 4), [1, 0])
    with pytest.raises(errors.InvalidArgumentError, match="behind"):
        editor.revise(0, array("f", [-1] * 4), [1, 0], behind=[1])
    with pytest.raises(errors.InvalidArgumentError, match="too large"):
        editor.add_constraint((0, 1), [2**32 + 1])


def test_etm_phrases_add_up_to_the_sentence():
    etm = Etm(os.environ["TEST_ETM"])
    sentence = EtmSentence(etm, "the valve")
    article, noun = EtmPhrase(etm, "the", "das", [(0, 0)]), EtmPhrase(etm, "valve", "Ventil", [(0, 0)])
    first, state = sentence.extend(EtmState(), article, 0)
    second, last = sentence.extend(state, noun, 1)
    whole = etm.score("the valve", "das Ventil", [(0, 0), (1, 1)])
    parts = [first, second, sentence.finish(last)]
    assert sum(part.eitm for part in parts) == pytest.approx(whole.eitm)
    assert sum(part.edtm for part in parts) == pytest.approx(whole.edtm)
    assert max(whole) < 0 and noun.estimate().eitm_reverse < 0
    assert len({state, last, sentence.extend(EtmState(), article, 0)[1]}) == 2
