#include "bench.h"

#include "channel.h"

namespace hunt {
namespace {

Form known_form(const Message &fields) {
  const auto optional_expression = [](const std::string &text) {
    return text.empty() ? std::nullopt : std::optional(parse_expression(text));
  };
  Form form = {fields.at(1), parse_expression(fields.at(3)), fields.at(2) == "rejected"};
  for (const std::string &name : split(fields.at(4), ",")) {
    if (!name.empty())
      form.formats.push_back(format_named(name));
  }
  form.is_of_ptxas = fields[2] == "ptxas";
  form.when = optional_expression(fields.at(5));
  form.gives = optional_expression(fields.at(6));
  form.least_length = std::stoi(fields.at(7));
  form.constants = fields.at(8);
  form.spreads = fields.at(9) == "spreads";
  form.any_spelling = fields.at(10) == "any spelling";
  const auto require_in_pattern = [&](const Expression &node) {
    if (node.kind == Expression::operand && !has_part(form.pattern, node))
      throw Complaint(node.name + " is not in the pattern");
    return true;
  };
  for (const char letter : form.constants)
    require_in_pattern({Expression::operand, {letter}});
  for (const std::optional<Expression> &part : {form.when, form.gives})
    walk(part.value_or(form.pattern), require_in_pattern);
  return form;
}

std::vector<Row> rows_in(const std::string &numbers) {
  std::istringstream words(numbers);
  std::vector<Row> rows;
  for (Row row; words >> row[0] >> row[1] >> row[2] >> row[3];)
    rows.push_back(row);
  return rows;
}

} // namespace

Bench::Bench(const std::string &description) : file(description) {
  std::string line;
  std::getline(file, line);
  const Message fields = split(line, "\t");
  toolchain = {fields.at(0), std::stoi(fields.at(1)), std::stoi(fields.at(2)),
               mode_named(fields.at(3), fields[0] == "clang")};
  on_gpu = fields.at(4) == "gpu";
  read_new_forms();
}

void Bench::read_new_forms() {
  for (std::string line; std::getline(file, line);) {
    const Message fields = split(line, "\t");
    try {
      if (fields[0] == "found")
        forms.add(form_of(fields.at(1), parse_case(fields.at(3)).program, fields[2] == "rejected",
                          fields.at(4) == "any constant", rows_in(fields.at(5))));
      else
        (fields[0] == "known" ? forms : forgotten).add(known_form(fields));
    } catch (const Complaint &complaint) {
      throw Complaint("a form of " + fields[1] + ", " + fields[3] + ": " + complaint.what());
    }
  }
  file.clear();
}

Build Bench::compile(const Source &source, const std::string &note) const {
  if (!(std::ofstream("batch.cu") << source.text << std::flush))
    throw std::runtime_error("cannot write a batch: is the disk full?");
  send({"compile", note});
  const Message reply = receive();
  if (reply.empty())
    std::exit(0);
  if (reply[0] != "ok")
    return {reply[0] == "rejected" ? Build::rejected : Build::no_compiler, reply.at(1)};
  Build build = {Build::ok, "", "", read_file(reply.at(2))};
  build.image = reply[1].empty() ? ptx_in(build.ptx_holder) : read_file(reply[1]);
  return build;
}

std::vector<Verdict> Bench::judge(const Subjects &subjects, const Source &source,
                                  const Build &build) const {
  return Judge(source, build, on_gpu).verdicts(subjects, forms, toolchain.mode);
}

std::optional<size_t> Bench::first_rejected(const Subjects &subjects, Build &failure) const {
  size_t first = 0;
  size_t count = subjects.size();
  bool is_seen = true; // that these fail together, and not only inferred
  while (count > 1 || !is_seen) {
    const size_t half = (count + 1) / 2;
    const auto start = subjects.begin() + first;
    const Build build = compile(batch_source({start, start + half}));
    is_seen = build.status == Build::rejected;
    if (!is_seen && count == 1)
      return {};
    failure = is_seen ? build : failure;
    first += is_seen ? 0 : half;
    count = is_seen ? half : count - half;
  }
  return first;
}

} // namespace hunt
