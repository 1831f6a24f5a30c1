"""Real compilers, the executor, lit and CTest."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from scratch_suite import Finished, ScratchSuite, run, succeeded

from tiebreak import results
from tiebreak.results import TestResult

WRONG_CASE = "roundf(f32 0x1.4p+1)"


def known_issue(test: str, keys: str) -> str:
    return (
        f'[[issue]]\nid = "{test}-bug"\ntitle = "A bug"\nreason = "Made up"\n'
        f'[[issue.affects]]\ntest = "scratch/{test}"\ncompiler = "nvrtc"\n{keys}\n'
    )


def run_one(scratch: ScratchSuite, pattern: str, **env: str) -> tuple[Finished, TestResult]:
    finished = scratch.tiebreak("run", "--filter", pattern, env=env)
    assert "Traceback" not in finished.stdout
    (result,) = results.load(scratch.root / "results.json").tests
    return finished, result


def assert_red(scratch: ScratchSuite, pattern: str, code: str, cause: str, **env: str) -> str:
    finished, result = run_one(scratch, pattern, **env)
    assert (finished.returncode, result.code) == (1, code), finished.stdout
    assert cause in finished.stdout
    assert f"{code} {result.name}: {result.reason}" in finished.stdout
    return finished.stdout


def test_a_green_run_says_what_ran_and_where(scratch: ScratchSuite) -> None:
    finished, result = run_one(scratch, "^clang.*/right$")
    assert (finished.returncode, result.code, result.counts) == (0, "PASS", {"passed": 1})
    assert result.ran_on == "tiebreak-ptxrun"
    assert set(result.metrics) == {"compile_time", "exec_time"}
    assert result.compilation and "right.cu" in result.compilation.commands[0]
    assert "Device: the CPU" in finished.stdout


def test_a_test_says_where_its_ptx_is(scratch: ScratchSuite) -> None:
    def named() -> str:
        output = succeeded(scratch.tiebreak("test", "-v", test.name)).stdout
        (ptx,) = re.findall("^ptx: (.*)", output, re.MULTILINE)
        return str(ptx)

    test = scratch.test("right", "clang")
    assert ".target sm_90" in run("sh", "-c", f"cat {named()}").stdout
    # nvcc leaves no such file, and an archive holds none.
    hidden = (test.directory / "sm_90.ptx").rename(test.directory / "hidden")
    try:
        assert ".target sm_90" in run("sh", "-c", named()).stdout
    finally:
        hidden.rename(test.directory / "sm_90.ptx")


def test_a_wrong_value_is_shown_with_commands_that_repeat_it(scratch: ScratchSuite) -> None:
    output = assert_red(scratch, "/wrong$", "FAIL", f"wrong value: {WRONG_CASE}")
    assert f"at {scratch.test('wrong').source}:5" in output
    for path in ("literal", "opaque"):
        assert f"{path}: got f32 0x1.8p+1 (0x40400000), want f32 0x1p+1 (0x40000000)" in output
    assert "\ncompile: " in output and "\nptx: " in output
    for label, sign in [("run", "Assertion"), ("repeat", f"wrong value: {WRONG_CASE}")]:
        (command,) = re.findall(f"^{label}: (.*)", output, re.MULTILINE)
        again = run("sh", "-c", command)
        assert again.returncode == 1
        assert sign in again.stdout


@pytest.mark.parametrize(
    ("way", "code", "cause"),
    [
        ("exit", "FAIL", "exit status 3"),
        ("launch-nothing", "FAIL", "the kernel never ran"),
        ("launch-badly", "FAIL", "exit status 2: tiebreak: running the cases"),
        ("print-more", "FAIL", "+one more line"),
        ("store-wildly", "FAIL", "address"),
        ("flood", "FAIL", "printing over 16 MiB"),
        ("hang", "TIMEOUT", "killed after 1 s"),
    ],
)
def test_a_program_that_misbehaves(scratch: ScratchSuite, way: str, code: str, cause: str) -> None:
    timeout = "1" if way == "hang" else "300"
    output = assert_red(
        scratch, "/misbehave$", code, cause, MISBEHAVE=way, TIEBREAK_TIMEOUT=timeout
    )
    assert len(output) < 10_000


def test_a_crash_that_prints_no_text_is_readable_everywhere(
    scratch: ScratchSuite, tmp_path: Path
) -> None:
    report = tmp_path / "junit.xml"
    arguments = ["run", "--filter", "/misbehave$", "--junit", report]
    finished = scratch.tiebreak(*arguments, env={"MISBEHAVE": "crash"})
    (failure,) = ElementTree.parse(report).iter("failure")
    assert finished.returncode == 1
    for text in (finished.stdout, failure.text or ""):
        assert r"\xff \x1b[2J \uffff ]]>" in text


def test_reference_files_in_every_state(scratch: ScratchSuite) -> None:
    path = scratch.sources / "right.reference_output"
    text = path.read_text()
    path.write_text(text.rstrip(), encoding="utf-8-sig", newline="\r\n")
    succeeded(scratch.tiebreak("test", scratch.test("right").name))
    path.write_text(f"lost() = i32 1\n{text}")
    assert_red(scratch, "^nvrtc.*/right$", "FAIL", "-lost() = i32 1")
    path.unlink()
    assert_red(scratch, "^nvrtc.*/right$", "FAIL", "the reference file is missing")
    path.mkdir()
    try:
        assert_red(scratch, "^nvrtc.*/right$", "FAIL", f"cannot read {path}")
    finally:
        path.rmdir()


def test_the_step_limit(scratch: ScratchSuite) -> None:
    assert_red(scratch, "^nvrtc.*/right$", "TIMEOUT", "PTX line", EXECUTOR_OPTIONS="--max-steps=10")


def test_a_compile_error(scratch: ScratchSuite) -> None:
    assert_red(scratch, "/broken$", "FAIL", '"no_such_name" is undefined')


def test_a_missing_binary(scratch: ScratchSuite) -> None:
    binary = scratch.test("right").binary
    assert binary
    aside = binary.rename(binary.with_name("aside"))
    try:
        assert_red(scratch, "^nvrtc.*/right$", "FAIL", "is missing")
    finally:
        aside.rename(binary)


def test_known_issues_turn_the_assert_off_and_a_fix_is_red(scratch: ScratchSuite) -> None:
    issues = known_issue("wrong", f'cases = "{WRONG_CASE}"\ngot = "f32 0x1.8p+1"')
    scratch.write("known-issues.toml", f"format = 1\n{issues}")
    finished, result = run_one(scratch, "/wrong$", TIEBREAK_ASSERT="1")
    assert (finished.returncode, result.code) == (0, "XFAIL")
    assert result.counts == {"passed": 1, "known": 1}
    assert "got " not in succeeded(scratch.tiebreak("test", result.name)).stdout
    in_full = succeeded(scratch.tiebreak("test", "-v", result.name)).stdout
    assert f"known as wrong-bug:\n  {WRONG_CASE} = " in in_full
    assert "opaque: got f32 0x1.8p+1 (0x40400000), want f32 0x1p+1 (0x40000000)" in in_full

    scratch.write("known-issues.toml", "format = 1\n" + known_issue("wrong", 'cases = "roundf(*)"'))
    output = assert_red(scratch, "/wrong$", "XPASS", "no longer shows wrong-bug")
    assert "roundf(f32 0x1p-1)" in output


def test_a_run_of_nothing_fails_under_every_runner_unless_asked_for(tmp_path: Path) -> None:
    scratch = ScratchSuite(tmp_path, TIEBREAK_DEVICE="auto", TIEBREAK_TOOLS_FROM="")
    for name in ("right.cu", "right.reference_output", "rejected.compile.cu"):
        scratch.write(name, Path(__file__).with_name("programs").joinpath(name).read_text())
    scratch.configure(CMAKE_DISABLE_FIND_PACKAGE_MPFR="ON")
    scratch.build("tiebreak-tests")
    for asked, status in (("auto", 1), ("none", 0)):
        env = {"TIEBREAK_DEVICE": asked, "CUDA_VISIBLE_DEVICES": ""}
        for finished in (
            scratch.tiebreak("run", env=env),
            scratch.ctest("--output-on-failure", env=env),
            scratch.lit("-v", env=env),
        ):
            assert bool(finished.returncode) == status, finished.stdout
            assert ("install libmpfr-dev" in finished.stdout) == status


@pytest.mark.parametrize(
    "name",
    [
        "rigth.reference_output",
        "Right.reference_output",
        "right.cu.reference_output",
        "old/right.reference_output",
        "right.reference-output",
        "right.reference_ouput",
        "right_reference_output",
        "right.reference_output.txt",
    ],
)
def test_a_reference_that_nothing_reads_is_an_error(scratch: ScratchSuite, name: str) -> None:
    stray = scratch.sources / name
    stray.parent.mkdir(exist_ok=True)
    (scratch.sources / "right.reference_output").rename(stray)
    try:
        for finished in (scratch.tiebreak("run"), scratch.ctest("-V", "-R", "/sqrt")):
            assert finished.returncode != 0
            assert f"{stray} is the reference file of no program" in finished.stdout
            assert f"the nearest is {scratch.sources}/right.cu" in finished.stdout
    finally:
        stray.unlink()


def test_a_backup_beside_a_reference_is_no_error(scratch: ScratchSuite) -> None:
    backup = scratch.write("right.reference_output.orig", "")
    try:
        succeeded(scratch.tiebreak("test", scratch.test("right").name))
    finally:
        backup.unlink()


def test_a_gap_in_the_executor_is_loud_and_not_a_pass(scratch: ScratchSuite) -> None:
    finished, result = run_one(scratch, "/gap$")
    assert (finished.returncode, result.code) == (1, "UNSUPPORTED")
    assert "%clock" in result.reason
    assert result.reason in finished.stdout
    assert "nothing was tested" in finished.stdout


def test_compile_tests_alone_do_not_keep_a_run_green(scratch: ScratchSuite) -> None:
    selection = ["--filter", r"^nvrtc.*/(right|sqrt|rejected\.compile)$"]
    finished = scratch.tiebreak("run", *selection, env={"EXECUTOR_OPTIONS": "--ptx=/absent"})
    assert finished.returncode == 1
    assert "Tests: 1 PASS, 2 UNSUPPORTED" in finished.stdout
    assert "FAILED: no program could run for nvrtc-" in finished.stdout


@pytest.mark.parametrize(
    ("arguments", "env", "message"),
    [
        (["--filter", "no such test"], {}, "no tests match the filter"),
        (["--filter", "("], {}, "not a regular expression"),
        (["--junit", "absent/junit.xml"], {}, "there is no folder"),
        (["--shard", "3/2"], {}, "give I/N"),
        (["--shard", "99/99"], {}, "has no tests"),
        ([], {"TIEBREAK_DEVICE": "gpu", "CUDA_VISIBLE_DEVICES": ""}, "there is no GPU"),
    ],
)
def test_a_run_that_cannot_start_leaves_no_results(
    scratch: ScratchSuite, arguments: list[str], env: dict[str, str], message: str
) -> None:
    stale = scratch.root / "results.json"
    stale.write_text("green")
    finished = scratch.tiebreak("run", *arguments, env=env)
    (line,) = finished.stdout.splitlines()
    assert (finished.returncode, stale.exists()) == (2, False)
    assert message in line


def test_no_output_replaces_another_file_of_the_suite(scratch: ScratchSuite) -> None:
    finished = scratch.tiebreak("run", "--junit", str(scratch.root / "results.json"))
    assert (finished.returncode, "where the results go" in finished.stdout) == (2, True)

    scratch.write("known-issues.toml", "format = 1\n")
    issues = scratch.load().known_issue_files[-1]
    finished = scratch.tiebreak("findings", "--output", str(issues))
    assert (finished.returncode, issues.read_text()) == (2, "format = 1\n")


def test_a_known_issue_must_name_a_test(scratch: ScratchSuite) -> None:
    scratch.write("known-issues.toml", "format = 1\n" + known_issue("rigth", 'cases = "*"'))
    for finished in (scratch.tiebreak("run"), scratch.lit(), scratch.ctest("-V", "-R", "/right")):
        assert finished.returncode != 0
        assert "which is no test; the nearest is scratch/right" in finished.stdout


def test_lit_takes_a_part_of_a_name_as_a_path(scratch: ScratchSuite) -> None:
    name = scratch.test("right").name
    variant = name.partition("/")[0]
    listed = succeeded(run("lit", "--show-tests", scratch.root / variant)).stdout
    assert re.findall(":: (.*)", listed) == sorted(
        test.name for test in scratch.load().tests if test.variant.name == variant
    )
    assert "Passed: 1" in succeeded(run("lit", scratch.root / name)).stdout
    mistyped = run("lit", scratch.root / "absent")
    assert (mistyped.returncode, "did not discover any tests" in mistyped.stdout) == (2, True)


def junit_states(path: Path) -> dict[str, str]:
    states = {}
    for case in ElementTree.parse(path).iter("testcase"):
        folder, name = case.attrib["classname"], case.attrib["name"]
        # lit puts the folders in the class name, and respells their dots.
        name = name if "/" in name else f"{folder.removeprefix('Tiebreak.')}/{name}"
        tags = {child.tag for child in case} & {"failure", "skipped"}
        states[name.replace(".", "_")] = tags.pop() if tags else "fine"
    return states


def test_ctest_lit_and_the_command_agree(scratch: ScratchSuite, tmp_path: Path) -> None:
    issues = known_issue("broken", 'stage = "compile"\ndiagnostic = "no_such_name"')
    issues += known_issue("right", 'cases = "*"')
    scratch.write("known-issues.toml", f"format = 1\n{issues}")

    # lit's variables must not change what the command selects or decides.
    finished = scratch.tiebreak("run", env={"LIT_FILTER": "sqrt", "LIT_OPTS": "--ignore-fail"})
    assert finished.returncode == 1
    tests = results.load(scratch.root / "results.json").tests
    assert len(tests) == len(scratch.load().tests)
    assert {test.program: test.code for test in tests if test.code != "PASS"} == {
        "scratch/broken": "XFAIL",
        "scratch/gap": "UNSUPPORTED",
        "scratch/right": "XPASS",
        "scratch/sqrt": "FAIL",
        "scratch/two_minds": "FAIL",
        "scratch/wrong": "FAIL",
    }
    states = {"PASS": "fine", "XFAIL": "fine", "UNSUPPORTED": "skipped"}
    expected = {test.name.replace(".", "_"): states.get(test.code, "failure") for test in tests}

    report = tmp_path / "junit.xml"
    assert scratch.ctest("--output-junit", str(report)).returncode != 0
    assert junit_states(report) == expected

    from_lit: dict[str, str] = {}
    for shard in (1, 2):
        scratch.lit("--num-shards=2", f"--run-shard={shard}", f"--xunit-xml-output={report}")
        from_lit |= junit_states(report)
    assert from_lit == expected

    second = tmp_path / "second.json"
    scratch.tiebreak("run", "--shard", "2/2", "--output", second)
    assert {t.name.replace(".", "_") for t in results.load(second).tests} == set(
        junit_states(report)
    )
