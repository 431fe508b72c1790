#pragma once

#include <fmt/core.h>

#include <cmath>
#include <random>

#include "core/drift/judge.h"
#include "core/drift/sampler.h"
#include "core/parse/date.h"

// Seeded nightly files of orders.
namespace rinse::drift::test {

struct File {
  std::vector<std::string> names;
  std::vector<std::vector<std::string>> rows;

  Summary summary() const {
    Sampler sampler(names);
    for (const std::vector<std::string>& row : rows) {
      uint64_t sum = 0;
      for (size_t i = 0; i < row.size(); ++i) sum += sampler.hash_of(i, row[i]);
      sampler.add(sum, [&](size_t i) { return Cell(row[i]); });
    }
    return sampler.summary();
  }
};

enum Field : uint8_t { id, placed, month, city, buyer, seller, amount, coupon };

struct Behaviour {
  double rows = 200;
  // Each is a share for each day, or a factor.
  double growth = 0;
  double inflation = 0;
  double weekend = 1;
  double noise = 0.05;
  // Of the day's price level, which then stays where it went.
  double wander = 0;
  bool skips_weekends = false;
  int further_columns = 0;
};

class Feed {
 public:
  Feed(const Behaviour& behaviour, uint64_t seed)
      : behaviour_(behaviour),
        random_(seed),
        day_(20000 + static_cast<int>(random_() % 365)),
        first_day_(day_) {}

  File next() {
    do ++day_;
    while (behaviour_.skips_weekends && is_weekend());
    level_ += behaviour_.inflation + behaviour_.wander * normal();
    File file{{"id", "placed", "month", "city", "buyer", "seller", "amount", "coupon"}, {}};
    for (int i = 0; i < behaviour_.further_columns; ++i)
      file.names.push_back(fmt::format("x{}", i));
    std::vector<double> levels;
    for (int i = 0; i < behaviour_.further_columns; ++i) levels.push_back(3 + 0.1 * normal());
    const double rows =
        behaviour_.rows * (is_weekend() ? behaviour_.weekend : 1) *
        std::exp(behaviour_.growth * (day_ - first_day_) + behaviour_.noise * normal());
    while (static_cast<double>(file.rows.size()) < rows) {
      file.rows.push_back(order());
      for (const double level : levels)
        file.rows.back().push_back(fmt::format("{:.0f}", std::exp(level + 0.2 * normal())));
    }
    return file;
  }

  // All files come at one instant, as when a feed's past is loaded.
  void load(const File& file) {
    history.push_back({.run_id = std::ssize(history) + 1, .summary = file.summary()});
  }

  // The measures that stop a file, as "column:measure".
  std::string stops(const File& file, std::span<const Setting> settings = {}) const {
    std::string found;
    for (const Finding& finding : judge(history, {.summary = file.summary()}, settings)) {
      if (finding.severity != Severity::stop) continue;
      found += fmt::format("{}{}:{}", found.empty() ? "" : " ", finding.column,
                           name_of(finding.measure));
    }
    return found;
  }

  // From Saturday to Monday.
  bool is_near_weekend() const { return is_weekend() || day_ % 7 == 4; }

  std::vector<Delivery> history;

 private:
  bool is_weekend() const { return day_ % 7 == 2 || day_ % 7 == 3; }
  // The standard's distributions differ between libraries.
  double uniform() { return (static_cast<double>(random_() >> 11) + 0.5) / 0x1p53; }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(6.283185307 * uniform());
  }
  const char* pick(std::initializer_list<const char*> words) {
    return words
        .begin()[static_cast<size_t>(std::pow(uniform(), 2) * static_cast<double>(words.size()))];
  }

  std::vector<std::string> order() {
    const parse::Date date = parse::Date::from_days(day_);
    constexpr std::array months = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                   "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    return {std::to_string(++id_),
            fmt::format("{:02}/{:02}/{}", date.day, date.month, date.year),
            months.at(date.month - 1),
            pick({"Denver", "Austin", "Boston", "Seattle", "Tampa"}),
            pick({"Ada", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus", "Hana"}),
            pick({"Ivo", "Jo", "Kim", "Lena", "Max", "Nils", "Ola", "Pia"}),
            fmt::format("${:.2f}", std::exp(level_ + 0.7 * normal())),
            uniform() < (is_weekend() && behaviour_.weekend < 1 ? 0.4 : 0.2) ? "SAVE" : ""};
  }

  Behaviour behaviour_;
  std::mt19937_64 random_;
  int day_;
  int first_day_;
  int id_ = 0;
  double level_ = 3.5;
};

}  // namespace rinse::drift::test
