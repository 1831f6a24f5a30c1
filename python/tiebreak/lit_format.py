"""The suite as a lit test format."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test

from tiebreak import device, execution, runner, suite
from tiebreak.errors import UserError
from tiebreak.known_issues import Issue
from tiebreak.lit_driver import Exchange
from tiebreak.results import LIT_SUITE, Device


def configure(config: Any, lit_config: Any) -> None:
    root = Path(config.tiebreak_root)
    exchange = Exchange.from_params(lit_config.params)
    try:
        loaded, _, _ = _load(root)
        where = exchange.plan().device if exchange else device.choose(loaded)
        timeout = execution.timeout_from_environment()
    except (UserError, OSError) as error:
        lit_config.fatal(str(error))
    if not exchange:
        report = lit_config.warning if where.kind == "none" else lit_config.note
        report(device.describe(where))

    config.name = LIT_SUITE
    config.test_source_root = config.test_exec_root = str(root)
    config.test_format = TiebreakTest(root, where, timeout, exchange)
    # The tests are listed in suite.json. Folders here may hold other build trees.
    config.excludes = {entry.name for entry in root.iterdir()}


@functools.cache
def _load(root: Path) -> tuple[suite.Suite, dict[str, suite.Test], tuple[Issue, ...]]:
    """Once a process: lit pickles the format with every test, so that must stay small."""
    loaded = suite.load(root)
    return loaded, {test.name: test for test in loaded.tests}, runner.load_issues(loaded)


@dataclass
class TiebreakTest(lit.formats.TestFormat):  # type: ignore[misc]
    root: Path
    device: Device
    timeout: float
    exchange: Exchange | None

    def getTestsInDirectory(
        self, lit_suite: Any, path_in_suite: tuple[str, ...], _lit_config: Any, config: Any
    ) -> Iterator[Any]:
        if path_in_suite:
            return
        for name in self.exchange.plan().tests if self.exchange else _load(self.root)[1]:
            test = lit.Test.Test(lit_suite, tuple(name.split("/")), config)
            # lit cuts shards after sorting by the last run's times, so shards that ran one after
            # another would repeat some tests and miss others.
            test.previous_failure, test.previous_elapsed = False, 0.0
            yield test

    def execute(self, test: Any, lit_config: Any) -> Any:
        loaded, tests, issues = _load(self.root)
        timeout = lit_config.maxIndividualTestTime or self.timeout
        launcher = execution.Launcher(loaded, self.device, timeout)
        try:
            result = runner.run_test(tests["/".join(test.path_in_suite)], issues, launcher)
            if self.exchange:
                self.exchange.put(result)
        except OSError as error:
            return lit.Test.Result(lit.Test.UNRESOLVED, str(error))
        lit_result = lit.Test.Result(getattr(lit.Test, result.code), result.output)
        for name, seconds in result.metrics.items():
            lit_result.addMetric(name, lit.Test.toMetricValue(seconds))
        return lit_result
