"""The dialog's preview on Mesa's software driver, which draws in a child process."""

import io
import sys

import numpy as np
import pytest
from PIL import Image

from lifesaver.hosts.gpu.process import shared_gpu
from lifesaver.settings.layers import Preset
from lifesaver.ui.dialog.controls.thumbnails import picture_of_look
from lifesaver.ui.dialog.warnings import warning_for
from tests.support.dialog import open_dialog
from tests.support.needs import need_library
from tests.support.tk import settle

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Mesa")


@pytest.fixture(autouse=True)
def mesa():
    pytest.importorskip("moderngl")
    need_library("GL", "libgl1 libgl1-mesa-dri")
    shared_gpu.cache_clear()
    yield
    shared_gpu.cache_clear()


def test_the_preview_goes_on_flat_when_the_driver_crashes_and_the_changes_stay(app):
    dialog = open_dialog(app, "background = navy\n", {"renderer": "gpu"})
    preview, draft = dialog.side.preview, dialog.draft
    settle(dialog, lambda: preview._shows_gpu_picture, "the GPU's picture")
    assert (preview.director.has_gpu, warning_for("depth", draft.settings)) == (True, "")
    settings = draft.settings
    shared_gpu("gpu").close()
    settle(dialog, lambda: not preview._shows_gpu_picture, "a picture in software")
    assert (preview.director.has_gpu, draft.settings) == (False, settings)
    assert "flat here, without relief or towers, since the graphics driver crashed" in warning_for("depth", settings)


def test_under_auto_a_software_driver_is_refused_and_the_preview_pauses_and_skips(app):
    dialog = open_dialog(app, "scenes = rules\n")
    preview = dialog.side.preview
    entry = settle(dialog, lambda: preview.skip_entry, "a rule")
    settle(dialog, lambda: "is a software driver" in warning_for("depth", dialog.draft.settings), "the sentence")
    assert not preview.director.has_gpu
    preview.set_paused(True)
    settle(dialog, lambda: preview.director.paused, "the pause")
    preview.skip()
    settle(dialog, lambda: preview.skip_entry != entry, "another rule")


def test_a_look_in_depth_has_a_picture_in_depth_where_there_is_a_gpu():
    look = Preset("deep", "Deep", "", {"depth": "always", "scenes": ("soup",)})
    flat, deep = (picture_of_look(look, 100, 56, renderer=renderer) for renderer in ("software", "gpu"))
    assert shared_gpu("gpu").works
    assert np.abs(np.array(Image.open(io.BytesIO(deep)), int) - np.array(Image.open(io.BytesIO(flat)))).mean() > 5
    shared_gpu("gpu").close()
    assert picture_of_look(look, 100, 56, renderer="gpu") == flat
