"""Serving org.freedesktop.ScreenSaver on a desktop that does not, since browsers look for it to hold off the saver.

A browser that finds the name does not keep the display on by itself, so each request is passed on: to the X server as a
suspension of its own saver, or on Wayland to logind, which swayidle obeys.
"""

import itertools
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import Any

from lifesaver.desktop.linux.session import DesktopSession
from lifesaver.desktop.linux.starters import hypridle
from lifesaver.desktop.watcher import LONGEST_SLEEP
from lifesaver.errors import LifesaverError
from lifesaver.system import bus
from lifesaver.system.xserver import XServer

NAME = "org.freedesktop.ScreenSaver"
_INTROSPECTION = f"""<node><interface name="{NAME}">
<method name="Inhibit">
  <arg name="application_name" type="s" direction="in"/>
  <arg name="reason_for_inhibit" type="s" direction="in"/>
  <arg name="cookie" type="u" direction="out"/>
</method>
<method name="UnInhibit"><arg name="cookie" type="u" direction="in"/></method>
<method name="SimulateUserActivity"/>
</interface></node>"""


class InhibitService:
    def __init__(self) -> None:
        self.holders: dict[int, tuple[str, Callable[[], None]]] = {}  # By cookie: a name on the bus, and the release.
        self._cookies = itertools.count(1)
        self._server: XServer | None = None

    def run(self) -> None:
        session = DesktopSession.current()
        if session.is_any("cosmic") or (session.wayland and hypridle.is_in_use()):
            return  # Their idle daemons may start later, and do not wait for the name.
        self._connection = bus.connect("SESSION")
        if not self._connection:
            return
        with suppress(OSError, LifesaverError), self._connection, ExitStack() as cleanup:
            # Waiting for an answer on the first connection would drop the calls that come meanwhile.
            self._bus = cleanup.enter_context(closing(bus.Bus()))
            if not session.wayland:
                self._server = cleanup.enter_context(closing(XServer()))
            self._serve()
        self.holders.clear()

    def _serve(self) -> None:
        from jeepney import DBusNameFlags, MatchRule, message_bus

        if NAME in (self._bus.ask(bus.DAEMON, "ListActivatableNames") or []):
            return  # The desktop starts its own when it is called.
        departures = MatchRule(type="signal", sender=bus.DAEMON.name, member="NameOwnerChanged")
        departures.add_arg_condition(2, "")
        self._connection.send(message_bus.AddMatch(departures))
        # If the name is taken, the bus hands it over when it becomes free.
        request = message_bus.RequestName(NAME, DBusNameFlags.allow_replacement)
        self._connection.send(request)
        while True:
            try:
                message = self._connection.receive(timeout=LONGEST_SLEEP)
            except TimeoutError:
                if self._is_in_the_way():
                    self._connection.send(message_bus.ReleaseName(NAME))
                    self._connection.send(request)
                continue
            if departures.matches(message):
                self._release_all_of(message.body[0])
            else:
                self._answer(message)

    def _is_in_the_way(self) -> bool:
        """Whether a desktop's own service has come later, and waits for the name."""
        owner, *waiting = self._bus.ask(bus.DAEMON, "ListQueuedOwners", "s", NAME) or [None]
        return owner == self._connection.unique_name and bool(waiting)

    def _answer(self, message: Any) -> None:
        from jeepney import HeaderFields, MessageType, new_error, new_method_return

        if message.header.message_type is not MessageType.method_call:
            return
        fields = message.header.fields
        match fields.get(HeaderFields.member), fields.get(HeaderFields.signature, ""):
            case "Inhibit", "ss":
                reply = new_method_return(message, "u", (self._hold(fields[HeaderFields.sender]),))
            case "UnInhibit", "u":
                self._release(message.body[0])
                reply = new_method_return(message)
            case "SimulateUserActivity", "":
                if self._server:
                    self._server.reset_idle_time()
                reply = new_method_return(message)
            case "Introspect", "":
                reply = new_method_return(message, "s", (_INTROSPECTION,))
            case _:
                reply = new_error(message, "org.freedesktop.DBus.Error.UnknownMethod")
        self._connection.send(reply)

    def _hold(self, holder: str) -> int:
        cookie = next(self._cookies)
        self.holders[cookie] = holder, self._keep_display_on()
        return cookie

    def _keep_display_on(self) -> Callable[[], None]:
        """Until the function that it returns is called."""
        if server := self._server:
            server.suspend_saver(True)
            return lambda: server.suspend_saver(False)
        with closing(bus.Bus("SYSTEM", passes_files=True)) as system_bus:
            lock = system_bus.ask(bus.LOGIN_MANAGER, "Inhibit", "ssss", "idle", "Lifesaver", "A video plays", "block")
        return lock.close if lock else lambda: None

    def _release(self, cookie: int) -> None:
        if cookie in self.holders:
            _holder, release = self.holders.pop(cookie)
            release()

    def _release_all_of(self, departed: str) -> None:
        for cookie, (holder, _release) in list(self.holders.items()):
            if holder == departed:
                self._release(cookie)
