#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <functional>

#include "unit/drift/feeds.h"

namespace rinse::drift::test {
namespace {

Feed after(int nights, const Behaviour& behaviour, uint64_t seed = 1) {
  Feed feed(behaviour, seed);
  for (int night = 0; night < nights; ++night) feed.load(feed.next());
  return feed;
}

File changed(File file, Field field, const std::function<std::string(const std::string&)>& change) {
  for (auto& row : file.rows) row[field] = change(row[field]);
  return file;
}

File scaled(const File& file, double factor) {
  return changed(file, amount, [&](const std::string& text) {
    return fmt::format("${:.2f}", std::stod(text.substr(1)) * factor);
  });
}

File cut(File file, double share) {
  file.rows.resize(static_cast<size_t>(static_cast<double>(file.rows.size()) * share));
  return file;
}

TEST(DriftSummary, DependsOnNoOrderAndComesBackFromItsBytes) {
  File file = Feed({.rows = 3000}, 1).next();
  const Summary summary = file.summary();
  const std::string bytes = to_bytes(summary);
  EXPECT_EQ(to_bytes(from_bytes(bytes).value_or(Summary())), bytes);
  for (size_t size = 0; size < bytes.size(); size += 7)
    EXPECT_FALSE(from_bytes(bytes.substr(0, size)));

  std::ranges::reverse(file.rows);
  EXPECT_EQ(to_bytes(file.summary()), bytes);
  std::ranges::reverse(file.names);
  for (auto& row : file.rows) std::ranges::reverse(row);
  EXPECT_EQ(file.summary().digest, summary.digest);
  std::swap(file.rows[0][1], file.rows[1][1]);
  EXPECT_NE(file.summary().digest, summary.digest);
}

TEST(DriftSummary, OfASampleIsCloseToThatOfAllRows) {
  File file = Feed({.rows = 6000}, 2).next();
  const auto once = file.rows;
  file.rows.insert(file.rows.end(), once.begin(), once.begin() + 2000);
  const auto rows = static_cast<double>(file.rows.size());
  double filled = 0;
  double size = 0;
  for (const auto& row : file.rows) {
    filled += row[coupon].empty() ? 0 : 1 / rows;
    size += std::log(std::stod(row[amount].substr(1))) / rows;
  }
  const Summary summary = file.summary();
  EXPECT_EQ(summary.rows, file.rows.size());
  EXPECT_NEAR(summary.repeats, 2000 / rows, 0.03);
  EXPECT_NEAR(summary.columns[coupon].filled, filled, 0.04);
  EXPECT_NEAR(summary.columns[amount].size.mean, size, 0.08);
}

TEST(Drift, NamesEachIncident) {
  for (uint64_t seed = 1; seed <= 4; ++seed) {
    Feed feed({.growth = 0.01, .weekend = 0.4}, seed);
    const File old = feed.next();
    for (int night = 0; night < 24; ++night) feed.load(feed.next());
    const File file = feed.next();
    const auto with = [&](Field field, const auto& change) {
      return feed.stops(changed(file, field, change));
    };
    EXPECT_EQ(feed.stops(file), "");
    EXPECT_EQ(feed.stops(cut(file, 0.5)), ":rows");
    EXPECT_EQ(feed.stops(cut(file, 0)), ":rows");
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "placed:date", feed.stops(old));
    EXPECT_EQ(feed.stops(scaled(file, 2)), "amount:scale");
    EXPECT_EQ(feed.stops(scaled(file, 0.01)), "amount:scale");
    EXPECT_EQ(with(amount, [](const std::string& text) { return "€" + text.substr(1); }),
              "amount:unit");
    EXPECT_EQ(with(amount, [](const std::string& text) { return '-' + text; }), "amount:negatives");
    EXPECT_EQ(with(city, [](const std::string&) { return "N/A"; }), "city:filled");
    EXPECT_EQ(with(city, [](const std::string&) { return "Denver"; }), "city:constant");
    EXPECT_EQ(with(city, [](const std::string& text) { return text.substr(0, 3); }), "city:length");
    EXPECT_EQ(with(city, [](const std::string& text) { return text + "e"; }), "city:categories");

    File exchanged = file;
    for (auto& row : exchanged.rows) std::swap(row[buyer], row[seller]);
    EXPECT_EQ(feed.stops(exchanged), "buyer:columns seller:columns");
    feed.load(file);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, ":seen_before", feed.stops(file));
  }
}

TEST(Drift, SeesDayAndMonthExchangedOnAnyDay) {
  Feed feed = after(3, {.rows = 20});
  for (int night = 0; night < 45; ++night) {
    const File file = feed.next();
    const File exchanged = changed(file, placed, [](const std::string& text) {
      return text.substr(3, 3) + text.substr(0, 3) + text.substr(6);
    });
    if (exchanged.rows != file.rows) {
      EXPECT_EQ(feed.stops(exchanged), "placed:date_order") << file.rows[0][placed];
    }
    feed.load(file);
  }
}

TEST(Drift, WithLittleHistoryStopsOnlyTheGross) {
  Feed feed = after(1, {});
  const File file = feed.next();
  EXPECT_EQ(feed.stops(cut(file, 0.5)), "");
  EXPECT_EQ(feed.stops(scaled(file, 2)), "");
  EXPECT_EQ(feed.stops(cut(file, 0)), ":rows");
  EXPECT_EQ(feed.stops(scaled(file, 100)), "amount:scale");
}

TEST(Drift, StopsHalfASteadyFileInItsFirstWeekUnlessItMayBeAWeekend) {
  int stopped = 0;
  for (uint64_t seed = 1; seed <= 14; ++seed) {
    Feed feed = after(5, {.noise = 0.02}, seed);
    const File file = feed.next();
    const bool stops = !feed.stops(cut(file, 0.5)).empty();
    EXPECT_NE(stops, feed.is_near_weekend()) << file.rows[0][placed];
    stopped += stops ? 1 : 0;
  }
  EXPECT_GT(stopped, 0);
}

TEST(Drift, StopsAnotherCurrencyInAColumnOfItsOwn) {
  Feed feed({}, 1);
  const auto in = [&](const char* code) {
    return changed(feed.next(), coupon, [&](const std::string&) { return code; });
  };
  feed.load(in("USD"));
  EXPECT_EQ(feed.stops(in("USD")), "");
  EXPECT_EQ(feed.stops(in("EUR")), "coupon:categories");
}

TEST(Drift, ObeysTheOwner) {
  Feed feed = after(10, {});
  const File file = scaled(feed.next(), 100);
  EXPECT_EQ(feed.stops(file, {{{"Amount", Measure::scale, true}}}), "");
  EXPECT_EQ(feed.stops(file, {{{"amount", Measure::scale, false, 1, 5000}}}), "");
  EXPECT_EQ(feed.stops(file, {{{"amount", {}, true}, {"", Measure::rows, false, 500}}}), ":rows");

  feed.load(file);
  feed.history.back().accepted = {"amount"};
  const File next = feed.next();
  EXPECT_EQ(feed.stops(scaled(next, 100)), "");
  EXPECT_EQ(feed.stops(next), "amount:scale");
}

TEST(Drift, LearnsNothingFromWhatWasStopped) {
  Feed feed = after(10, {});
  for (int night = 0; night < 5; ++night) {
    const File file = scaled(feed.next(), 100);
    EXPECT_EQ(feed.stops(file), "amount:scale");
    feed.load(file);
    feed.history.back().is_loaded = false;
  }
}

// Each night is judged, from the second on. RINSE_FEEDS sets the number of feeds of each kind.
TEST(Drift, RaisesFewFalseAlarms) {
  const std::vector<std::pair<const char*, Behaviour>> kinds = {
      {"steady", {.rows = 100}},
      {"small", {.rows = 8, .noise = 0.3}},
      {"noisy", {.rows = 100, .noise = 0.4, .wander = 0.05}},
      {"weekends", {.weekend = 0.15}},
      {"working days", {.rows = 100, .skips_weekends = true}},
      {"growth", {.rows = 40, .growth = 0.04, .inflation = 0.02, .weekend = 0.5}},
      {"wide", {.rows = 30, .further_columns = 60}}};
  const char* wanted = std::getenv("RINSE_FEEDS");
  const int feeds = wanted != nullptr ? std::stoi(wanted) : 1;
  constexpr int nights = 40;
  int all_alarms = 0;
  for (const auto& [name, behaviour] : kinds) {
    int alarms = 0;
    for (int seed = 0; seed < feeds; ++seed) {
      Feed feed = after(1, behaviour, 100 + seed);
      for (int night = 0; night < nights; ++night) {
        const File file = feed.next();
        if (const std::string stops = feed.stops(file); !stops.empty()) {
          ++alarms;
          fmt::print("  feed {}, night {}: {}\n", seed, night + 2, stops);
        }
        feed.load(file);
      }
    }
    fmt::print("{}: {} of {} stopped\n", name, alarms, feeds * nights);
    all_alarms += alarms;
  }
  EXPECT_LE(all_alarms, 0.02 * feeds * nights * static_cast<double>(kinds.size()));
}

}  // namespace
}  // namespace rinse::drift::test
