"""Only NVRTC's judgement of the source counts as a rejection."""

import os
from pathlib import Path

import pytest
from scratch_suite import run, succeeded

DRIVER = Path(os.environ["TIEBREAK_BUILD_DIR"]) / "bin/tiebreak-nvrtc"

MOCK = """
#include <stdlib.h>
#include <string.h>
int nvrtcVersion(int *major, int *minor) { *major = 13; *minor = 0; return 0; }
int nvrtcCreateProgram() { return 0; }
int nvrtcCompileProgram() { return atoi(getenv("STATUS")); }
int nvrtcGetProgramLogSize(void *program, size_t *size) { *size = 11; return 0; }
int nvrtcGetProgramLog(void *program, char *log) { strcpy(log, "error: no\\n"); return 0; }
const char *nvrtcGetErrorString(int status) { return "the status by name"; }
"""


@pytest.mark.parametrize(("status", "exit_status"), [(6, 1), (1, 2), (11, 2)])
def test_out_of_memory_and_internal_errors_are_crashes(tmp_path, status, exit_status):
    source, library = tmp_path / "mock.c", tmp_path / "libnvrtc.so.13"
    source.write_text(MOCK)
    succeeded(run("cc", "-shared", "-fPIC", source, "-o", library))
    (tmp_path / "libnvrtc-builtins.so.13.0").symlink_to(library)

    finished = run(DRIVER, library, source, tmp_path / "out", env={"STATUS": str(status)})
    assert finished.returncode == exit_status
    assert ("internal compiler error: the status by name" in finished.stdout) == (exit_status == 2)
