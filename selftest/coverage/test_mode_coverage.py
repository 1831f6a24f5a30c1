"""Whatever lists the modes knows each one of cmake/Modes.cmake."""

import json
import re
import typing

from scratch_suite import SOURCE_DIR

from tiebreak import known_issues

MODES = re.findall(r"(?m)^_tiebreak_mode\((\S+)", (SOURCE_DIR / "cmake/Modes.cmake").read_text())


def test_a_known_issue_can_name_every_mode():
    assert list(typing.get_args(known_issues.Mode)) == MODES


def test_the_full_preset_has_every_mode():
    presets = json.loads((SOURCE_DIR / "CMakePresets.json").read_text())["configurePresets"]
    [full] = [preset for preset in presets if preset["name"] == "full"]
    assert full["cacheVariables"]["TIEBREAK_MODES"].split(";") == MODES


def test_the_ptx_of_every_mode_is_checked():
    """FileCheck would pass a mode that no line names."""
    for name in ("modes", "sqrt"):
        checks = (SOURCE_DIR / f"SingleSource/PTX/{name}.ptx.cu").read_text()
        assert [mode for mode in MODES if f"// {mode.upper()}:" not in checks] == []
