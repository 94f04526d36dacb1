"""`lifesaver render`."""

from argparse import Namespace

from lifesaver.cli.program import program_from
from lifesaver.cli.progress import progress_bar
from lifesaver.hosts.render import render
from lifesaver.jit import prepare_kernels


def run(arguments: Namespace) -> int:
    program = program_from(arguments)
    prepare_kernels(wait=True)
    with progress_bar(arguments.seconds, " s") as bar:

        def progress(seconds: float) -> None:
            bar.update(min(seconds, arguments.seconds - bar.n))

        render(program, arguments.output, arguments.size, arguments.seconds, arguments.every, progress)
    return 0
