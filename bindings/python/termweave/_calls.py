"""Long calls, and the three things that stop them: a `Cancellation`, Ctrl-C and a failed callback."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from . import _native as c

T = TypeVar("T")

# Up to so many characters, a thread for the call would add a good part to its time.
_BRIEF = 256


class Cancellation:
    """Stops the calls that are given it, and all later ones. Any thread or signal handler may use it."""

    def __init__(self) -> None:
        self._cancelled = False
        self._calls: set[Call] = set()

    def cancel(self) -> None:
        """The calls stop before their next decoder step, and raise `CancelledError`."""
        self._cancelled = True
        for call in self._calls.copy():
            call.stop()

    @property
    def cancelled(self) -> bool:
        """Whether `cancel` has been called."""
        return self._cancelled


class Call:
    """One call. It has a switch of its own, so that Ctrl-C does not spend the caller's `Cancellation`."""

    def __init__(self, cancellation: Cancellation | None = None) -> None:
        if cancellation is not None and not isinstance(cancellation, Cancellation):
            raise TypeError(f"`cancellation` must be a Cancellation, not {type(cancellation).__name__}")
        self._cancellation = cancellation or Cancellation()
        self._switch = c.tw_cancel_new()
        self._callbacks: list[object] = []
        self._failures: list[BaseException] = []

    def attach(self, request: c.tw_request, progress: Callable[[int, int], object] | None) -> None:
        c.tw_request_set_cancel(request, self._switch)
        if progress is None:
            return

        def report(_user_data: object, done: int, total: int) -> None:
            try:
                progress(done, total)
            except BaseException as failure:
                self._failures.append(failure)
                self.stop()

        self._callbacks.append(c.tw_progress_callback(report))
        c.tw_request_set_progress(request, self._callbacks[-1], None)

    def stop(self) -> None:
        c.tw_cancel_trigger(self._switch)

    def run(self, work: Callable[[], T]) -> T:
        self._cancellation._calls.add(self)
        try:
            if self._cancellation.cancelled:
                self.stop()
            return self._run_beside(work) if threading.current_thread() is threading.main_thread() else work()
        finally:
            self._cancellation._calls.discard(self)
            if self._failures:
                raise self._failures[0] from None

    def _run_beside(self, work: Callable[[], T]) -> T:
        """Python handles signals only on the main thread and between its own steps, so that thread only waits."""
        outcome: Future[T] = Future()

        # The thread holds the call, and so its callbacks, even if a second Ctrl-C ends the wait.
        def fill(_held: Call) -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(work())
                except BaseException as failure:
                    outcome.set_exception(failure)

        try:
            threading.Thread(target=fill, args=[self], name="termweave").start()
            _wait_for(outcome)
        except BaseException:
            self.stop()
            if not outcome.cancel():
                _wait_for(outcome)
            raise
        return outcome.result()


def _wait_for(outcome: Future[T]) -> None:
    # On Windows, Ctrl-C does not end a wait.
    while not outcome.done():
        wait([outcome], timeout=0.1)


def call_for(length: int, cancellation: Cancellation | None, progress: object) -> Call | None:
    """A short text that nobody watches or may cancel needs none. Ctrl-C then waits for its translation."""
    return None if length <= _BRIEF and cancellation is None and progress is None else Call(cancellation)


def run(call: Call | None, function: Callable[..., T], *arguments: object) -> T:
    return function(*arguments) if call is None else call.run(lambda: function(*arguments))
