#include "core/advise/script.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/flow/tokens.h"
#include "core/repair/problems.h"

namespace rinse::advise {
namespace {

constexpr size_t width = 100;

}  // namespace

std::string Script::name(std::string_view column) const {
  // Words of the flow language that SQL does not reserve.
  constexpr auto words = std::to_array<std::string_view>({"by", "key", "let", "max", "until"});
  const bool is_word = std::find(words.begin(), words.end(), column) != words.end();
  return is_word ? fmt::format("\"{}\"", column) : quote_name(column);
}

void Script::comment(std::string_view words, size_t indent) {
  std::string rest(words);
  std::replace_if(
      rest.begin(), rest.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
  const size_t room = width - indent - 3;
  while (!rest.empty()) {
    const size_t end = rest.size() <= room ? rest.size() : rest.rfind(' ', room);
    result_.program += fmt::format("{:{}}-- {}\n", "", indent, rest.substr(0, end));
    rest.erase(0, std::min(end, rest.size() - 1) + 1);
  }
}

void Script::say(std::string_view words) {
  result_.program += '\n';
  comment(words, 0);
}

void Script::write(const Line& line, size_t indent) {
  comment(line.why, indent);
  result_.program += std::string(indent, ' ') + line.sql + '\n';
}

void Script::write_list(const std::vector<Line>& items, size_t indent, std::string_view end) {
  for (const Line& item : items) {
    write({item.sql + std::string(&item == &items.back() ? end : ","), item.why}, indent);
  }
}

std::string Script::write(std::string_view kind, const Step& step, std::string_view from) {
  say(step.why);
  write({fmt::format("CREATE {} {} FROM {}", kind, step.name, from)});
  for (const Line& clause : step.clauses) write(clause, 2);
  std::vector<Line> items = step.select;
  if (items[0].sql.starts_with('*')) {
    write({"SELECT " + items[0].sql + (items.size() == 1 ? ";" : ",")}, 2);
    items.erase(items.begin());
  } else {
    write({"SELECT"}, 2);
  }
  write_list(items, 4, ";");
  return step.name;
}

void Script::doubt(std::string_view table, const Doubt& doubt) {
  say(fmt::format("TO DECIDE: {}. {}", doubt.message, doubt.hint));
  result_.doubts.push_back({fmt::format("{}: {}", table, doubt.message), doubt.hint});
}

void Script::append(const Suggestion& part) {
  result_.program += part.program;
  result_.doubts.insert(result_.doubts.end(), part.doubts.begin(), part.doubts.end());
}

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string shown(Cell value) { return repair::shown(value, 40); }

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  std::string list;
  for (const std::string& item : items) flow::append(list, item, separator);
  return list;
}

std::string wrapped(const std::vector<std::string>& items, size_t indent) {
  constexpr size_t room = 64;
  std::vector<std::string> lines(1);
  for (const std::string& item : items) {
    if (!lines.back().empty() && lines.back().size() + item.size() > room) lines.emplace_back();
    flow::append(lines.back(), item);
  }
  return joined(lines, ",\n" + std::string(indent, ' '));
}

std::string Evidence::told(std::string_view noun) const {
  return fmt::format("{}{} {}", counted(rows, noun), rows == 1 ? ":" : ", such as", shown(example));
}

}  // namespace rinse::advise
