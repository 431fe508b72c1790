#include "core/merge/habits.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/semantics/as_read.h"
#include "core/text/fold.h"
#include "core/text/words.h"

namespace rinse::merge {
namespace {

// Each of these two visits the fields of the habits in the order in which they are stored.
class TextWriter {
 public:
  std::vector<std::string> texts;

  template <typename Number>
  void number(const Number& value, double /*least*/, double /*most*/) {
    texts.push_back(fmt::format("{}", static_cast<double>(value)));
  }
  void text(const std::string& value) { texts.push_back(value); }
  void counts(const match::Frequencies& value) { texts.push_back(value.to_text()); }
  template <typename List>
  void size(const List& list) {
    number(list.size(), 0, 0);
  }
  template <typename Optional>
  void presence(const Optional& value) {
    number(value.has_value(), 0, 1);
  }
};

class TextReader {
 public:
  explicit TextReader(std::span<const std::string> texts) : texts_(texts) {}
  bool has_succeeded() const { return is_sound_ && texts_.empty(); }

  template <typename Number>
  void number(Number& value, double least, double most) {
    const std::string_view digits = next();
    double read = least - 1;
    std::from_chars(digits.begin(), digits.end(), read);
    is_sound_ = is_sound_ && read >= least && read <= most;
    if (is_sound_) value = static_cast<Number>(read);
  }
  void text(std::string& value) { value = next(); }
  void counts(match::Frequencies& value) {
    std::optional<match::Frequencies> read = match::Frequencies::from_text(next());
    is_sound_ = is_sound_ && read;
    if (read) value = std::move(*read);
  }
  template <typename List>
  void size(List& list) {
    size_t count = 0;
    number(count, 0, static_cast<double>(texts_.size()));
    list.resize(count);
  }
  template <typename Optional>
  void presence(Optional& value) {
    bool is_there = false;
    number(is_there, 0, 1);
    if (is_there) value.emplace();
  }

 private:
  std::string_view next() {
    is_sound_ = is_sound_ && !texts_.empty();
    if (!is_sound_) return "";
    return std::exchange(texts_, texts_.subspan(1))[0];
  }

  std::span<const std::string> texts_;
  bool is_sound_ = true;
};

template <typename Stream, typename Subject>
void transfer(Stream& stream, Subject& habits) {
  const auto choice = [&](auto& value, auto last) {
    stream.number(value, 0, static_cast<double>(last));
  };
  const auto column = [&](auto& place) {
    stream.number(place, 0, static_cast<double>(habits.columns.size()) - 1);
  };
  for (auto& usage : habits.columns) {
    choice(usage.inferred.kind, profile::Kind::empty);
    choice(usage.inferred.date_order, parse::DateOrder::unknown);
    choice(usage.inferred.decimal_mark, parse::DecimalMark::comma);
    for (auto* flag : {&usage.inferred.ambiguous_dates, &usage.inferred.ambiguous_numbers,
                       &usage.inferred.as_written, &usage.is_empty})
      choice(*flag, true);
    stream.number(usage.inferred.first_year, -9999, 9999);
    stream.size(usage.inferred.stand_ins);
    for (auto& stand_in : usage.inferred.stand_ins) stream.text(stand_in);
    stream.number(usage.sampled, 1e-12, 1);
    stream.counts(usage.values);
    stream.counts(usage.words);
  }
  auto& plan = habits.plan;
  stream.size(plan.rules);
  for (auto& rule : plan.rules) {
    stream.size(rule.columns);
    for (auto& place : rule.columns) column(place);
    choice(rule.keep, Keep::first);
    stream.presence(rule.by);
    if (rule.by) column(*rule.by);
  }
  stream.presence(plan.changed_at);
  if (plan.changed_at) column(*plan.changed_at);
  stream.presence(plan.name_parts);
  if (plan.name_parts) std::ranges::for_each(*plan.name_parts, column);
}

}  // namespace

std::optional<std::string_view> next_word(std::string_view value, size_t& at) {
  while (const std::optional<text::Token> token = text::next_token(value, at)) {
    at = token->end;
    if (token->is_word) return token->in(value);
  }
  return std::nullopt;
}

double Usage::rows_elsewhere(std::string_view value, uint32_t own_rows) const {
  const double own = std::max(own_rows * sampled, 1.0);
  return std::max(values.count(hash(value)) - own, 0.0) / sampled;
}

Usage usage_of(const Column& sample, double sampled) {
  constexpr size_t most_listed = 8'000;
  const Dictionary& values = sample.dictionary;
  Usage usage{semantics::type_as_read(sample), sampled, values.size() == 0};
  InterruptTicker ticker;
  std::string folded;
  for (Code code = 0; code < values.size(); ++code) {
    const std::string_view value = values.value(code);
    ticker.tick(value.size());
    if (values.count(code) > 1) usage.values.add(hash(value), values.count(code));
    if (usage.inferred.kind != profile::Kind::text || value.size() > Usage::longest_compared)
      continue;
    text::fold(value, folded);
    size_t at = 0;
    while (const auto word = next_word(folded, at)) usage.words.add(hash(*word));
  }
  usage.values.trim(2, most_listed);
  usage.words.trim(Usage::least_usual_word, most_listed);
  return usage;
}

Habits habits_of(std::span<const Column> sample, double sampled) {
  Habits habits{default_plan(sample), {}};
  for (const Column& column : sample) habits.columns.push_back(usage_of(column, sampled));
  return habits;
}

std::vector<std::string> to_texts(const Habits& habits) {
  TextWriter writer;
  transfer(writer, habits);
  return std::move(writer.texts);
}

std::optional<Habits> habits_from(std::span<const std::string> texts, size_t columns) {
  Habits habits{{}, std::vector<Usage>(columns)};
  TextReader reader(texts);
  transfer(reader, habits);
  const auto is_void = [](const Rule& rule) { return rule.columns.empty(); };
  if (!reader.has_succeeded() || std::ranges::any_of(habits.plan.rules, is_void))
    return std::nullopt;
  return habits;
}

}  // namespace rinse::merge
