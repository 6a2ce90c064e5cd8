import os
import re
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from termweave import Cancellation, Glossary, Memory, Model, errors

SENTENCES = 400
LONG = " ".join(f"The pump number {number} stops when the valve opens." for number in range(SENTENCES))


def test_another_thread_runs_during_a_call_and_cancels_it(model):
    """Without a callback, this thread could not get the GIL back from a call that held it."""
    cancellation = Cancellation()
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(model.translate, LONG, "en", "de", cancellation=cancellation)
        time.sleep(0.2)
        assert call.running()
        cancellation.cancel()
        assert isinstance(call.exception(), errors.CancelledError)
    with pytest.raises(errors.CancelledError):
        model.translate_batch(["The pump stops."], "en", "de", cancellation=cancellation)
    with pytest.raises(errors.CancelledError):
        model.translate_file(b"The pump stops.", "en", "de", format="text", cancellation=cancellation)


def test_ctrl_c_stops_the_work_and_spends_nothing(model):
    cancellation, reported = Cancellation(), []

    def progress(done, total):
        reported.append((done, total))
        if len(reported) == 1:
            os.kill(os.getpid(), signal.SIGINT)

    # A shell makes its background jobs ignore the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        model.translate(LONG, "en", "de", progress=progress, cancellation=cancellation)
    assert reported[-1][0] < SENTENCES / 4 and reported[-1][1] == SENTENCES
    assert "Pumpe" in model.translate("The pump stops.", "en", "de", cancellation=cancellation).text


@pytest.mark.parametrize("text", [LONG, "One sentence."], ids=["in the middle", "at the end"])
def test_what_a_callback_raises_ends_the_call(model, text):
    reported = []
    with pytest.raises(ZeroDivisionError):
        model.translate(text, "en", "de", progress=lambda done, total: (reported.append(done), 1 / 0))
    assert len(reported) < SENTENCES / 4


def test_closing_lets_the_calls_under_way_finish(folder):
    model = Model(folder, threads=1, batch_size=1)
    glossary = Glossary.from_terms({"pump": "Lenzer"}, "en", "de")
    started, closed = threading.Event(), threading.Event()
    with ThreadPoolExecutor(1) as pool:
        options = {"glossaries": [glossary], "progress": lambda *_: (started.set(), closed.wait())}
        call = pool.submit(model.translate, "It rains. It snows. The pump stops.", "en", "de", **options)
        assert started.wait(60)
        model.close()
        glossary.close()
        closed.set()
        assert "Lenzer" in call.result().text
    with pytest.raises(errors.InvalidArgumentError, match="the Model is closed"):
        model.translate("It rains.", "en", "de")


def test_dropped_handles_are_freed():
    def resident_kib():
        return int(re.findall(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[0])

    before = resident_kib()
    for _ in range(100):
        Memory.empty("en", "de", name="x" * 2**22)
    assert resident_kib() - before < 100 * 1024
