"""A build tree in whose compiler a test can plant faults."""

import os
from pathlib import Path

from scratch_suite import ScratchSuite

from tiebreak.hunt import groups

BUILD = Path(os.environ["TIEBREAK_BUILD_DIR"])
IDLE_GPU = {"TIEBREAK_DEVICE": "gpu", "LD_LIBRARY_PATH": str(BUILD / "selftest/hunt")}
VARIANT = "nvrtc-cuda-13.0-O3"

# Wrong for one operand, and only beside one constant.
NARROW_FAULT = """
__device__ inline float planted(float x, float y) { return y == 3 && x == 0 ? 1 : fmaxf(x, y); }
#define fmaxf planted
"""
BURIED_CASE = "[fabsf(a) - rintf(fmaxf(b * c, 3.0f))](f32 -0x1p+1, f32 0x0p+0, f32 0x1p+2)"


class Ground:
    def __init__(self, folder, **options):
        self.header = folder / "planted.h"
        self.header.write_text("")
        self.suite = ScratchSuite(
            folder,
            TIEBREAK_NVCC_FLAGS=f"--pre-include={self.header}",
            TIEBREAK_CLANG_FLAGS=f"--include={self.header}",
            TIEBREAK_NVRTC_FLAGS=f"--pre-include={self.header}",
            **options,
        )
        self.suite.write("empty.compile.cu", "")
        self.suite.configure()

    def reset(self, folder):
        self.folder, self.output = folder, folder / "out püt"
        self.plant("")
        for path in self.suite.sources.glob("known-*.toml"):
            path.unlink()
        return self

    def plant(self, text):
        self.header.write_text(text)

    def hunt(self, *arguments, **options):
        return self.suite.tiebreak("hunt", "--output", self.output, *arguments, **options)

    def try_cases(self, *cases, arguments=(VARIANT,), **options):
        (self.folder / "cases.txt").write_text("\n".join(cases))
        return self.hunt("--cases", self.folder / "cases.txt", "-j1", *arguments, **options)

    def groups(self):
        return list(groups.read_all(self.output))
