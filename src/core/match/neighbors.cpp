// Candidates for records that are alike without being equal in any field.
#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/base/radix_sort.h"
#include "core/base/sort.h"
#include "core/match/candidates.h"
#include "core/match/words.h"

namespace rinse::match {
namespace {

// Up to here every field is indexed, by its trigrams too.
constexpr Record most_records_in_detail = 30'000;
constexpr size_t most_features_per_value = 200;

// Which records have each feature. Features do not say which field they came from, so a value in
// the wrong column is found as well.
class Index {
 public:
  Index(const Records& records, std::span<const size_t> fields, bool trigrams);

  struct List {
    uint32_t first;
    uint32_t size;
  };

  // The rarest first. Those that only this record has are left out.
  std::span<const List> lists_of(Record record) const {
    return std::span(lists_).subspan(starts_[record], starts_[record + 1] - starts_[record]);
  }
  std::span<const Record> holders(List list) const {
    return std::span(holders_).subspan(list.first, list.size);
  }
  float weight(uint32_t holders) const {
    const float rarity =
        std::log(1 + static_cast<float>(lengths_.size()) / static_cast<float>(holders));
    return rarity * rarity;
  }
  float length(Record record) const { return lengths_[record]; }

 private:
  Vector<Record> holders_;
  Vector<List> lists_;
  Vector<uint32_t> starts_;
  Vector<float> lengths_;
};

Vector<uint64_t> sorted_postings(const Records& records, std::span<const size_t> fields,
                                 bool trigrams) {
  constexpr size_t longest_with_trigrams = 120;
  Vector<uint64_t> postings;
  InterruptTicker ticker;
  for (Record record = 0; record < records.size(); ++record) {
    for (const size_t i : fields) {
      if (records.code(record, i) == null_code) continue;
      const Field& field = records.fields()[i];
      const size_t limit = postings.size() + most_features_per_value;
      for_each_feature(field.value(records.code(record, i)),
                       trigrams && field.mean_length() <= longest_with_trigrams,
                       [&](uint32_t feature) {
                         ticker.tick();
                         if (postings.size() < limit)
                           postings.push_back(uint64_t{feature} << 32 | record);
                       });
    }
  }
  radix_sort(postings, [](uint64_t posting) { return posting >> 32; });
  postings.erase(std::unique(postings.begin(), postings.end()), postings.end());
  return postings;
}

Index::Index(const Records& records, std::span<const size_t> fields, bool trigrams)
    : starts_(records.size() + 1), lengths_(records.size()) {
  Vector<List> shared;
  InterruptTicker ticker;
  {
    const Vector<uint64_t> postings = sorted_postings(records, fields, trigrams);
    holders_.assign(postings.begin(), postings.end());
    for (uint32_t first = 0, end = 0; first < postings.size(); first = end) {
      while (end < postings.size() && postings[end] >> 32 == postings[first] >> 32) ++end;
      const List list{first, end - first};
      ticker.tick(list.size);
      const float square = weight(list.size);
      for (const Record record : holders(list)) {
        lengths_[record] += square;
        starts_[record] += list.size > 1 ? 1 : 0;
      }
      if (list.size > 1) shared.push_back(list);
    }
  }
  for (float& length : lengths_) length = std::sqrt(length);

  // Each record's lists are filled from their end, the commonest first.
  for (Record record = 0; record < records.size(); ++record) starts_[record + 1] += starts_[record];
  lists_.resize(starts_.back());
  interruptible_sort(
      shared, [](List a, List b) { return std::tie(a.size, a.first) > std::tie(b.size, b.first); });
  for (const List list : shared) {
    ticker.tick(list.size);
    for (const Record record : holders(list)) lists_[--starts_[record]] = list;
  }
}

class Search {
 public:
  Search(const Records& records, const Index& index)
      : records_(records),
        index_(index),
        scores_(records.size()),
        budget_(std::clamp<size_t>(20'000'000 / records.size(), 150, 2000)),
        wanted_(records.size() <= most_records_in_detail ? 10 : 3) {}

  void add_nearest(Record record, Vector<Pair>& pairs) {
    size_t left = budget_;
    for (const Index::List list : index_.lists_of(record)) {
      const std::span<const Record> others = possible_partners(record, index_.holders(list));
      if (others.size() > left) break;
      left -= others.size();
      const float weight = index_.weight(list.size);
      for (const Record other : others) {
        if (scores_[other] == 0) found_.emplace_back(0, other);
        scores_[other] += weight;
      }
    }
    for (auto& [score, other] : found_) {
      score = other == record ? 0 : -scores_[other] / index_.length(other);
      scores_[other] = 0;
    }
    const auto end = found_.begin() + static_cast<ptrdiff_t>(std::min(wanted_, found_.size()));
    std::nth_element(found_.begin(), end, found_.end());
    for (auto at = found_.begin(); at != end; ++at) {
      if (at->second != record) pairs.push_back(Pair::of(record, at->second));
    }
    found_.clear();
  }

 private:
  std::span<const Record> possible_partners(Record record, std::span<const Record> holders) const {
    if (!records_.two_tables()) return holders;
    const auto split = std::lower_bound(holders.begin(), holders.end(), records_.split());
    return record < records_.split() ? std::span(split, holders.end())
                                     : std::span(holders.begin(), split);
  }

  const Records& records_;
  const Index& index_;
  Vector<float> scores_;
  std::vector<std::pair<float, Record>> found_;
  size_t budget_;
  size_t wanted_;
};

// In a large table with many fields, true pairs are equal in some of them, and the blocks have
// found them. Long texts are seldom equal, so they are searched all the same.
std::vector<size_t> fields_to_index(const Records& records) {
  constexpr size_t enough_fields = 5;
  constexpr double long_text = 25;
  std::vector<size_t> all;
  std::vector<size_t> long_texts;
  for (size_t i = 0; i < records.fields().size(); ++i) {
    const Field& field = records.fields()[i];
    if (looks_within(field.method()) || field.method() == Method::number) continue;
    all.push_back(i);
    if (field.method() == Method::text && field.mean_length() >= long_text) long_texts.push_back(i);
  }
  return records.size() <= most_records_in_detail || all.size() < enough_fields ? all : long_texts;
}

}  // namespace

Vector<Pair> nearest_neighbors(const Records& records) {
  const std::vector<size_t> fields = fields_to_index(records);
  if (fields.empty()) return {};
  const Index index(records, fields, records.size() <= most_records_in_detail);

  std::vector<Search> searches(parallel::threads(), Search(records, index));
  std::vector<Vector<Pair>> found(parallel::threads());
  parallel::for_each_batch(records.size(), 512, [&](size_t first, size_t end, size_t thread) {
    report_progress("finding similar rows", first, records.size());
    for (Record record = first; record < end; ++record)
      searches[thread].add_nearest(record, found[thread]);
  });
  Vector<Pair> pairs;
  for (const Vector<Pair>& some : found) pairs.insert(pairs.end(), some.begin(), some.end());
  return pairs;
}

}  // namespace rinse::match
