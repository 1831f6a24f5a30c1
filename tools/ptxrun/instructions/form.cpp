#include "instructions/form.h"

#include <algorithm>
#include <unordered_map>

namespace ptxrun {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::pair<std::string_view, std::string_view> common_lists[] = {
    {"<int>", "{.s16,.s32,.s64,.u16,.u32,.u64}"},
    {"<int8+>", "{.s8,.s16,.s32,.s64,.u8,.u16,.u32,.u64}"},
    {"<int32+>", "{.s32,.s64,.u32,.u64}"},
    {"<bits>", "{.b16,.b32,.b64}"},
    {"<f16>", "{.f16,.f16x2}"},
    {"<bf16>", "{.bf16,.bf16x2}"},
    {"<round>", "{.rn,.rz,.rm,.rp}"},
    {"<integral>", "{.rni,.rzi,.rmi,.rpi}"},
    {"<round?>", "{,.rn,.rz,.rm,.rp}"},
    {"<ftz>", "{,.ftz}"},
    {"<sat>", "{,.sat}"},
    {"<order>", "{.eq,.ne,.lt,.le,.gt,.ge}"},
    {"<compare>", "{.eq,.ne,.lt,.le,.gt,.ge,.equ,.neu,.ltu,.leu,.gtu,.geu,.num,.nan}"},
    {"<logic>", "{.and,.or,.xor}"},
    {"<atomic>", "{,.global,.shared}"},
    {"<memory>", "{,.v2,.v4}{.b8,.b16,.b32,.b64,.s8,.s16,.s32,.s64,.u8,.u16,.u32,.u64,.f32,.f64}"},
};

/// Ordering, scope and caching mean nothing where threads run one after another.
constexpr std::pair<std::string_view, std::string_view> memory_hints[] = {
    {"ld", "weak volatile relaxed acquire cta cluster gpu sys nc ca cg cs lu cv"},
    {"st", "weak volatile relaxed release cta cluster gpu sys wb cg cs wt"},
    {"atom", "relaxed acquire release acq_rel cta cluster gpu sys"},
    {"red", "relaxed release cta cluster gpu sys"},
    {"fence", "sc acquire release acq_rel cta cluster gpu sys"},
    {"membar", "cta gl sys"},
};

constexpr std::pair<std::string_view, Rounding> roundings[] = {
    {"rn", Rounding::NearestEven}, {"rz", Rounding::TowardZero},   {"rm", Rounding::Down},
    {"rp", Rounding::Up},          {"rna", Rounding::NearestAway}, {"rni", Rounding::NearestEven},
    {"rzi", Rounding::TowardZero}, {"rmi", Rounding::Down},        {"rpi", Rounding::Up},
};

constexpr std::pair<std::string_view, unsigned> comparisons[] = {
    {"eq", Equal},
    {"ne", Less | Greater},
    {"lt", Less},
    {"le", Less | Equal},
    {"gt", Greater},
    {"ge", Greater | Equal},
    {"lo", Less},
    {"ls", Less | Equal},
    {"hi", Greater},
    {"hs", Greater | Equal},
    {"equ", Unordered | Equal},
    {"neu", Unordered | Less | Greater},
    {"ltu", Unordered | Less},
    {"leu", Unordered | Less | Equal},
    {"gtu", Unordered | Greater},
    {"geu", Unordered | Greater | Equal},
    {"num", Less | Equal | Greater},
    {"nan", Unordered},
};

constexpr std::pair<std::string_view, Logic> logics[] = {
    {"and", Logic::And}, {"or", Logic::Or}, {"xor", Logic::Xor}};

constexpr std::pair<std::string_view, bool Form::*> flags[] = {
    {"ftz", &Form::ftz},       {"sat", &Form::sat},
    {"relu", &Form::relu},     {"satfinite", &Form::satfinite},
    {"NaN", &Form::keeps_nan}, {"xorsign", &Form::xorsign},
    {"abs", &Form::absolute},  {"cc", &Form::sets_carry},
};

template <class Table, class Value>
bool look_up(const Table &table, std::string_view key, Value &value) {
  for (const auto &entry : table)
    if (entry.first == key) {
      value = entry.second;
      return true;
    }
  return false;
}

Words split(std::string_view text, char separator) {
  Words words;
  for (std::size_t end; (end = text.find(separator)) != text.npos; text.remove_prefix(end + 1))
    words.push_back(text.substr(0, end));
  words.push_back(text);
  return words;
}

bool is_memory_hint(std::string_view mnemonic, std::string_view word) {
  std::string_view list;
  // The first search spares nearly every word the cost of splitting.
  if (!look_up(memory_hints, mnemonic, list) || list.find(word) == list.npos)
    return false;
  const Words hints = split(list, ' ');
  return std::count(hints.begin(), hints.end(), word) != 0;
}

void expand(const std::string &pattern, std::vector<std::string> &forms) {
  const std::size_t open = pattern.find_first_of("<{");
  if (open == pattern.npos) {
    forms.push_back(pattern);
    return;
  }
  const std::size_t length = pattern.find_first_of(">}", open) + 1 - open;
  const std::string_view group = std::string_view(pattern).substr(open, length);
  Words choices(1);
  if (!look_up(common_lists, group, choices[0]))
    choices = split(group.substr(1, length - 2), ',');
  for (std::string_view choice : choices)
    expand(std::string(pattern).replace(open, length, choice), forms);
}

std::vector<std::string> forms_of(const Row &row) {
  std::vector<std::string> forms;
  for (std::string_view pattern : split(row.forms, ' '))
    expand(std::string(pattern), forms);
  return forms;
}

/// One spelling for all that mean the same: the mnemonic, sorted modifiers, then the types.
std::string canonical(std::string_view opcode) {
  const Words words = split(opcode, '.');
  Words modifiers, types;
  for (auto word = words.begin() + 1; word != words.end(); ++word) {
    if (*word == "shared::cta" || *word == "param::entry" || *word == "param::func")
      modifiers.push_back(word->substr(0, word->find(':')));
    else if (!is_memory_hint(words[0], *word))
      (find_type(*word) ? types : modifiers).push_back(*word);
  }
  std::sort(modifiers.begin(), modifiers.end());
  std::string name(words[0]);
  for (const Words *group : {&modifiers, &types})
    for (std::string_view word : *group)
      name.append(".").append(word);
  return name;
}

void apply_modifier(Form &form, std::string_view word) {
  bool Form::*flag = nullptr;
  if (const Type *type = find_type(word)) {
    form.first_type = form.first_type ? form.first_type : type;
    form.type = type;
  } else if (find_space(word) != Space::Generic) {
    form.space = find_space(word);
  } else if (word == "v2" || word == "v4" || word == "v8") {
    form.vector = word[1] - '0';
  } else if (look_up(roundings, word, form.rounding)) {
    form.names_rounding = true;
    form.to_integral = word.back() == 'i';
  } else if (look_up(flags, word, flag)) {
    form.*flag = true;
  } else if (!look_up(comparisons, word, form.comparison)) {
    look_up(logics, word, form.logic); // Any other word only selects the row.
  }
}

// The tables are never destroyed: a program's static destructors may still launch kernels.
const Rows &all_rows() {
  static const Rows &rows = *[] {
    auto *all = new Rows;
    for (const Rows &group :
         {integer_rows(), bit_rows(), comparison_rows(), arithmetic_rows(), conversion_rows(),
          approximate_rows(), memory_rows(), control_rows(), collective_rows()})
      all->insert(all->end(), group.begin(), group.end());
    return all;
  }();
  return rows;
}

const std::unordered_map<std::string, Form> &all_forms() {
  static const auto &forms = *[] {
    auto *all = new std::unordered_map<std::string, Form>;
    for (const Row &row : all_rows())
      for (const std::string &name : forms_of(row)) {
        Form &form = (*all)[canonical(name)];
        form.name = name;
        form.rows.push_back(&row);
        const Words words = split(name, '.');
        for (auto word = words.begin() + 1; word != words.end(); ++word)
          apply_modifier(form, *word);
      }
    return all;
  }();
  return forms;
}

std::string_view describe_operand(const Form &form, const char &letter) {
  constexpr std::pair<std::string_view, std::string_view> words[] = {
      {"=", "="},       {"i", "literal"}, {"P", "pred|pred"}, {"V", "vector"}, {"H", "vector"},
      {"M", "address"}, {"L", "label"},   {"B", "labels"},    {"C", "call"},   {"R", "b32|pred"}};
  std::string_view word;
  return look_up(words, {&letter, 1}, word) ? word : form.operand_type(letter)->name;
}

} // namespace

const Type *Form::operand_type(char letter) const {
  switch (letter) {
  case 'T':
  case 't':
    return type;
  case 'D':
  case 'd':
    return first_type;
  case 'W':
    return find_type(type->name[0] + std::to_string(2 * type->width));
  case 'u':
  case 'i':
    return find_type("u32");
  case 'R':
    return find_type("b32");
  case 'A':
    return find_type("u64");
  case 'p':
  case 'P':
  case 'n':
    return find_type("pred");
  default:
    return nullptr;
  }
}

const Form *find_form(std::string_view opcode) {
  const auto found = all_forms().find(canonical(opcode));
  return found == all_forms().end() ? nullptr : &found->second;
}

std::string list_forms() {
  std::string list;
  for (const Row &row : all_rows())
    for (const std::string &name : forms_of(row)) {
      list += name;
      for (const char &letter : std::string_view(row.operands))
        list.append(" ").append(describe_operand(*find_form(name), letter));
      list += row.evidence == Evidence::Unconfirmed ? " (unconfirmed)\n" : "\n";
    }
  return list;
}

} // namespace ptxrun
