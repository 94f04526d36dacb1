"""The hidden command that draws the dialog's pictures on the GPU, in a process that may crash."""

from argparse import Namespace

from lifesaver.hosts.gpu.process import serve
from lifesaver.system.processes import end_now


def run(arguments: Namespace) -> int:
    serve()
    end_now()
