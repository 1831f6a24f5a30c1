"""The programs of these self-tests. The first goes wrong if the compiler defines FAULT."""

RIGHT_CASE = "[roundf(a) + a * FAULT](f32 0x0p+0)"
FAULTY_CASE = "[roundf(a) + a * FAULT](f32 0x1p+0)"

FILES = {
    "round.cu": """\
#include <tiebreak/test.h>

#ifndef FAULT
#define FAULT 0
#endif

__device__ void tiebreak::cases() {
  auto op = EXPR(float(float), roundf(a) + a * FAULT);
  check(op, 0.0) == 0.0;
  check(op, 1.0) == 1.0;
}
""",
    "round.reference_output": f"""\
{RIGHT_CASE} = f32 0x0p+0
{FAULTY_CASE} = f32 0x1p+0
checked 2 cases
exit 0
""",
    "accepted.compile.cu": """\
#ifdef FAULT
#error no libcall
#endif
__attribute__((global)) void kernel() {}
""",
    # CUDA's headers would take most of the time.
    "CMakeLists.txt": "tiebreak_add_test(accepted.compile.cu FLAGS -nocudainc -nocudalib)",
}


def known_issue(test: str) -> str:
    return (
        'format = 1\n[[issue]]\nid = "our-bug"\ntitle = "A bug"\nreason = "Made up"\n'
        f'[[issue.affects]]\ntest = "{test}"\ncompiler = "clang"\ncases = "{FAULTY_CASE}"\n'
    )
