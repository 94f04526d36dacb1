"""`lifesaver evolve`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lifesaver.cli.arguments import UsageError
from lifesaver.cli.engines import ENGINES, Job, Outcome, with_marks
from lifesaver.cli.overwriting import check_replaceable
from lifesaver.cli.progress import progress_bar
from lifesaver.engine.cycles import describe
from lifesaver.engine.hashlife.store import MIB, OutOfMemoryError
from lifesaver.engine.topology import Topology
from lifesaver.errors import LifesaverError
from lifesaver.patterns.files import PatternFile, is_plainly_pattern, patterns_in
from lifesaver.patterns.formats.registry import WITH_STATES, format_for, save_pattern
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.tables.history import has_walls
from lifesaver.system.log import log

DEFAULT_GENERATIONS = 1000

Report = dict[str, Any]


def run(arguments: Namespace) -> int:
    if arguments.output:
        if len(arguments.files) > 1:
            raise UsageError("--output takes the result of one pattern; give one FILE")
        arguments.format = arguments.format or format_for(arguments.output)
        if not arguments.force:
            check_replaceable(arguments.output, arguments.files, is_plainly_pattern, "plainly a pattern file")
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
    for warning in pattern.warnings:
        log.warning("%s: %s", file.label, warning)
    # Only walls change what the live cells do, and without marks every engine can run those.
    running = pattern if has_walls(pattern.cells) else pattern.without_marks()
    if arguments.max_age and not running.rule.ages:
        raise LifesaverError(f"the {pattern.rule.family} rule {pattern.rule} knows no aging; leave out --max-age")
    outcome = _run(running, arguments, file.stem)
    if arguments.output:
        result = running.evolved(outcome.universe)
        if running is not pattern and arguments.format in WITH_STATES:
            marked = None if arguments.max_age else with_marks(pattern, outcome.universe.generation)
            if not marked:
                log.warning("%s: its marks are left out, since they cannot be run so far or with aging", file.label)
            result = pattern.evolved(marked) if marked else result
        elif arguments.format in WITH_STATES and pattern.history is not None and result.history is None:
            log.warning("%s: its marks are left out, since they cannot be run by %s", file.label, pattern.rule)
        save_pattern(result, arguments.output, arguments.format)
    return {
        "file": file.label,
        "generation": outcome.universe.generation,
        "population": outcome.universe.population,
        "rule": str(pattern.rule),
        "status": outcome.status,
        "period": outcome.period,
    } | ({"first_generation": pattern.generation} if pattern.generation else {})


def _with_flags(pattern: Pattern, arguments: Namespace) -> Pattern:
    rule, topology = arguments.bounded_rule or (pattern.rule, None)
    if arguments.size:
        known = topology or pattern.topology
        topology = known.resized(*arguments.size) if known else Topology.plane(*arguments.size)
    if topology and topology != pattern.topology:
        pattern = pattern.centered()
    topology = topology or pattern.topology
    if topology and arguments.wrap is not None:
        topology = topology.with_wrap(arguments.wrap)
    elif arguments.wrap:
        raise LifesaverError("a board that grows has no edges to join; give --size with --wrap")
    return replace(pattern if rule is pattern.rule else pattern.under(rule), topology=topology)


def _run(pattern: Pattern, arguments: Namespace, title: str) -> Outcome:
    until_settled = arguments.generations is None
    generations = DEFAULT_GENERATIONS if until_settled else arguments.generations
    with progress_bar(generations, " generations", title) as bar:

        def show_progress(generation: int) -> None:
            bar.update(max(generation - bar.n, 0))

        job = Job(pattern, generations, until_settled, arguments.max_age, arguments.memory * MIB, show_progress)
        try:
            return ENGINES[arguments.engine](job)
        except OutOfMemoryError as error:
            raise LifesaverError(f"{error}; allow more with --memory, or run fewer generations") from error


def _sentence(report: Report) -> str:
    facts = f"population {report['population']}", report["rule"], describe(report["status"], report["period"])
    generation, first = report["generation"], report.get("first_generation")
    in_all = f" ({first + generation} in all)" if first else ""
    return f"{report['file']}: generation {generation}{in_all}, " + ", ".join(facts)
