#include "forms.h"

#include "constants.h"
#include "lib/mpfr/rules.h"
#include "spellings.h"

namespace hunt {
namespace {

using Bindings = std::array<const Expression *, max_operands>;

bool is_fixed(const Expression &node) {
  return !has_part(node, Expression::operand) && !has_part(node, Expression::carried);
}

bool same_value(const Expression &a, const Expression &b) {
  const Lanes first = evaluate(a, {});
  const Lanes second = evaluate(b, {});
  return same_set(forgetting_payload(first[0]), forgetting_payload(second[0])) &&
         same_set(forgetting_payload(first.back()), forgetting_payload(second.back()));
}

bool binds(const Form &form, const Expression &pattern, const Expression &node, Bindings &bound) {
  if (pattern.kind == Expression::operand) {
    const Expression *&binding = bound[index_of(pattern)];
    binding = binding == nullptr ? &node : binding;
    return same(*binding, node) ||
           (is_fixed(*binding) && is_fixed(node) && same_value(*binding, node));
  }
  // The whole of a pattern is never a mere constant: static_cast<int>(1e9) is a conversion.
  if (&pattern != &form.pattern && is_constant(pattern))
    return is_fixed(node) && (form.takes_any_constant || same_value(pattern, node));
  if (pattern.kind != node.kind || pattern.children.size() != node.children.size() ||
      !(form.any_spelling ? spell_one_operation(pattern.name, node.name)
                          : pattern.name == node.name))
    return false;
  for (size_t i = 0; i < pattern.children.size(); ++i) {
    if (!binds(form, pattern.children[i], node.children[i], bound))
      return false;
  }
  return true;
}

std::optional<Bindings> matched(const Form &form, const Expression &node, const Program &program) {
  Bindings bound = {};
  if (program.vector.length < form.least_length || !binds(form, form.pattern, node, bound))
    return {};
  for (const char letter : form.constants) {
    if (!is_fixed(*bound[letter - 'a']))
      return {};
  }
  const std::vector<Format> &formats = form.formats;
  if (!formats.empty() && bound[0] != nullptr &&
      std::find(formats.begin(), formats.end(), program.type_of(*bound[0]).format) == formats.end())
    return {};
  return bound;
}

// The condition of a form that does not compile is on its constants.
bool may_hold(const Expression &condition, const Bindings &bound) {
  const Expression filled =
      rewritten(condition, [&](const Expression &part) -> std::optional<Expression> {
        return part.kind == Expression::operand ? std::optional(*bound[index_of(part)])
                                                : std::nullopt;
      });
  return contains(evaluate(call("static_cast<bool>", {filled}), {})[0], boolean(true));
}

bool is_known_right(const Form &form, const Bindings &bound, const Case &one, Mode mode) {
  if (form.right_rows.empty())
    return false;
  const auto is_one_value = [](const Allowed &set) { return set.is_listed() && set.count == 1; };
  Row row = {};
  for (size_t i = 0; i < bound.size(); ++i) {
    if (bound[i] == nullptr)
      continue;
    if (has_part(*bound[i], Expression::carried))
      return false;
    const Lanes value = allowed_at(*bound[i], one, mode);
    if (!std::all_of(value.begin(), value.end(), is_one_value))
      return false;
    row[i] = first_bits(value, one.program.type_of(*bound[i]));
  }
  return std::find(form.right_rows.begin(), form.right_rows.end(), row) != form.right_rows.end();
}

template <class Test> bool occurs(const Form &form, const Program &program, Test may_be_at_fault) {
  bool found = false;
  walk(program.expression, [&](const Expression &node) {
    const std::optional<Bindings> bound = matched(form, node, program);
    found = found || (bound && may_be_at_fault(*bound));
    return !found;
  });
  return found;
}

// A match whose fault may show in this node. It spreads as far as all else is constant.
std::optional<Bindings> reaching(const Form &form, const Expression &node, const Program &program) {
  if (!form.spreads)
    return matched(form, node, program);
  std::optional<Bindings> bound;
  const Expression rest = rewritten(node, [&](const Expression &part) -> std::optional<Expression> {
    const std::optional<Bindings> here = matched(form, part, program);
    bound = bound ? bound : here;
    return here ? std::optional(Expression{Expression::literal, "0"}) : std::nullopt;
  });
  return is_fixed(rest) && is_floating(program.type_of(node).format) ? bound : std::nullopt;
}

// The program's expression, in which each match of one of the forms may also be what that gives.
Expression faulty(const Expression &node, const std::vector<const Form *> &forms,
                  const Program &program) {
  Expression right = node;
  for (size_t i = 0; i < node.children.size(); ++i)
    right.children[i] = faulty(node.children[i], forms, program);
  for (const Form *form : forms) {
    const std::optional<Bindings> bound = reaching(*form, node, program);
    if (!bound)
      continue;
    const Type result = program.type_of(node);
    const std::string type = std::string("<") + name_of(result.format) + ">";
    Expression wrong = {Expression::pack, ""};
    for (int lane = 0; lane < result.lanes; ++lane) {
      const auto of_lane = [&](const Expression &whole) {
        return result.lanes == 1 ? whole : Expression{Expression::lane, {"xy"[lane]}, {whole}};
      };
      const auto filled = [&](const Expression &text) {
        return rewritten(text, [&](const Expression &part) -> std::optional<Expression> {
          if (part.kind == Expression::carried && form->spreads)
            return of_lane(node);
          if (part.kind != Expression::operand)
            return {};
          return of_lane(faulty(*(*bound)[index_of(part)], forms, program));
        });
      };
      Expression given = form->gives ? call("static_cast" + type, {filled(*form->gives)})
                                     : call("unknown" + type, {});
      if (form->when)
        given = {
            Expression::conditional, "", {filled(*form->when), std::move(given), of_lane(right)}};
      wrong.children.push_back(std::move(given));
    }
    right = call("either_of" + type, {std::move(right), std::move(wrong)});
  }
  return right;
}

} // namespace

Form form_of(const std::string &name, const Program &program, bool is_rejected,
             bool takes_any_constant, std::vector<Row> right_rows) {
  Form form = {name, program.expression, is_rejected};
  if (!program.operands.empty())
    form.formats = {program.operands[0].format};
  form.takes_any_constant = takes_any_constant;
  form.least_length = program.vector.length;
  form.right_rows = std::move(right_rows);
  return form;
}

const Form *Forms::rejecting(const Program &program) const {
  for (const Form &form : all) {
    const auto meets_condition = [&](const Bindings &bound) {
      return !form.when || may_hold(*form.when, bound);
    };
    if (form.is_rejected && occurs(form, program, meets_condition))
      return &form;
  }
  return nullptr;
}

const Form *Forms::explaining(const Case &one, Bits got, Mode mode, bool may_be_ptxas) const {
  const Program &program = one.program;
  const auto explain = [&](const std::vector<const Form *> &forms) {
    return !wrong_lane(allowed_at(faulty(program.expression, forms, program), one, mode),
                       program.result(), got);
  };
  std::vector<const Form *> present;
  for (const Form &form : all) {
    const auto may_be_wrong = [&](const Bindings &bound) {
      return !is_known_right(form, bound, one, mode);
    };
    if (form.is_rejected || (form.is_of_ptxas && !may_be_ptxas) ||
        !occurs(form, program, may_be_wrong))
      continue;
    if (explain({&form}))
      return &form;
    present.push_back(&form);
  }
  // Two faults may meet in one program. The last of those that it takes is credited.
  for (auto last = present.begin(); last != present.end(); ++last) {
    if (last != present.begin() && explain({present.begin(), last + 1}))
      return *last;
  }
  return nullptr;
}

} // namespace hunt
