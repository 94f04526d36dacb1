"""`lifesaver evolve`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lifesaver.cli.arguments import UsageError
from lifesaver.cli.progress import progress_bar
from lifesaver.engine.colony import Colony
from lifesaver.engine.cycles import Status, describe
from lifesaver.engine.rule import Bounds
from lifesaver.errors import LifesaverError
from lifesaver.jit import prepare_kernels
from lifesaver.patterns.files import PatternFile, patterns_in
from lifesaver.patterns.formats import format_for, save_pattern
from lifesaver.patterns.pattern import Pattern
from lifesaver.system.log import log

DEFAULT_GENERATIONS = 1000
CELL_STEPS_PER_UPDATE = 2**28

Report = dict[str, Any]


def run(arguments: Namespace) -> int:
    if arguments.output:
        if len(arguments.files) > 1:
            raise UsageError("--output takes the result of one pattern; give one FILE")
        arguments.format = arguments.format or format_for(arguments.output)
    prepare_kernels(wait=True)
    status = 0
    for report in _reports(arguments):
        if "error" in report:
            status = 1
            log.error("%s", report["error"])
        if arguments.json:
            print(json.dumps(report), flush=True)
        elif "error" not in report:
            print(_sentence(report), flush=True)
    return status


def _reports(arguments: Namespace) -> Iterator[Report]:
    for path in arguments.files:
        try:
            files = patterns_in(path)
        except LifesaverError as error:
            yield {"file": str(path), "error": str(error)}
            continue
        if arguments.output and len(files) > 1:
            raise UsageError(f"--output takes the result of one pattern, and {path} holds {len(files)}")
        for file in files:
            try:
                yield _evolved(file, arguments)
            except LifesaverError as error:
                yield {"file": file.label, "error": file.blamed(error)}


def _evolved(file: PatternFile, arguments: Namespace) -> Report:
    pattern = _with_flags(file.read(), arguments)
    if arguments.max_age and pattern.rule.states > 2:
        raise LifesaverError(f"the Generations rule {pattern.rule} knows no aging; leave out --max-age")
    colony = pattern.colony(arguments.max_age)
    _run(colony, arguments.generations, file.stem)
    if arguments.output:
        save_pattern(pattern.grown_into(colony), arguments.output, arguments.format)
    return {
        "file": file.label,
        "generation": colony.board.generation,
        "population": colony.board.population,
        "rule": str(pattern.rule),
        "status": colony.status,
        "period": colony.period,
    }


def _with_flags(pattern: Pattern, arguments: Namespace) -> Pattern:
    rule, bounds = arguments.bounded_rule or (pattern.rule, None)
    if arguments.size:
        bounds = Bounds(
            arguments.size[0], arguments.size[1], wrap=bool((known := bounds or pattern.bounds) and known.wrap)
        )
    if bounds and bounds != pattern.bounds:
        pattern = pattern.centered()
    bounds = bounds or pattern.bounds
    if bounds and arguments.wrap is not None:
        bounds = replace(bounds, wrap=arguments.wrap)
    elif arguments.wrap:
        raise LifesaverError("a board that grows has no edges to join; give --size with --wrap")
    return replace(pattern, rule=rule, bounds=bounds)


def _run(colony: Colony, generations: int | None, title: str) -> None:
    total = DEFAULT_GENERATIONS if generations is None else generations
    with progress_bar(total, " generations", title) as bar:
        while left := total - colony.board.generation:
            if generations is None:
                if colony.status is not Status.RUNNING:
                    break
                batch = 1
            elif colony.repeats:
                batch = left
            else:
                batch = min(left, CELL_STEPS_PER_UPDATE // (colony.frame.width * colony.frame.height), 4096)
            colony.step(batch)
            bar.update(batch)


def _sentence(report: Report) -> str:
    status = describe(report["status"], report["period"])
    return "{file}: generation {generation}, population {population}, {rule}, ".format(**report) + status
