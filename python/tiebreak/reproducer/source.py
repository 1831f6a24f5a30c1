"""The text of a reproducer: its opening comment, its kernel and the program around that."""

import json
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Template

from tiebreak import case_ids
from tiebreak.known_issues import Issue
from tiebreak.reproducer import operation, values
from tiebreak.reproducer.operation import OPERAND_NAMES, Operand, Operation
from tiebreak.results import Case, Device, Mismatch, TestResult, Toolchain

_FROM_BITS = """\
template <class T> __host__ __device__ T from_bits(unsigned long long bits) {
  T value;
  memcpy(static_cast<void *>(&value), &bits, sizeof value);
  return value;
}
"""
_PATHS = {
    "literal": " with operands that the compiler can see",
    "opaque": " with operands known only at run time",
}


@dataclass(frozen=True)
class Fault:
    """One wrong value, and where it was seen."""

    test: TestResult
    case: Case
    mismatch: Mismatch
    toolchain: Toolchain
    device: Device
    issues: Sequence[Issue]


def render(fault: Fault, file_name: str) -> str:
    """Raises NotSimple unless the case's id says all that the kernel must do."""
    op = operation.recover(fault.test.program, fault.case, fault.mismatch)
    held = values.format_of(fault.mismatch.want)
    is_nvrtc = fault.toolchain.compiler == "nvrtc"
    named = dict(zip(OPERAND_NAMES, op.operands, strict=False))
    passed = named if fault.mismatch.path == "opaque" else {}

    offset, shift = divmod(op.lane * held.stride, 8)
    ending = [f"got >>= {shift};"] if shift else []
    if held.width % 8:
        ending.append(f"got &= {(1 << held.width) - 1:#x};")
    report = json.dumps(f"got 0x%0{-(-held.width // 4)}llx, want {fault.mismatch.want}\n")
    if right := values.acceptance(fault.mismatch.want):
        verdict = f"return {right} ? 0 : 1;"
    else:
        seen = values.parse(fault.mismatch.got).bits
        verdict = f"return got == {seen:#x} ? 1 : 0; // another result may be out of bounds too"
    ending += [f"printf({report}, got);", verdict]
    fields = {
        # A line break or a final backslash in a name would end or extend the comment.
        "comment": "\n".join(_commented(line) for line in _comment(fault, op, file_name)),
        "device_code": _device_code(op, named, passed, is_nvrtc),
        "filling": f"{values.filling(fault.mismatch.want):#x}",
        "result_type": op.result_type,
        "size": -(-held.width // 8),
        "ending": "\n".join(f"  {line}" for line in ending),
    }
    if is_nvrtc:
        includes = ['"-I" CUDA "/include"', '"-I" CUDA "/include/cccl"'] if op.headers else []
        fields |= {
            "options": ", ".join([*map(json.dumps, _flags(fault, "-arch=")), *includes]),
            "operands": "".join(map(_as_words, passed, passed.values())),
            "arguments": ", ".join(["&result", *passed]),
            "address": f"result + {offset}" if offset else "result",
        }
    else:
        fields |= {
            "arguments": ", ".join(["result", *map(_spelled, passed.values())]),
            "address": f"reinterpret_cast<char *>(result) + {offset}" if offset else "result",
        }
    template = Path(__file__).with_name("nvrtc.cu.in" if is_nvrtc else "runtime.cu.in")
    return Template(template.read_text(encoding="utf-8")).substitute(fields)


def _commented(line: str) -> str:
    return f"// {' '.join(line.splitlines())}".rstrip(" \\")


def _device_code(
    op: Operation, named: dict[str, Operand], passed: dict[str, Operand], is_nvrtc: bool
) -> str:
    spelled = [_spelled(operand) for operand in op.operands]
    needs_bits = any("from_bits" in text for text in spelled) and not (is_nvrtc and passed)
    host_headers = [] if is_nvrtc else ["cstdio", "cstring"] if needs_bits else ["cstdio"]
    includes = "".join(f"#include <{name}>\n" for name in sorted({*op.headers, *host_headers}))

    parameters = [f"{op.result_type} *result", *(f"{o.type} {name}" for name, o in passed.items())]
    body = [f"{o.type} {name} = {_spelled(o)};" for name, o in named.items() if not passed]
    body += filter(None, [op.code.statement, f"*result = {op.code.expression};"])
    linkage = 'extern "C" ' if is_nvrtc else ""
    kernel = "\n  ".join([f"{linkage}__global__ void kernel({', '.join(parameters)}) {{", *body])
    helper = _FROM_BITS.replace("__host__ ", "") if is_nvrtc else _FROM_BITS
    declaration = op.code.declaration and f"{op.code.declaration}\n"
    return "\n".join(filter(None, [includes, helper * needs_bits, declaration, kernel + "\n}"]))


def _packed(operand: Operand) -> int:
    stride = operand.value.format.stride
    return sum(operand.value.bits << lane * stride for lane in range(operand.lanes))


def _spelled(operand: Operand) -> str:
    """A literal where C++ has one that no compiler can misread, and bits otherwise."""
    held, number = operand.value.format, operand.value.number
    if operand.type == "double2":
        return "double2{{{0}, {0}}}".format(_spelled(Operand("double", operand.value, 1)))
    if not held.exponent_bits:
        if abs(int(number.replace("true", "1").replace("false", "0"))) < 1 << 63:
            return number
        return f"static_cast<{operand.type}>({operand.value.bits:#x})"
    size = operand.value.bits & held.sign - 1
    is_normal = size == 0 or 1 << held.fraction_bits <= size <= held.largest
    if operand.type in ("float", "double") and is_normal:
        return number + "f" * (operand.type == "float")
    return f"from_bits<{operand.type}>({_packed(operand):#x})"


def _as_words(name: str, operand: Operand) -> str:
    bits = _packed(operand)
    words = ", ".join(f"{word:#x}" for word in (bits % (1 << 64), bits >> 64))
    return f"  unsigned long long {name}[] = {{{words}}}; // {operand.value.number}\n"


def _flags(fault: Fault, architecture_option: str) -> list[str]:
    built = fault.toolchain.architectures
    architecture = fault.device.architecture if fault.device.architecture in built else built[0]
    flags = (*fault.toolchain.flags, *fault.test.flags)
    return [architecture_option + architecture, *(f for f in flags if "TIEBREAK_" not in f)]


def build_commands(fault: Fault, op: Operation, file_name: str) -> list[str]:
    """For a shell in which $CUDA is the toolkit's root. They make the program `repro`."""
    source = shlex.quote(f"./{file_name}" if file_name.startswith("-") else file_name)
    libraries = '-L"$CUDA/lib64" -Wl,-rpath,"$CUDA/lib64"'
    if fault.toolchain.compiler == "nvrtc":
        paths = f'-DCUDA="\\"$CUDA\\"" -I"$CUDA/include" {libraries} -L"$CUDA/lib64/stubs"'
        return [f"c++ -x c++ {source} {paths} -lnvrtc -lcuda -o repro"]
    if fault.toolchain.compiler == "nvcc":
        return [f'"$CUDA/bin/nvcc" {shlex.join(_flags(fault, "-arch="))} {source} -o repro']
    flags = shlex.join(_flags(fault, "--cuda-gpu-arch="))
    if any(header.startswith("cuda/") for header in op.headers):
        flags += ' -I"$CUDA/include/cccl"'
    return [
        f'clang++ --cuda-path="$CUDA" {flags} -c {source} -o repro.o',
        f"c++ repro.o {libraries} -lcudart -o repro",
    ]


def _comment(fault: Fault, op: Operation, file_name: str) -> Iterator[str]:
    case, mismatch, toolchain, device = fault.case, fault.mismatch, fault.toolchain, fault.device
    when = _PATHS.get(mismatch.path, "") if op.operands else ""
    code = op.code
    subject = case_ids.operation(case.id) if code.statement or code.declaration else code.expression
    yield f"Wrong result{when}: {subject}"
    yield ""
    for name, operand in zip(OPERAND_NAMES, op.operands, strict=False):
        yield f"  {name:<8} {operand.type} {operand.value.number}"
    yield f"  got      {mismatch.got}"
    yield f"  want     {mismatch.want}"
    if case.mismatch_count > 1:
        yield f"  This is the first of {case.mismatch_count:,} wrong results that the test saw."
    yield ""
    yield f"Compiler:  {'NVRTC, ' * (toolchain.compiler == 'nvrtc')}{toolchain.banner}"
    yield f"CUDA:      {toolchain.cuda_version}"
    if device.kind == "gpu":
        yield f"Device:    {device.name} ({device.architecture}, driver for CUDA {device.driver})"
    else:
        yield "Device:    none; the PTX was interpreted on a CPU"
    yield f"Found by:  Tiebreak, {fault.test.name}"
    for issue in fault.issues:
        yield f"Known as:  {issue.id} {issue.report}"
    yield ""
    yield "With CUDA set to the toolkit's root, this exits with 1 while the result is wrong:"
    for command in [*build_commands(fault, op, file_name), "./repro"]:
        yield f"  $ {command}"
