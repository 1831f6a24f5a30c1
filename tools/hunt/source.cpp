#include "source.h"

#include "layout.h"
#include "lib/text.h"
#include "lib/words.h"
#include "vectors.h"

namespace hunt {
namespace {

// What code needs before it, if it has one of these signs in it.
struct Need {
  const char *signs;
  const char *text;
  const char *in_suite = text;
};

constexpr const char *two_results = "#include <tiebreak/two_results.h>";

static_assert(rows_per_program <= 128, "via_memory has a slot for each thread");

constexpr Need needs[] = {
    {"FLT_|DBL_", "#include <float.h>"},
    {"CUDART_", "#include <math_constants.h>"},
    {"cuC", "#include <cuComplex.h>"},
    {"half|_FP16", "#include <cuda_fp16.h>", "#include <tiebreak/half.h>"},
    {"bfloat16|_BF16", "#include <cuda_bf16.h>", "#include <tiebreak/half.h>"},
    {"fp8", "#include <cuda_fp8.h>", "#include <tiebreak/fp8.h>"},
    {"_Float16|__bf16|_BitInt", "", "#include <tiebreak/clang_types.h>"},
    {"REMAINDER_OF", "#define REMAINDER_OF(f) [](auto p, auto q) { int n; return f(p, q, &n); }",
     two_results},
    {"QUOTIENT_OF",
     "#define QUOTIENT_OF(f) [](auto p, auto q) { int n; f(p, q, &n); return n % 8; }",
     two_results},
    {"FRACTION_OF", "#define FRACTION_OF(f) [](auto p) { return f(p, &p); }", two_results},
    {"INTEGER_OF", "#define INTEGER_OF(f) [](auto p) { f(p, &p); return p; }", two_results},
    {"SIGNIFICAND_OF", "#define SIGNIFICAND_OF(f) [](auto p) { int n; return f(p, &n); }",
     two_results},
    {"EXPONENT_OF", "#define EXPONENT_OF(f) [](auto p) { int n; f(p, &n); return n; }",
     two_results},
    {"with_bits", R"(template <class T> __device__ T with_bits(unsigned long long bits) {
  T value;
  memcpy(static_cast<void *>(&value), &bits, sizeof value);
  return value;
})"},
    {"inexact(", "#define inexact(literal) literal"},
    {"via_memory", R"(template <class T> __device__ T via_memory(T x) {
  __shared__ T slots[128];
  slots[threadIdx.x] = x;
  asm volatile("" ::: "memory");
  return slots[threadIdx.x];
})"},
    {"via_call", "template <class T> __device__ __noinline__ T via_call(T x) { return x; }"},
    {"Vector<",
     "template <class T, int length> using Vector = T __attribute__((ext_vector_type(length)));"},
    {"beside<", R"(template <int lane, class V> __device__ V beside(V one, V others) {
  others[lane] = one[lane];
  return others;
})"},
    {"repeat(", R"(template <class T, class Next> __device__ T repeat(int count, T x, Next next) {
  for (int i = 0; i < count; ++i)
    x = next(x);
  return x;
})"},
    {"trips(", R"(template <class T, class GoesOn, class Next>
__device__ int trips(T first, GoesOn goes_on, Next next) {
  int count = 0;
  for (T x = first; goes_on(x); x = next(x))
    ++count;
  return count;
})"},
};

bool has_word(const std::string &code, const std::string &word) {
  const auto continues = [&](size_t at) { return at < code.size() && std::isalnum(code[at]) != 0; };
  for (size_t at = code.find(word); at != std::string::npos; at = code.find(word, at + 1)) {
    if (!continues(at - 1) && !continues(at + word.size()))
      return true;
  }
  return false;
}

// Code names a _BitInt as the output does, which lets it write a cast as a call.
std::string bit_precise_aliases(const std::string &code) {
  std::string aliases;
  for (const Format format : all_formats) {
    if (is_bit_precise(format) && has_word(code, name_of(format)))
      aliases += std::string("using ") + name_of(format) + " = " + cpp_name({format}) + ";\n";
  }
  return aliases;
}

std::string with_needs(const std::string &code, const char *Need::*which = &Need::text) {
  const std::string aliases = bit_precise_aliases(code);
  std::string head;
  for (const Need &need : needs) {
    for (const std::string &sign : split(need.signs, "|")) {
      const bool is_used = contains(code, sign.c_str()) || contains(aliases, sign.c_str());
      if (is_used && !contains(head, need.*which))
        head.append(need.*which).append("\n");
    }
  }
  head += aliases;
  return head.empty() ? code : head + "\n" + code;
}

std::string spelled(Value x) {
  if (is_floating(x.format) && is_nan(x))
    return x.bits == quiet_nan_bits(x.format) ? "qnan" : "bits(" + hex(x.bits) + ")";
  if (!is_floating(x.format) && magnitude(x) >= bit(63))
    return "bits(" + hex(x.bits) + ")";
  return split(text_of(x, false), " ")[1];
}

std::string spelled(const Allowed &set) {
  if (set.kind == Allowed::nan_kind)
    return same_set(set, quiet_nan(set.format)) ? "nan_like(qnan)" : "nan_like(snan)";
  if (set.kind == Allowed::pattern && is_floating(set.format) && is_nan(set[0]))
    return "same_bits(bits(" + hex(set.members[0]) + "))";
  return set.count == 1 ? spelled(set[0])
                        : "either(" + spelled(set[0]) + ", " + spelled(set[1]) + ")";
}

} // namespace

Source batch_source(const std::vector<const Subject *> &subjects) {
  Source source;
  Layout layout(source.inputs, "in", rows_per_program);
  std::string code;
  for (size_t index = 0; index < subjects.size(); ++index) {
    const Subject &subject = *subjects[index];
    if (index % programs_per_kernel == 0) {
      source.kernels.push_back("kernel" + std::to_string(source.kernels.size()));
      code += (index == 0 ? "" : "}\n") +
              ("extern \"C\" __global__ void " + source.kernels.back()) +
              "(unsigned long long *out, unsigned long long *in) {\n"
              "  out += threadIdx.x, in += threadIdx.x;\n";
    }
    std::vector<Row> rows;
    rows.reserve(subject.points.size());
    for (const Point &point : subject.points)
      rows.push_back(point.row);
    const std::string destination = "*(" + type_name(subject.result) + " *)(out + " +
                                    std::to_string(index * rows_per_program) + ")";
    code += "  { ";
    for (const std::string &line : layout.statements(subject.program, rows, destination))
      code += line + " ";
    code += "}\n";
  }
  source.text = with_needs(code + "}\n");
  return source;
}

Source standalone_source(const Case &one) {
  const Program &program = one.program;
  std::vector<Bits> inputs;
  std::string body;
  for (const std::string &line :
       Layout(inputs, "operands", 1).statements(program, {one.row}, "*result"))
    body += "  " + line + "\n";
  std::string words;
  for (const Bits word : inputs)
    words += (words.empty() ? "" : ", ") + hex(word);
  const std::string data = std::string(program.is_on_vectors() ? "alignas(128) " : "") +
                           "__device__ unsigned long long operands[] = {" + words + "};\n\n";
  return {with_needs((words.empty() ? "" : data) + "extern \"C\" __global__ void kernel(" +
                     type_name(program.result()) + " *result) {\n" + body + "}\n"),
          {"kernel"},
          {}};
}

std::string suite_case(const Case &one, const Lanes &allowed) {
  const Program program = in_judged_lane(one.program);
  std::string types;
  std::string values;
  bool is_uniform = same_set(allowed[0], allowed.back());
  for (size_t i = 0; i < program.operands.size(); ++i) {
    const Type type = program.operands[i];
    types += (i == 0 ? "" : ", ") + type_name(type);
    values += ", " + spelled(lane_of(type, one.row[i], 0));
    is_uniform = is_uniform && lane_of(type, one.row[i], type.lanes - 1).bits ==
                                   lane_of(type, one.row[i], 0).bits;
  }
  const std::string remark =
      one.program.is_on_vectors()
          ? "// Rewrite this with VECTORS of SingleSource/Vectors: it holds one lane.\n"
      : !is_uniform ? "// Rewrite this: it holds the first lane alone, and the lanes differ.\n"
      : allowed[0].count > 2 ? "// Rewrite this: it holds two answers, and more are allowed.\n"
                             : "";
  return with_needs(remark + "check(EXPR(" + type_name(program.result()) + "(" + types + "), " +
                        code_of(program) + ")" + values + ") == " + spelled(allowed[0]) + ";\n",
                    &Need::in_suite);
}

} // namespace hunt
