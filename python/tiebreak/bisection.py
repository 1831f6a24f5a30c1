"""Whether another clang gets one test right. It is built with the tree's commands, elsewhere."""

import copy
import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from tiebreak import runner
from tiebreak.build import probe, wrapper
from tiebreak.build.state import job_of
from tiebreak.execution import Launcher
from tiebreak.results import JUDGED, TestResult
from tiebreak.suite import Suite, Test


@dataclass(frozen=True)
class Finding:
    state: Literal["right", "wrong", "untestable"]
    reason: str = ""


def judge(launcher: Launcher, test: Test, cases: set[str], clang: Path, scratch: Path) -> Finding:
    """With `cases`, only they count. Known issues never do: a commit is right or it is wrong."""
    suite = _with_clang(launcher.suite, test, clang)
    test = replace(test, directory=scratch / "test.dir")
    wrapper.build(job_of(suite, test))
    result = runner.run_test(test, (), replace(launcher, suite=suite))
    finding = _of_cases(result, cases) if cases else _of_test(result)

    # Only a failed build raises the question, so most commits save this compile.
    if finding.state != "right" and not result.ran_on:
        recipes = suite.manifest["build"]["recipes"][test.variant.name]
        recipe = recipes["run" if test.kind == "run" else "compile"]
        (scratch / "recipe.json").write_text(json.dumps(recipe))
        if reason := probe.why_unusable(scratch, suite.source_dir / "cmake/probe.cu"):
            return Finding("untestable", f"this clang is unusable: {reason}")
    return finding


def _of_test(result: TestResult) -> Finding:
    if result.code == "PASS":
        return Finding("right")
    return Finding("untestable" if result.code == "UNSUPPORTED" else "wrong", result.reason)


def _of_cases(result: TestResult, ids: set[str]) -> Finding:
    # The cases that are not listed have passed, if the program ran to its end.
    listed = [case for case in result.cases if case.id in ids]
    for case in listed:
        for wrong in case.mismatches:
            return Finding("wrong", f"{case.id}, {wrong.path}: got {wrong.got}, want {wrong.want}")
    if result.faults or not result.counts:
        return Finding("untestable", (*result.faults, result.reason)[0].partition("\n")[0])
    unjudged = [case for case in listed if case.outcome not in JUDGED]
    if len(unjudged) == len(ids):
        return Finding("untestable", f"{unjudged[0].outcome}: {unjudged[0].reason}")
    return Finding("right", f"{len(ids) - len(unjudged)} of the {len(ids)} cases were judged")


def _with_clang(suite: Suite, test: Test, clang: Path) -> Suite:
    build: dict[str, Any] = copy.deepcopy(suite.manifest["build"])
    compilers = {toolchain["version_command"][0] for toolchain in build["toolchains"]}
    for recipe in build["recipes"][test.variant.name].values():
        # The launcher goes too, since ccache would know too little of the new clang.
        command = recipe["commands"][0]
        place = next(place for place, word in enumerate(command) if word in compilers)
        command[: place + 1] = [str(clang)]
        # The tree's own clang need not exist any more.
        recipe["tools"] = [tool for tool in recipe["tools"] if "/toolkits/cuda-" in tool]
    return replace(suite, manifest={**suite.manifest, "build": build})
