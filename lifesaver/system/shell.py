"""What GNOME, KDE and Cinnamon tell of the screen on D-Bus. Each is known by its answers."""

from lifesaver.system.bus import Bus, Service

_GNOME_SHELL = Service("org.gnome.Shell")
_MUTTER_DISPLAYS = Service("org.gnome.Mutter.DisplayConfig")
_MUTTER_IDLE = Service("org.gnome.Mutter.IdleMonitor", "/org/gnome/Mutter/IdleMonitor/Core")
# These hide every window. The lockers of MATE and Xfce are not among them, since they show the saver.
_LOCK_SCREENS = (
    Service("org.gnome.Shell.ScreenShield", "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver"),
    Service("org.gnome.ScreenSaver"),
    Service("org.kde.screensaver", "/ScreenSaver", "org.freedesktop.ScreenSaver"),
    Service("org.cinnamon.ScreenSaver"),
)


def hides_windows(bus: Bus) -> bool:
    """Whether the lock screen is up or the display is off."""
    if any(bus.ask(screen, "GetActive") for screen in _LOCK_SCREENS):
        return True
    power_save_mode = bus.get(_MUTTER_DISPLAYS, "PowerSaveMode")  # 0 is on, and -1 is unknown.
    return bool(power_save_mode and power_save_mode > 0)


def is_gnome(bus: Bus) -> bool:
    return bus.get(_GNOME_SHELL, "OverviewActive") is not None


def close_gnome_overview(bus: Bus) -> None:
    bus.set(_GNOME_SHELL, "OverviewActive", "b", False)


def mutter_idle_seconds(bus: Bus) -> float | None:
    milliseconds = bus.ask(_MUTTER_IDLE, "GetIdletime")
    return None if milliseconds is None else milliseconds / 1000


def mutter_primary_corner(bus: Bus) -> tuple[int, int] | None:
    state = bus.call(_MUTTER_DISPLAYS, "GetCurrentState")
    logical_monitors = state[2] if state else []
    return next(((left, top) for left, top, _scale, _transform, is_primary, *_ in logical_monitors if is_primary), None)
