#include <algorithm>

#include "core/base/ascii.h"
#include "core/discover/suggestions.h"
#include "core/profile/sketches.h"

namespace rinse::discover {
namespace {

constexpr uint64_t shortest_sequence = 8;
// The share of the filled rows that must have a number of their own.
constexpr double least_numbered = 0.9;

// What stands before the number in INV-0042. It needs no escaping in a regular expression.
std::string prefix_of(const Field& field) {
  const Cell value =
      field.column.dictionary.value(profile::commonest(field.column.dictionary, 1)[0]);
  const std::string_view prefix = value.substr(0, value.find_last_not_of("0123456789") + 1);
  const bool is_plain = std::all_of(prefix.begin(), prefix.end(), [](char c) {
    return ascii::is_alphanumeric(c) || std::string_view("-_/# ").find(c) != std::string_view::npos;
  });
  return is_plain ? std::string(prefix) : "";
}

}  // namespace

std::optional<SequenceSearch> SequenceSearch::of(const Fields& fields, size_t column) {
  const Field& field = fields[column];
  const bool numbers = field.axis == Field::Axis::number && !field.is_float();
  if (field.filled < shortest_sequence || field.distinct() < least_numbered * field.filled ||
      field.is_measure || !(numbers || field.is_text())) {
    return std::nullopt;
  }
  return SequenceSearch(column, numbers ? "" : prefix_of(field));
}

void SequenceSearch::add(const Field& field) {
  filled_ += field.filled;
  for (Code code = 0; code < field.distinct(); ++code) {
    const double x = number_in_sequence(field, code, prefix_);
    if (x >= 0 && x < 1e15 && x == std::floor(x)) numbers_.add({static_cast<int64_t>(x)});
  }
}

void SequenceSearch::for_each_number(FunctionRef<void(int64_t, int64_t)> visit) {
  std::optional<int64_t> last;
  for (auto number = numbers_.read(); number; ++number) {
    if (last != number->value) visit(number->value, number->value - last.value_or(number->value));
    last = number->value;
  }
}

// The longest run of numbers that count up in even steps, with gaps that are small beside it.
std::optional<Rule> SequenceSearch::rule() {
  // Boyer and Moore's vote finds the step that most numbers take, if there is one.
  int64_t count = 0;
  int64_t step = 0;
  int64_t lead = 0;
  for_each_number([&](int64_t /*number*/, int64_t rise) {
    if (count++ == 0) return;
    if (lead == 0) step = rise;
    lead += rise == step ? 1 : -1;
  });
  if (count < int64_t{shortest_sequence} || count < least_numbered * filled_) return std::nullopt;
  int64_t seen = 0;
  int64_t even_steps = 0;
  int64_t median = 0;
  for_each_number([&](int64_t number, int64_t rise) {
    even_steps += rise == step ? 1 : 0;
    if (seen++ == count / 2) median = number;
  });
  if (even_steps < 0.7 * (count - 1)) return std::nullopt;

  std::optional<Sequence> sequence;
  for_each_number([&](int64_t number, int64_t /*rise*/) {
    if ((number - median) % step != 0 || std::abs(number - median) / step > 2 * count) return;
    if (!sequence) sequence = {prefix_, number, number, step};
    const int64_t last = std::exchange(sequence->last, number);
    if (number - last <= step) return;
    sequence->missing += (number - last) / step - 1;
    if (sequence->gaps++ < Sequence::most_listed)
      sequence->first_gaps.emplace_back(last + step, number - step);
  });
  return Rule{RuleKind::sequence, {column_}, sequence.value(), sequence->gaps == 0 ? 0.25 : 0.6};
}

void suggest_sequences(Suggestions& out) {
  if (!out.wants(RuleKind::sequence)) return;
  for (size_t column = 0; column < out.fields.size(); ++column, check_interrupts()) {
    std::optional<SequenceSearch> search = SequenceSearch::of(out.fields, column);
    if (!search) continue;
    search->add(out.fields[column]);
    if (const std::optional<Rule> rule = search->rule()) out.offer(*rule);
  }
}

}  // namespace rinse::discover
