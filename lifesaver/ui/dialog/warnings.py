"""Why a setting will not do what its user expects, given the others."""

from functools import cache

from lifesaver.hosts.gpu.process import shared_gpu
from lifesaver.settings.layers import load_preset
from lifesaver.settings.scenes import scenes_following
from lifesaver.settings.schema import Settings
from lifesaver.system.files import is_missing


@cache
def _set_by_every_look() -> frozenset[str]:
    return frozenset(load_preset("default").values) - {"presets"}


def warning_for(name: str, settings: Settings) -> str:
    """Nothing, if all is well."""
    if settings.presets and name in _set_by_every_look():
        return "The looks that take turns each set this themselves."
    if name == "rule" and not is_followed(name, settings):
        return "No scene uses this rule now. Tick “Random starts” on the Scenes page."
    if name.startswith("skip_") and not (settings.presets or is_followed(name, settings)):
        return "None of these is shown now, since this kind of scene is unticked on the Scenes page."
    if name == "max_age" and not settings.max_age:
        return "With 0, nothing dies of age, so small blinking shapes go on for ever."
    if name == "color" and settings.color != "random" and settings.coloring != "single":
        return "This is used only when Coloring is set to “One color”."
    if name == "camera" and settings.camera == "moving" and (cause := _what_holds_the_camera(settings)):
        return f"It stands still while {cause}."
    if name == "depth" and settings.depth != "never" and (cause := _what_keeps_it_flat(settings)):
        return f"The show stays flat while {cause}."
    if name in ("depth", "renderer") and (sentence := without_gpu(settings)):
        return sentence
    if name == "night_brightness" and settings.night_hours and settings.night_brightness >= settings.brightness:
        return "This is no lower than the brightness by day, so nothing changes at night."
    if name.endswith("_folder") and is_missing(settings.value_of(name)):
        return "There is no such folder or file now, so it is ignored."
    return ""


def is_followed(name: str, settings: Settings) -> bool:
    """Whether the show has a scene that follows this setting."""
    return not set(scenes_following(name)).isdisjoint(settings.scenes)


def without_gpu(settings: Settings) -> str:
    """Why the show is flat against the user's wish. Nothing, while the driver is still being tried."""
    objection = shared_gpu(settings.renderer).objection
    if not objection or settings.renderer == "software" or settings.depth == "never":
        return ""
    return f"The show is flat here, without relief or towers, since {objection}."


def _what_keeps_it_flat(settings: Settings) -> str:
    if settings.renderer == "software":
        return "the Screen page has the processor draw it"
    return "the camera is still" if settings.camera == "still" else _what_holds_the_camera(settings)


def _what_holds_the_camera(settings: Settings) -> str:
    causes = {
        "you set the cell size": settings.cell_size is not None,
        "the Rule page sets an exact count": settings.cells > 0,
        "the Rule page sets an area": settings.area != Settings().area,
        "the Rule page keeps the edges apart": not settings.wrap,
    }
    return next((cause for cause, holds in causes.items() if holds), "")
