"""Calls on D-Bus, to which None is the answer when no one is there."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

TIMEOUT = 1.0
_PROPERTIES = "org.freedesktop.DBus.Properties"


class Service(NamedTuple):
    """By custom, its path and its interface are spelled like its name."""

    name: str
    path: str = ""
    interface: str = ""

    def address(self, interface: str = "") -> Any:
        from jeepney import DBusAddress

        path = self.path or "/" + self.name.replace(".", "/")
        return DBusAddress(path, self.name, interface or self.interface or self.name)


DAEMON = Service("org.freedesktop.DBus")
LOGIN_MANAGER = Service("org.freedesktop.login1", interface="org.freedesktop.login1.Manager")


def connect(kind: Literal["SESSION", "SYSTEM"], *, passes_files: bool = False) -> Any:
    """A connection of jeepney's, or None if there is no such bus."""
    address: str = kind
    if kind == "SESSION" and "DBUS_SESSION_BUS_ADDRESS" not in os.environ:
        usual = Path(os.environ.get("XDG_RUNTIME_DIR", "/run"), "bus")
        if not usual.exists():
            return None
        address = f"unix:path={usual}"
    with suppress(ImportError, OSError, RuntimeError, ValueError):
        from jeepney.io.blocking import open_dbus_connection

        return open_dbus_connection(address, enable_fds=passes_files)
    return None


class Bus:
    def __init__(
        self, kind: Literal["SESSION", "SYSTEM"] = "SESSION", timeout: float = TIMEOUT, *, passes_files: bool = False
    ) -> None:
        self._connection = connect(kind, passes_files=passes_files)
        self._timeout = timeout

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def ask(self, service: Service, method: str, signature: str = "", *arguments: object) -> Any:
        """The first result."""
        results = self.call(service, method, signature, *arguments)
        return results[0] if results else None

    def is_running(self, service: Service) -> bool:
        return bool(self.ask(DAEMON, "NameHasOwner", "s", service.name))

    def get(self, service: Service, name: str) -> Any:
        results = self.call(service, "Get", "ss", service.interface or service.name, name, interface=_PROPERTIES)
        return results[0][1] if results else None  # A value comes after its signature.

    def set(self, service: Service, name: str, signature: str, value: object) -> None:
        owner = service.interface or service.name
        self.call(service, "Set", "ssv", owner, name, (signature, value), interface=_PROPERTIES)

    def call(self, service: Service, method: str, signature: str = "", *arguments: object, interface: str = "") -> Any:
        """All the results. A service that is not running is not started."""
        if not self._connection:
            return None
        from jeepney import MessageFlag, MessageType, new_method_call

        message = new_method_call(service.address(interface), method, signature or None, arguments)
        message.header.flags |= MessageFlag.no_auto_start
        try:
            reply = self._connection.send_and_get_reply(message, timeout=self._timeout)
        except OSError:
            return None
        return tuple(reply.body) if reply.header.message_type is MessageType.method_return else None
