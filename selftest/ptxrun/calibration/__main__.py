"""Compares the executor with this machine's GPU, form by form, and shows where they differ."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from . import digests
from .forms import Form
from .program import Program, Words

EXAMPLES = 4


def ranks(form: Form, word: int) -> list[int]:
    """For each lane, a number that sorts as its floating-point value does."""
    width = int(re.findall(r"\d+", form.output)[0])
    sign = 1 << (width - 1)
    lanes = [word % (2 * sign), word >> width]
    return [sign - 1 - lane if lane & sign else lane for lane in lanes]


def lies_between(form: Form, low: int, value: int, high: int) -> bool:
    lanes = zip(ranks(form, low), ranks(form, value), ranks(form, high), strict=True)
    return all(first <= middle <= last for first, middle, last in lanes)


def agrees(program: Program, form: Form, gpu: Words, low: Words, high: Words) -> bool:
    if gpu == low:
        return True
    wrong = [n for n, value in enumerate(gpu) if value != low[n]]
    if form.is_approximate:
        wrong = [n for n in wrong if not lies_between(form, low[n], gpu[n], high[n])]
    if wrong:
        print(f"{form.name}: {len(wrong)} of {len(gpu)} differ")
        operands = program.operands(form)
        for n in wrong[:: max(1, len(wrong) // EXAMPLES)][:EXAMPLES]:
            wanted = f"{low[n]:#x}" + f" to {high[n]:#x}" * form.is_approximate
            print(f"  {' '.join(map(hex, operands[n]))}: GPU {gpu[n]:#x}, executor {wanted}")
    return not wrong


def compare(program: Program, forms: list[Form]) -> bool:
    gpu, low = program.on_gpu(forms), program.on_cpu(forms, "low")
    high = low | program.on_cpu([form for form in forms if form.is_approximate], "high")
    agreeing = sum(agrees(program, form, gpu[form], low[form], high[form]) for form in forms)
    print(f"{agreeing} of {len(forms)} forms agree, on {program.samples} samples each")
    return agreeing == len(forms)


def describe_gpu() -> str:
    query = ["nvidia-smi", "--id=0", "--query-gpu=name,driver_version", "--format=csv,noheader"]
    return subprocess.check_output(query, text=True).strip().replace(",", ", driver")


def main() -> int:
    parser = argparse.ArgumentParser(prog="calibration", description=__doc__)
    parser.add_argument("ptxrun", type=Path, help="the executor")
    parser.add_argument("cuda", type=Path, help="a toolkit's root, with bin, include and lib64")
    parser.add_argument("--forms", type=re.compile, default="", help="a regular expression")
    parser.add_argument("--samples", type=int, default=digests.SAMPLES, help="a multiple of 128")
    parser.add_argument("--record", action="store_true", help="if all agree, rewrite the digests")
    options = parser.parse_args()
    if options.record and (options.forms.pattern or options.samples != digests.SAMPLES):
        parser.error("--record takes all forms and the default number of samples")
    with tempfile.TemporaryDirectory() as folder:
        program = Program(options.ptxrun, options.cuda.resolve(), Path(folder), options.samples)
        forms = [form for form in program.forms if options.forms.search(form.name)]
        if not forms:
            parser.error("--forms matches no form")
        if not compare(program, forms):
            return 1
        if options.record:
            digests.write(digests.of_executor(program), describe_gpu())
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"calibration: {error}")
