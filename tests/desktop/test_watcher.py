"""The watcher's timing, with a made-up clock and a stand-in for the saver."""

import itertools
import signal
import sys
from types import SimpleNamespace

import pytest

from lifesaver.desktop import watcher
from lifesaver.system import places

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no watcher")
LIMIT = 100


class Desk(watcher.IdleClock):
    """The input is held until `held_until`. A saver that is started before that declines, after three seconds."""

    def __init__(self, monkeypatch, *, inputs=(), held_until=0, can_tell=True, status=75):
        self.now, self.starts, self.reports = 0.0, [], []
        self._inputs, self._held_until, self._can_tell, self._status = (0, *inputs), held_until, can_tell, status
        monkeypatch.setattr(watcher, "time", SimpleNamespace(monotonic=lambda: self.now, sleep=self._pass))
        monkeypatch.setattr(watcher, "subprocess", SimpleNamespace(Popen=self._start, DEVNULL=None))

    def run(self, seconds):
        self._end = seconds
        with pytest.raises(TimeoutError):
            watcher.Watcher(lambda: LIMIT).follow(self)
        return self

    def _pass(self, seconds):
        self.now += seconds
        if self.now > self._end:
            raise TimeoutError

    def _start(self, *_, **__):
        started = self.now
        self.starts.append(started)

        def poll():
            if self.reports and self.reports[-1] > started:
                return -signal.SIGUSR1
            return self._status if started < self._held_until and self.now > started + 3 else None

        return SimpleNamespace(poll=poll, send_signal=lambda _: self.reports.append(self.now))

    def idle_seconds(self):
        return self.now - max(each for each in self._inputs if each <= self.now)

    def is_inhibited(self):
        return False

    def is_input_held(self):
        return self._can_tell and self.now < self._held_until


@pytest.mark.parametrize("moment", [100.2, 101.01, 150.55])
def test_input_is_reported_within_a_tenth_of_a_second(monkeypatch, moment):
    [report] = Desk(monkeypatch, inputs=[moment]).run(190).reports
    assert moment <= report <= moment + 0.101


def test_after_a_refusal_it_starts_once_more_when_the_input_is_free(monkeypatch):
    _refused, shown = Desk(monkeypatch, held_until=5000).run(5100).starts
    assert 5000 <= shown <= 5005
    assert not places.log_file().exists()


def test_where_it_cannot_tell_it_tries_less_and_less_often(monkeypatch):
    starts = Desk(monkeypatch, held_until=400, can_tell=False).run(600).starts
    gaps = [round(later - earlier) for earlier, later in itertools.pairwise(starts)]
    assert (gaps == sorted(gaps), gaps[0], gaps[-1]) == (True, 4, 33)
    assert starts[-2] < 400 <= starts[-1]


def test_a_user_who_unlocks_gets_the_whole_idle_time_again(monkeypatch):
    _refused, shown = Desk(monkeypatch, inputs=[300], held_until=300).run(450).starts
    assert 300 + LIMIT <= shown <= 305 + LIMIT


def test_a_failure_is_logged_and_not_retried_at_once(monkeypatch):
    first, second = Desk(monkeypatch, held_until=150, status=1).run(250).starts
    assert second - first > LIMIT
    assert places.log_file().read_text().count("the saver failed with status 1") == 1
