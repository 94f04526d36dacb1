"""`lifesaver render`."""

from argparse import Namespace

from lifesaver.cli.chosen_settings import settings_and_warnings
from lifesaver.cli.overwriting import check_replaceable
from lifesaver.cli.program import program_from
from lifesaver.cli.progress import progress_bar
from lifesaver.hosts.ffmpeg import ENCODERS, find_ffmpeg
from lifesaver.hosts.render import files_in_the_way, render
from lifesaver.hosts.render_mark import is_marked
from lifesaver.jit import prepare_kernels
from lifesaver.settings.layers import read_ini

USUAL_FPS, VIDEO_FPS = 20, 30  # Unless the user gives one. A GIF at 60 would be three times as large.


def run(arguments: Namespace) -> int:
    if not arguments.force:
        inputs = [vars(arguments)[name] for name in ("pattern", "config") if name in arguments]
        for path in files_in_the_way(arguments.output, arguments.seconds, arguments.every):
            check_replaceable(path, inputs, is_marked, "a picture or a video as `render` left it")
    is_video = arguments.output.suffix.lower() in ENCODERS and not arguments.every
    if is_video:
        find_ffmpeg()  # Before the kernels, which may take a minute.
    program = program_from(arguments, settings_and_warnings(arguments)[0])
    is_chosen = "fps" in arguments or "fps" in read_ini(vars(arguments).get("config")).values
    fps = program.settings.fps if is_chosen else min(program.settings.fps, VIDEO_FPS if is_video else USUAL_FPS)
    prepare_kernels(wait=True)
    with progress_bar(arguments.seconds, " s") as bar:

        def progress(seconds: float) -> None:
            bar.update(min(seconds, arguments.seconds - bar.n))
            if arguments.report:  # For the dialog, which cancels by closing the pipe.
                print(seconds, flush=True)

        render(program, arguments.output, arguments.size, arguments.seconds, arguments.every, fps, progress)
    return 0
