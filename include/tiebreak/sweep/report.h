// Prints a finished sweep: its case line, then what it observed. docs/sweeps.md has the format.
#pragma once

#include "work.h"

namespace tiebreak::sweep {

using detail::end_line;
using detail::put;
using detail::put_decimal;

__device__ TIEBREAK_OUTLINE void put_id(const Entry &entry) {
  detail::current.operation = entry.operation;
  detail::put_operation();
#pragma unroll 1
  for (int i = 0; i < entry.operation.arity; ++i) {
    put(i == 0 ? "(" : ", ");
    put(entry.operation.operands[i]);
    put(' ');
    put(entry.set);
  }
  put(')');
  if (entry.bound != nullptr && entry.bound->domain.text != nullptr) {
    put(" where ");
    put(entry.bound->domain.text);
  }
}

__device__ TIEBREAK_OUTLINE void put_limit(const Limit &limit) {
  if (limit.kind == Limit::undocumented)
    return put("no documented bound");
  put("within ");
  if (limit.kind != Limit::in_ulps) {
    put(limit.kind == Limit::absolute_error ? "absolute " : "relative ");
    return put(limit.amount.text);
  }
  put_decimal(limit.ulps);
  if (limit.amount.text != nullptr) {
    put(" + ");
    put(limit.amount.text);
    put("|x|");
  }
  put(" ulp");
}

__device__ TIEBREAK_OUTLINE Bits sum_of(const Bits (&stripes)[lanes]) {
  Bits sum = 0;
  for (const Bits stripe : stripes)
    sum += stripe;
  return sum;
}

__device__ inline Bits total(unsigned counter) { return sum_of(tally.count[counter]); }

__device__ inline void report_mismatches(const Entry &entry, const Points &points) {
  const Format format = entry.operation.result;
#pragma unroll 1
  for (unsigned slot = 0; slot < mismatches_shown && tally.first_wrong[slot] != 0; ++slot) {
    const Point &point = points.mismatches[slot];
    const Bits operands[] = {point.operands.a, point.operands.b, point.operands.c};
    put(point.wrong ? "# FAIL opaque at " : "# error wrong in the sweep, but not by itself, at ");
    detail::put_operands(operands);
    put(" got ");
    detail::put_value(format, point.got, true);
    if (point.wrong) {
      put(" want ");
      detail::put_value(format, point.wanted, !is_nan({format, point.wanted}));
    }
    if (point.wrong && entry.bound != nullptr) {
      put(' ');
      put_limit(entry.bound->limit);
    }
    detail::end_with_lane(static_cast<int>(point.operands.b));
  }
  if (total(wrong) != 0) {
    printf("# mismatches %llu\n", total(wrong));
    ++detail::totals.failures;
  }
}

__device__ inline void report_coverage(const Entry &entry, const Plan &plan) {
  const Bits planned = Bits{plan.runs} * plan.run_length;
  if (total(checked) != planned || total(strata) != Bits{plan.runs} * (plan.runs - 1) / 2) {
    printf("# error the sweep did not check each of its %llu inputs once: it counted %llu\n",
           planned, total(checked));
    ++detail::totals.failures;
  }
  if (planned == entry.inputs && total(unjudged) == planned)
    detail::report_error("the sweep judged none of its inputs");
  printf("# note checked %llu\n", total(checked));
  if (planned < entry.inputs)
    end_line("# note thinned");
  if (total(unjudged) != 0)
    printf("# note unjudged %llu\n", total(unjudged));
}

__device__ inline void report_digests(const Entry &entry) {
  Bits each[ranges];
  Bits all = 0;
#pragma unroll 1
  for (unsigned range = 0; range < ranges; ++range) {
    each[range] = sum_of(tally.digest[range]);
    all += each[range];
  }
  static_assert(ranges == 16);
  printf("# note digests %016llx %016llx %016llx %016llx %016llx %016llx %016llx %016llx"
         " %016llx %016llx %016llx %016llx %016llx %016llx %016llx %016llx\n",
         each[0], each[1], each[2], each[3], each[4], each[5], each[6], each[7], each[8], each[9],
         each[10], each[11], each[12], each[13], each[14], each[15]);
  if (entry.kind != Entry::exact)
    printf("# open opaque digest 0x%016llx\n", all);
}

__device__ inline void report_distances() {
  static_assert(histogram_bins == 7);
  printf("# note distance %llu\n# note histogram %llu %llu %llu %llu %llu %llu %llu\n",
         tally.distance, total(first_bin), total(first_bin + 1), total(first_bin + 2),
         total(first_bin + 3), total(first_bin + 4), total(first_bin + 5), total(first_bin + 6));
}

__device__ TIEBREAK_OUTLINE void report(const Plan &plan, const Points &points) {
  const Entry &entry = entries[plan.sweep];
  ++detail::totals.cases;
  put_id(entry);
  put(" = ");
  put(entry.operation.result);
  put(" at ");
  put_decimal(entry.inputs);
  put(" inputs, ");
  if (entry.bound == nullptr)
    put("exact");
  else
    put_limit(entry.bound->limit);
  end_line();
  if (detail::report_unevaluated(nullptr))
    return;

  report_mismatches(entry, points);
  report_coverage(entry, plan);
  report_digests(entry);
  if (entry.bound != nullptr)
    printf("# note source %s\n", entry.bound->source);
  if (entry.kind == Entry::against_double)
    report_distances();
  if (entry.kind == Entry::audit_only)
    end_line("# skip needs tiebreak-audit --sweeps");
}

__device__ TIEBREAK_OUTLINE void fill_catalogue(Catalogue &catalogue) {
  detail::Line &line = detail::line;
  catalogue.size = entry_count;
#pragma unroll 1
  for (unsigned sweep = 0; sweep < entry_count; ++sweep) {
    put_id(entries[sweep]);
    const unsigned length = min(static_cast<unsigned>(line.length), max_id_length);
    memcpy(catalogue.sweeps[sweep].id, line.text, length);
    catalogue.sweeps[sweep].id[length] = '\0';
    catalogue.sweeps[sweep].inputs = entries[sweep].inputs;
    line.length = 0;
  }
}

} // namespace tiebreak::sweep
