"""The integer model agrees with MPFR, and none of its functions escapes the comparison."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_model_agrees_with_mpfr(audit):
    done = audit("--model")
    assert (done.returncode, done.stderr) == (0, "")
    assert re.fullmatch(r"the model differs from MPFR in 0 of \d{8,} results\n", done.stdout)


def text_of(folder, pattern):
    return "".join(path.read_text(encoding="utf-8") for path in (ROOT / folder).glob(pattern))


def test_every_function_is_compared_or_serves_one_that_is():
    model = re.sub("//.*", "", text_of("include/tiebreak/model", "*.h"))
    parts = re.split(r"^TIEBREAK_(?:MODEL|FUNCTION)[^(]* (\w+)\(", model, flags=re.M)
    bodies = dict(zip(parts[1::2], parts[2::2], strict=True))
    assert "fused_multiply_add" in bodies

    check = text_of("tools/audit/model", "*.cpp")
    pending = re.findall(r"(?:model::|SAME\w*\()(\w+)", check)
    while pending:
        pending += re.findall(r"(\w+)\(", bodies.pop(pending.pop(), ""))
    assert not list(bodies), "add these to tools/audit/model/model.cpp"
