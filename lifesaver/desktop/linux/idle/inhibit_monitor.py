"""Following the requests to org.freedesktop.ScreenSaver where another program serves it, as hypridle does."""

from contextlib import suppress
from typing import Any

from lifesaver.desktop.linux.idle.inhibit_service import NAME
from lifesaver.system import bus

_RULES = (
    f"type='method_call',interface='{NAME}',member='Inhibit'",
    f"type='method_call',interface='{NAME}',member='UnInhibit'",
    f"type='method_return',sender='{NAME}'",
    f"type='signal',sender='{bus.DAEMON.name}',member='NameOwnerChanged',arg2=''",
)


class InhibitMonitor:
    """The bus sends it copies of those calls and of their answers, and of nothing else that programs say."""

    def __init__(self) -> None:
        self.holders: dict[int, str] = {}  # The program's name on the bus, by cookie.
        self._unanswered: dict[str, set[int]] = {}  # The serial numbers of each program's requests.

    def run(self) -> None:
        if not (connection := bus.connect("SESSION")):
            return
        from jeepney import new_method_call

        monitoring = bus.DAEMON.address("org.freedesktop.DBus.Monitoring")
        with suppress(OSError), connection:
            connection.send(new_method_call(monitoring, "BecomeMonitor", "asu", (list(_RULES), 0)))
            while True:
                self._note(connection.receive())
        self.holders.clear()

    def _note(self, message: Any) -> None:
        from jeepney import HeaderFields

        field = message.header.fields.get
        match field(HeaderFields.member), field(HeaderFields.signature):
            case "Inhibit", "ss":
                self._unanswered.setdefault(field(HeaderFields.sender), set()).add(message.header.serial)
            case None, "u":
                caller, serial = field(HeaderFields.destination), field(HeaderFields.reply_serial)
                if serial in self._unanswered.get(caller, ()):
                    self._unanswered[caller].remove(serial)
                    self.holders[message.body[0]] = caller
            case "UnInhibit", "u":
                self.holders.pop(message.body[0], None)
            case "NameOwnerChanged", "sss":
                departed = message.body[0]
                self._unanswered.pop(departed, None)
                self.holders = {cookie: name for cookie, name in self.holders.items() if departed not in (name, NAME)}
