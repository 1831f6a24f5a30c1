from dataclasses import replace
from typing import Any

import pytest
from evidence import BUILT, TEST, decide, fail, known, output, ran, words

from tiebreak.verdict import Verdict

CLANG_ERROR = """\
/a b/hround.compile.cu:3:10: error: use of undeclared identifier 'hround'
    3 |   return hround(x);
      |          ^~~~~~
1 error generated when compiling for sm_90.
"""
NVCC_ERROR = """\
/a b/hround.compile.cu(3): error: identifier "hround" is undefined
    return hround(x);
           ^

1 error detected in the compilation of "/a b/hround.compile.cu".
"""
PTXAS_ERROR = """\
ptxas /tmp/hround-sm_90.s, line 30; error   : Illegal modifier '.ftz' for instruction 'setp'
ptxas fatal   : Ptx assembly aborted due to errors
clang++: error: ptxas command failed with exit code 255 (use -v to see invocation)
"""
OTHER_ERROR = "/a b/hround.compile.cu:1:10: fatal error: 'cuda_fp16.h' file not found\n"
MISMATCH = """\
sqrt.ptx.cu:5:11: error: CHECK: expected string not found in input
// CHECK: sqrt.rn.f32
          ^
"""


def built(
    source: str, status: str, log: str = "", *diagnostics: str, kind: Any = "compile"
) -> Verdict:
    return decide(
        test=replace(TEST, kind=kind),
        source=source,
        reference=None,
        build=BUILT._replace(status=status, log=log, summary=f"summary of the {status}"),  # type: ignore[arg-type]
        entries=tuple(known(stage="compile", diagnostic=pattern) for pattern in diagnostics),
    )


@pytest.mark.parametrize(
    ("source", "status", "log"),
    [
        ("", "ok", "x.cu:1:1: warning: unused\n"),
        ("// ERROR: hround\n", "error", CLANG_ERROR),
        ("hround(x);  //ERROR: hround.*undefined \n", "error", NVCC_ERROR),
        ("// ERROR: Illegal modifier\n", "error", PTXAS_ERROR),
        ("// ERROR: hround\n// ERROR: not found\n", "error", CLANG_ERROR + OTHER_ERROR),
        ("// ERROR(^(clang|nvrtc)-): hround\n// ERROR(nvcc): other\n", "error", CLANG_ERROR),
        ("// ERROR(nvcc): hround\n", "ok", ""),
    ],
)
def test_builds_that_go_as_they_must(source: str, status: str, log: str) -> None:
    assert built(source, status, log).code == "PASS"


@pytest.mark.parametrize(
    ("source", "status", "log", "cause"),
    [
        ("", "error", CLANG_ERROR, "undeclared identifier 'hround'"),
        ("", "error", "no line that looks like one", "summary of the error"),
        ("// ERROR: hround\n", "ok", "", "it compiled, but must not"),
        ("// ERROR: hround\n", "error", OTHER_ERROR, "no error matches hround"),
        ("// ERROR: hround\n", "error", CLANG_ERROR + OTHER_ERROR, "file not found"),
        ("// ERROR: return\n", "error", CLANG_ERROR, "no error matches return"),
        ("// ERROR: hround\n", "crash", CLANG_ERROR, "summary of the crash"),
        ("// ERROR: hround\n", "error", "hround", "summary of the error"),
        ("// ERROR(nvcc): (\n", "ok", "", "an ERROR comment is not valid"),
        ("// ERROR(clang: hround\n", "ok", "", "an ERROR comment is not valid"),
        ("// ERROR:\n", "error", CLANG_ERROR, "an ERROR comment is not valid"),
    ],
)
def test_builds_that_do_not(source: str, status: str, log: str, cause: str) -> None:
    decided = built(source, status, log)
    assert decided.code == "FAIL"
    assert cause in words(decided)


def test_a_compiler_that_hangs_times_out() -> None:
    assert built("// ERROR: hround\n", "timeout", CLANG_ERROR).code == "TIMEOUT"


@pytest.mark.parametrize(
    ("status", "log", "diagnostics", "code"),
    [
        ("error", PTXAS_ERROR, ["Illegal modifier"], "XFAIL"),
        ("error", PTXAS_ERROR + OTHER_ERROR, ["Illegal modifier"], "FAIL"),
        ("error", OTHER_ERROR, ["hround"], "FAIL"),
        ("error", PTXAS_ERROR, ["Illegal modifier", "no libcall"], "XPASS"),
        ("crash", "LLVM ERROR: no libcall\nStack dump:\n", ["no libcall"], "XFAIL"),
        ("crash", "Stack dump:\n", ["no libcall"], "FAIL"),
        ("mismatch", MISMATCH, [r"sqrt\.rn"], "XFAIL"),
        ("mismatch", MISMATCH + MISMATCH.replace("sqrt.rn", "div.rn"), [r"sqrt\.rn"], "FAIL"),
        ("ok", "", ["no libcall"], "XPASS"),
    ],
)
def test_known_issues_of_the_build(
    status: str, log: str, diagnostics: list[str], code: str
) -> None:
    assert built("", status, log, *diagnostics).code == code


def test_a_program_that_builds_again_is_still_judged() -> None:
    entries = (known(stage="compile", diagnostic="no libcall"),)
    fixed = decide(ran(output()), entries=entries)
    assert (fixed.code, len(fixed.cases)) == ("XPASS", 2)
    assert decide(ran(output(fail("opaque"))), entries=entries).code == "FAIL"
