// Recursive descent over as much of C++'s expressions as tests use.

#include "expression/expression.h"

#include <cctype>
#include <cstring>

namespace audit {
namespace {

constexpr int max_depth = 200;

// Within a level and between them, a longer operator is recognised before its prefix.
constexpr struct {
  const char *text;
  int level;
} binary_operators[] = {{"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 7}, {">=", 7},
                        {"<<", 8}, {">>", 8}, {"|", 3},  {"^", 4},  {"&", 5},  {"<", 7},
                        {">", 7},  {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};

bool is_word(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

bool is_digit(char character) { return character >= '0' && character <= '9'; }

template <class... Nodes> std::vector<Node> list(Nodes... nodes) {
  std::vector<Node> all;
  (all.push_back(std::move(nodes)), ...);
  return all;
}

Node node(Node::Kind kind, std::vector<Node> children, size_t index = 0) {
  return {kind, {}, index, {}, std::move(children)};
}

Node constant(Value value) { return {Node::constant, value, 0, {}, {}}; }

class Parser {
public:
  Parser(std::string source, Format result_format, int outer_depth)
      : text(std::move(source)), result(result_format), depth(outer_depth) {}

  Node whole() {
    Node tree = conditional();
    if (peek() != '\0')
      fail("an operator");
    return tree;
  }

  Node call(const std::string &name, std::vector<Node> operands, Node::Kind kind = Node::call) {
    Call function = find_rule(name, result);
    if (function.rule == nullptr)
      throw Complaint("no rule for " + name +
                      ": add one in tools/audit/rules/ (see docs/audit.md)");
    if (operands.size() > 4)
      throw Complaint(name + " has more than four operands");
    if (function.rule->formula != nullptr) {
      kind = Node::formula;
      operands.push_back(Parser(substituted(function), result, depth + 1).whole());
    }
    return {kind, {}, 0, std::move(function), std::move(operands)};
  }

private:
  static std::string substituted(const Call &function) {
    std::string body;
    for (const char *at = function.rule->formula; *at != '\0'; ++at)
      body += *at == '$' && is_digit(at[1]) ? function.group(*++at - '0') : std::string(1, *at);
    return body;
  }

  [[noreturn]] void fail(const std::string &expected) const {
    throw Complaint("expected " + expected + " after '" + text.substr(0, at) +
                    "': simplify the expression, or add a rule for its whole text in "
                    "tools/audit/rules/ (see docs/audit.md)");
  }

  char peek() {
    while (text[at] == ' ')
      ++at;
    return text[at];
  }

  bool sees(const char *token) {
    return peek() != '\0' && text.compare(at, std::strlen(token), token) == 0;
  }

  bool take(const char *token) {
    const bool found = sees(token);
    at += found ? std::strlen(token) : 0;
    return found;
  }

  void expect(const char *token) {
    if (!take(token))
      fail(token);
  }

  Node cast_to(Format format, Node operand) {
    return call(std::string("static_cast<") + name_of(format) + ">", list(std::move(operand)),
                Node::cast);
  }

  void descend() {
    if (++depth > max_depth)
      throw Complaint("the expression is nested too deeply, or a formula calls itself");
  }

  Node conditional() {
    Node condition = binary(1);
    if (!take("?"))
      return condition;
    descend();
    Node chosen = conditional();
    expect(":");
    Node otherwise = conditional();
    --depth;
    return node(Node::conditional, list(cast_to(Format::boolean, std::move(condition)),
                                        std::move(chosen), std::move(otherwise)));
  }

  Node binary(int least_level) {
    Node left = unary();
    for (;;) {
      const auto *next = std::begin(binary_operators);
      while (next != std::end(binary_operators) && !sees(next->text))
        ++next;
      if (next == std::end(binary_operators) || next->level < least_level)
        return left;
      take(next->text);
      left = combined(next->text, std::move(left), binary(next->level + 1));
    }
  }

  Node combined(const std::string &symbol, Node left, Node right) {
    if (symbol == "&&" || symbol == "||") {
      std::vector<Node> parts =
          list(cast_to(Format::boolean, std::move(left)),
               cast_to(Format::boolean, std::move(right)), constant(boolean(symbol == "||")));
      if (symbol == "||")
        std::swap(parts[1], parts[2]);
      return node(Node::conditional, std::move(parts));
    }
    return call("operator" + symbol, list(std::move(left), std::move(right)),
                symbol == "*"   ? Node::multiply
                : symbol == "+" ? Node::add
                : symbol == "-" ? Node::subtract
                                : Node::call);
  }

  Node unary() {
    descend();
    Node tree;
    if (sees("++") || sees("--"))
      fail("an operand");
    if (const char symbol = peek(); take("-") || take("+") || take("!") || take("~"))
      tree = call(std::string("unary") + symbol, list(unary()),
                  symbol == '-' ? Node::negate : Node::call);
    else if (const Format format = take_cast(); format != Format::none)
      tree = cast_to(format, unary());
    else
      tree = with_lanes(primary());
    --depth;
    return tree;
  }

  Format take_cast() {
    const size_t close = text.find(')', at);
    if (peek() != '(' || close == std::string::npos)
      return Format::none;
    const Format format = find_format(text.substr(at + 1, close - at - 1));
    at = format == Format::none ? at : close + 1;
    return format;
  }

  Node with_lanes(Node tree) {
    if (peek() != '.' || !is_lane(at))
      return tree;
    at += 2;
    return node(Node::lane, list(std::move(tree)), std::string("xyzw").find(text[at - 1]));
  }

  bool is_lane(size_t dot) const {
    return text[dot + 1] >= 'w' && text[dot + 1] <= 'z' && !is_word(text[dot + 2]);
  }

  Node primary() {
    if (take("(")) {
      Node inner = conditional();
      expect(")");
      return inner;
    }
    if (take("{"))
      return node(Node::pack, operands_until("}"));
    if (is_digit(peek()) || (peek() == '.' && is_digit(text[at + 1])))
      return constant(parse_literal(take_number()));
    const std::string name = take_name();
    if (name.size() == 1 && name[0] >= 'a' && name[0] <= 'd')
      return node(Node::operand, {}, name[0] - 'a');
    if (name == "true" || name == "false")
      return constant(boolean(name == "true"));
    return called(name);
  }

  Node called(const std::string &name) {
    std::vector<Node> operands;
    if (take("(\"")) {
      // Only nan() takes a string, and no answer depends on it.
      while (text[at] != '"' && text[at] != '\0')
        ++at;
      expect("\")");
    } else if (take("(")) {
      operands = operands_until(")");
    } else if (take("{")) {
      operands = operands_until("}");
    }
    std::string type = name;
    if (!take_prefix(type, "static_cast<") || !take_suffix(type, ">"))
      type = name;
    if (const Format format = find_format(type); format != Format::none && operands.size() < 2)
      return cast_to(format, operands.empty() ? constant(boolean(false)) : std::move(operands[0]));
    return call(name, std::move(operands));
  }

  std::vector<Node> operands_until(const char *close) {
    std::vector<Node> operands;
    while (!take(close)) {
      if (!operands.empty())
        expect(",");
      operands.push_back(conditional());
    }
    return operands;
  }

  // As the preprocessor delimits one.
  std::string take_number() {
    const size_t start = at;
    while (is_word(text[at]) || text[at] == '.' || text[at] == '\'' ||
           ((text[at] == '+' || text[at] == '-') && std::strchr("eEpP", text[at - 1]) != nullptr))
      ++at;
    return text.substr(start, at - start);
  }

  // With its namespaces, template arguments and members other than lanes.
  std::string take_name() {
    take("::");
    const size_t start = at;
    while (is_word(text[at])) {
      while (is_word(text[at]))
        ++at;
      at = past_template_arguments();
      if (text.compare(at, 2, "::") == 0)
        at += 2;
      else if (text[at] == '.' && !is_lane(at))
        ++at;
    }
    if (at == start)
      fail("an operand");
    return text.substr(start, at - start);
  }

  // clang-format puts a space before a < that compares.
  size_t past_template_arguments() const {
    int open = 0;
    for (size_t i = at; text[at] == '<' && i < text.size(); ++i) {
      open += text[i] == '<' ? 1 : text[i] == '>' ? -1 : 0;
      if (open == 0)
        return i + 1;
      if (!is_word(text[i]) && std::strchr("<>:, ", text[i]) == nullptr)
        break;
    }
    return at;
  }

  std::string text;
  size_t at = 0;
  Format result;
  int depth;
};

} // namespace

Node parse_operation(const std::string &text, size_t arity, Format result) {
  std::string inner = text;
  const bool is_expression = take_prefix(inner, "[") && take_suffix(inner, "]");
  if (is_expression)
    take_prefix(inner, "constexpr ");
  const std::string name = is_expression ? "[" + inner + "]" : text;
  if (is_expression && find_rule(name, result).rule == nullptr)
    return Parser(inner, result, 0).whole();
  std::vector<Node> operands;
  while (operands.size() < arity)
    operands.push_back(node(Node::operand, {}, operands.size()));
  return Parser("", result, 0).call(name, std::move(operands));
}

} // namespace audit
