#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/match/frequencies.h"
#include "core/merge/plan.h"
#include "core/profile/inferred_type.h"

// What the choice of survivors needs to know of the whole table. It is learned from a sample and
// may be stored, so that a cluster's golden record depends on that cluster's rows alone.
namespace rinse::merge {

// How one column is written.
struct Usage {
  profile::InferredType inferred;
  // The share of the rows that were counted.
  double sampled = 1;
  // It had nothing but NULLs, so nothing is known of it.
  bool is_empty = false;
  // The commonest values by row, and the commonest folded words by distinct value.
  match::Frequencies values = {};
  match::Frequencies words = {};

  // A word of fewer values says nothing: it may be one cluster's own.
  static constexpr uint32_t least_usual_word = 5;
  // No longer value is compared with another.
  static constexpr size_t longest_compared = 300;

  // An estimate of the rows that have a value, beside these rows of one cluster.
  double rows_elsewhere(std::string_view value, uint32_t own_rows) const;
};

Usage usage_of(const Column& sample, double sampled = 1);

struct Habits {
  Plan plan;
  std::vector<Usage> columns;
};

Habits habits_of(std::span<const Column> sample, double sampled = 1);

std::vector<std::string> to_texts(const Habits& habits);
// Nothing unless the texts are such habits of so many columns.
std::optional<Habits> habits_from(std::span<const std::string> texts, size_t columns);

// The next word of a value, from `at` on.
std::optional<std::string_view> next_word(std::string_view value, size_t& at);

}  // namespace rinse::merge
