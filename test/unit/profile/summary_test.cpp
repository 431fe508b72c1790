#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "core/base/error.h"
#include "core/column/hash.h"
#include "core/profile/distribution.h"
#include "core/semantics/reading.h"
#include "unit/property.h"

namespace rinse::profile {
namespace {

using Values = std::vector<std::string>;

Summary summary_of(std::span<const std::string> values, size_t max_bytes = SIZE_MAX) {
  Summary summary("text", max_bytes);
  for (const std::string& value : values) summary.add(value);
  summary.settle();
  return summary;
}

std::string stored(const Summary& summary) {
  ByteWriter out;
  summary.write(out);
  return std::string(out.written());
}

// Of `shards` parts, each stored and read back.
Summary rolled_up(const Values& values, size_t shards, size_t max_bytes) {
  Summary all;
  for (size_t i = 0; i < shards; ++i) {
    const size_t from = values.size() * i / shards;
    const size_t to = values.size() * (i + 1) / shards;
    all.merge(
        Summary::read(stored(summary_of(std::span(values).subspan(from, to - from), max_bytes))));
  }
  all.settle();
  return all;
}

// Numbers with a long tail: a few are common, and most are rare.
Values skewed(size_t rows, unsigned seed) {
  std::mt19937 random(seed);
  Values values(rows);
  for (std::string& value : values) {
    value = std::to_string(static_cast<int>(std::pow(1e7, random() / 4294967296.0)));
  }
  return values;
}

TEST(Summary, BatchesCountAsAMapDoes) {
  const Values values = skewed(30000, 1);
  std::map<std::string, uint64_t> expected;
  for (const std::string& value : values) ++expected[value];
  Summary summary;
  summary.add(std::vector<Cell>(values.begin(), values.end()));
  ASSERT_EQ(summary.values().size(), expected.size());
  for (const auto& [value, count] : expected) {
    ASSERT_EQ(summary.values().count(*summary.values().find(value)), count) << value;
  }
}

TEST(Summary, OrderAndShardsLeaveAnExactSummaryTheSame) {
  Values values = skewed(20000, 2);
  const Summary whole = summary_of(values);
  std::sort(values.begin(), values.end());
  EXPECT_EQ(stored(rolled_up(values, 7, SIZE_MAX)), stored(whole));
  EXPECT_TRUE(rolled_up(values, 7, whole.bytes_needed()).exact());
  EXPECT_FALSE(rolled_up(values, 7, whole.bytes_needed() - 1).exact());
}

TEST(Summary, OfNothingHasNoFormatsWhateverMemoryIsFree) {
  EXPECT_EQ(top_formats(Summary(), 3).size(), 0);
}

TEST(Summary, PhonesWithAPlusAreNoIntegers) {
  const auto type_of = [](const Values& values) {
    return semantics::reading_of(summary_of(values)).sql_type;
  };
  EXPECT_EQ(type_of({"+12025550143", "+442079460958"}), "text");
  EXPECT_EQ(type_of({"+12025550143", "-442079460958", "+5"}), "bigint");
}

TEST(Summary, OneLateValueDecidesTheTypeOfASketch) {
  for (const auto& [late, type] : {std::pair("7", "integer"),
                                   {"7.5", "numeric"},
                                   {"007", "text"},
                                   {"12345678901", "bigint"}}) {
    Values values;
    for (int n = 0; n < 20000; ++n) values.push_back(std::to_string(n * 7));
    values.emplace_back(late);
    const Summary summary = summary_of(values, 0);
    ASSERT_FALSE(summary.exact());
    EXPECT_EQ(semantics::reading_of(summary).sql_type, type);
  }
}

TEST(Summary, AnyTextSurvivesStorage) {
  EXPECT_TRUE(test::for_all_pairs({}, [](const std::string& a, const std::string& b) {
    const Summary read = Summary::read(stored(summary_of(Values{a, b, a})));
    return read.values().count(*read.values().find(a)) == (a == b ? 3 : 2);
  }));
}

void expect_within_stated_errors(const Values& values, const Summary& sketched) {
  ASSERT_FALSE(sketched.exact());
  const Summary exact = summary_of(values);
  const Stats truth = stats_of(exact);
  const Stats stats = stats_of(sketched);
  EXPECT_EQ(stats.min, truth.min);
  EXPECT_EQ(stats.max, truth.max);
  EXPECT_EQ(stats.inferred.fitting, truth.inferred.fitting);
  EXPECT_NEAR(*stats.mean() / *truth.mean(), 1, 1e-12);
  EXPECT_NEAR(*stats.standard_deviation() / *truth.standard_deviation(), 1, 1e-12);
  EXPECT_NEAR(static_cast<double>(stats.distinct) / truth.distinct, 1, DistinctCounter::error);

  const FrequentValues& frequent = sketched.sketch().frequent;
  EXPECT_LT(frequent.error(), values.size() / 64);
  for (Code code = 0; code < exact.values().size(); ++code) {
    const auto kept = frequent.values().find(exact.values().value(code));
    const uint64_t count = kept ? frequent.values().count(*kept) : 0;
    ASSERT_LE(count, exact.values().count(code));
    ASSERT_GE(count + frequent.error(), exact.values().count(code));
  }
  const double error = rank_error(sketched, stats);
  for (const double q : {0.25, 0.5, 0.9}) {
    const int found = std::stoi(*quantile(sketched, stats, q));
    EXPECT_GE(found, std::stoi(*quantile(exact, truth, q - error)));
    EXPECT_LE(found, std::stoi(*quantile(exact, truth, q + error)));
  }
}

TEST(Summary, ASketchKeepsToItsStatedErrors) {
  for (const unsigned seed : {3, 4}) {
    Values values = skewed(60000, seed);
    expect_within_stated_errors(values, summary_of(values, 1 << 20));
    std::sort(values.begin(), values.end());
    expect_within_stated_errors(values, rolled_up(values, 40, 1 << 16));
  }
}

TEST(Summary, DistinctCountsAreNearAtEverySize) {
  Dictionary values;
  DistinctCounter counter;
  for (int count = 1, next = 10; count <= 1000000; ++count) {
    values.add(std::to_string(count));
    if (count < next) continue;
    counter.add(std::exchange(values, {}));
    EXPECT_NEAR(counter.estimate() / count, 1, DistinctCounter::error) << count;
    next *= 2;
  }
}

TEST(Summary, ALateRowSettlesTheDateOrderOfASketch) {
  Values values;
  for (int year = 1100; year < 2100; ++year) {
    for (const char* start : {"01/02/", "02/01/", "03/12/"})
      values.push_back(start + std::to_string(year));
  }
  EXPECT_TRUE(stats_of(summary_of(values, 0)).inferred.ambiguous_dates);
  values.emplace_back("12/25/2000");
  const Stats stats = stats_of(summary_of(values, 0));
  EXPECT_EQ(stats.min, "1100-01-02");
  EXPECT_EQ(stats.max, "2099-03-12");
}

TEST(Summary, ASketchKnowsTheLengthsOfLongValues) {
  const Summary summary = summary_of(Values{std::string(1000, 'x'), std::string(3000, 'x')}, 0);
  const std::vector<Bin> bins = histogram(summary, stats_of(summary), 2);
  ASSERT_EQ(bins.size(), 2U);
  EXPECT_EQ(bins[1].high, "3000");
  EXPECT_EQ(bins[1].count, 1U);
}

TEST(Summary, ALargeColumnIsJudgedAsAWhole) {
  Dictionary values;
  for (int n = 10000; n < 60000; ++n) values.add(std::to_string(n));
  values.add("N/A", 1000000);
  values.add("01002");
  const InferredType inferred = infer_type(values);
  EXPECT_EQ(inferred.missing, 1000000U);
  EXPECT_EQ(inferred.present, 50001U);
  EXPECT_FALSE(inferred.kind == Kind::integer && inferred.fits("01002"));
  EXPECT_EQ(infer_type(values, Kind::zip).kind, Kind::zip);
}

// With the checksum put right, so that the damage gets as far as it can.
TEST(Summary, DamageIsRefusedOrHarmless) {
  std::mt19937 random(5);
  int refused = 0;
  for (const size_t max_bytes : {size_t{0}, SIZE_MAX}) {
    const std::string good =
        stored(summary_of(Values{"1", "2.5", "2020-01-02", "7", "7"}, max_bytes));
    for (int attempt = 0; attempt < 1000; ++attempt) {
      std::string bad = good.substr(0, good.size() - 8);
      const size_t reach = std::min<size_t>(bad.size(), 400);
      bad[attempt % 8 == 0 ? random() % 16 : bad.size() - 1 - random() % reach] =
          static_cast<char>(random());
      ByteWriter out;
      out.raw(bad);
      out.word(hash(bad));
      try {
        Summary summary = Summary::read(out.written());
        summary.merge(Summary::read(out.written()));
        summary.settle();
        const Stats stats = stats_of(summary);
        EXPECT_LE(stats.inferred.fitting, stats.inferred.present);
        stats_of(summary, semantics::reading_of(summary).inferred);
        histogram(summary, stats, 3);
        quantile(summary, stats, 0.5);
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace rinse::profile
