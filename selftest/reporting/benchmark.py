"""Times compare, report and the page's opening, on a results file and on ten times its size.

PYTHONPATH=python python3 selftest/reporting/benchmark.py BUILD
"""

import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from browser import chromium

from tiebreak import results
from tiebreak.results import Results

REPEATS = 3


def multiplied(original: Results, factor: int) -> Results:
    """Each copy has programs and cases of its own, so that the file shares nothing between them."""
    tests = [
        replace(
            test,
            program=test.program + "_" * copy,
            cases=tuple(replace(case, id="_" * copy + case.id) for case in test.cases),
            case_digest=test.case_digest and test.case_digest + "_" * copy,
        )
        for copy in range(factor)
        for test in original.tests
    ]
    return replace(original, tests=tuple(tests))


def cpu_seconds(*command: str | Path) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    finished = subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
    assert finished.returncode in (0, 1)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main(build: Path, folder: Path) -> None:
    original = results.load(build / "results.json")
    old, new, page = folder / "old.json", folder / "new.json", folder / "report.html"
    for factor in (1, 10):
        larger = multiplied(original, factor)
        for path in (old, new):
            results.save(larger, path)
        print(f"{len(larger.tests)} tests, {old.stat().st_size / 1e6:.1f} MB")
        for arguments in (["compare", str(old), str(new)], ["report", "--results", str(new)]):
            best = min(cpu_seconds(build / "bin/tiebreak", *arguments) for _ in range(REPEATS))
            print(f"  {arguments[0]}: {best:.2f} CPU s")
        times = []
        with chromium(folder / f"profile-{factor}") as browser:
            for _ in range(REPEATS):
                start = time.monotonic()
                browser.open(page)
                browser.evaluate("await new Promise(requestAnimationFrame)")
                times.append(time.monotonic() - start)
        print(f"  page: {page.stat().st_size / 1e6:.1f} MB, drawn in {min(times):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(sys.argv[1]), Path(scratch))
