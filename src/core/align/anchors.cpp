#include "core/align/anchors.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/host.h"
#include "core/base/sort.h"
#include "core/column/hash.h"
#include "core/parse/missing.h"
#include "core/parse/standardize.h"
#include "core/text/fold.h"

namespace rinse::align {
namespace {

constexpr size_t most_anchors = 1000;
// Rows are joined on each of the most varied fields, and on each two of them.
constexpr size_t joined_fields = 4;
constexpr size_t most_compared_fields = 12;
// Of the smaller table, for one join.
constexpr size_t rows_joined = 20'000;
// The first table may be several sources, each with a row for the thing.
constexpr size_t most_partners = 3;

// A field, with a hash of each value in the form in which it is compared; 0 for a missing one.
struct Hashed {
  explicit Hashed(const Field& field) : column(field.values) {
    std::string form;
    InterruptTicker ticker;
    for (Code code = 0; code < column->dictionary.size(); ++code) {
      const std::string_view value = column->dictionary.value(code);
      ticker.tick(64 + value.size());
      if (field.info.holds == semantics::Holds::street) {
        form = parse::standardize(value, parse::Standard::us_street).value_or("");
      } else {
        text::fold(value, form);
      }
      hashes.push_back(form.empty() || parse::is_missing(value) ? 0 : hash(form) | 1);
    }
  }

  uint64_t of(size_t row) const {
    return column->codes[row] == null_code ? 0 : hashes[column->codes[row]];
  }
  double share_of(size_t row) const {
    return static_cast<double>(column->dictionary.count(column->codes[row])) /
           static_cast<double>(column->rows());
  }

  const Column* column;
  Vector<uint64_t> hashes;
};

struct Clue {
  Hashed ours;
  Hashed theirs;
  // Spouses and twins agree in all else.
  bool must_agree;
  // A city, its region and its postal code say much the same.
  bool is_area;
};

bool may_identify(const semantics::ColumnInfo& info) {
  using enum semantics::Holds;
  return info.holds != row_id && info.holds != category && info.holds != audit_time &&
         info.holds != source && !is_quantity(info.holds);
}

std::vector<Clue> clues_of(const Fields& ours, const Fields& theirs,
                           std::span<const FieldPair> all) {
  using enum semantics::Holds;
  std::vector<FieldPair> pairs(all.begin(), all.end());
  std::erase_if(pairs, [&](FieldPair pair) {
    return !may_identify(ours[pair.field].info) || !may_identify(theirs[pair.other_field].info);
  });
  std::ranges::stable_sort(pairs, std::greater<>(), [&](FieldPair pair) {
    return std::min(ours[pair.field].values->dictionary.size(),
                    theirs[pair.other_field].values->dictionary.size());
  });
  std::vector<Clue> clues;
  for (const FieldPair pair : pairs) {
    const semantics::Holds holds = ours[pair.field].info.holds;
    const bool must_agree = names_person(holds);
    if (clues.size() >= most_compared_fields && !must_agree) continue;
    clues.push_back({Hashed(ours[pair.field]), Hashed(theirs[pair.other_field]), must_agree,
                     holds >= city && holds <= country});
  }
  return clues;
}

// Whether what the rows share is as rare as one row of the smaller table, or nearly.
bool are_one(std::span<const Clue> clues, size_t row, size_t other_row) {
  double bits = 0;
  double bits_of_area = 0;
  for (const Clue& clue : clues) {
    const uint64_t ours = clue.ours.of(row);
    const uint64_t theirs = clue.theirs.of(other_row);
    if (ours == 0 || theirs == 0) continue;
    if (ours != theirs && clue.must_agree) return false;
    const double rarity =
        -std::log2(std::max(clue.ours.share_of(row), clue.theirs.share_of(other_row)));
    if (ours != theirs) {
      bits -= 1;
    } else if (clue.is_area) {
      bits_of_area = std::max(bits_of_area, rarity);
    } else {
      bits += rarity;
    }
  }
  const size_t rows = std::min(clues[0].ours.column->rows(), clues[0].theirs.column->rows());
  return bits + bits_of_area >= std::log2(static_cast<double>(rows)) - 1.5;
}

using KeyedRows = Vector<std::pair<uint64_t, size_t>>;

// Sorted. Both tables keep the same keys, so a sample of each still meets.
KeyedRows keyed_rows(const Hashed& a, const Hashed& b, uint64_t one_in) {
  KeyedRows rows;
  InterruptTicker ticker;
  for (size_t row = 0; row < a.column->rows(); ++row, ticker.tick()) {
    const uint64_t key = (a.of(row) + 2 * b.of(row)) * 0x9E3779B97F4A7C15;
    if (a.of(row) != 0 && b.of(row) != 0 && key <= UINT64_MAX / one_in) rows.emplace_back(key, row);
  }
  interruptible_sort(rows);
  return rows;
}

}  // namespace

std::vector<Anchor> find_anchors(const Fields& ours, const Fields& theirs,
                                 std::span<const FieldPair> pairs) {
  const std::vector<Clue> clues = clues_of(ours, theirs, pairs);
  std::vector<Anchor> anchors;
  std::set<size_t> taken;
  const size_t count = std::min(clues.size(), joined_fields);
  for (size_t i = 0; i < count; ++i) {
    for (size_t j = i; j < count; ++j) {
      const uint64_t one_in =
          std::min(ours[0].values->rows(), theirs[0].values->rows()) / rows_joined + 1;
      const KeyedRows left = keyed_rows(clues[i].ours, clues[j].ours, one_in);
      const KeyedRows right = keyed_rows(clues[i].theirs, clues[j].theirs, one_in);
      const auto with_key = [](const KeyedRows& rows, uint64_t key) {
        using Entry = KeyedRows::value_type;
        return std::span(std::lower_bound(rows.begin(), rows.end(), Entry(key, 0)),
                         std::upper_bound(rows.begin(), rows.end(), Entry(key, SIZE_MAX)));
      };
      for (const auto& [key, other_row] : right) {
        check_interrupts();
        const auto partners = with_key(left, key);
        if (partners.size() > most_partners || with_key(right, key).size() > 1 ||
            taken.contains(other_row))
          continue;
        for (const auto& partner : partners) {
          if (!are_one(clues, partner.second, other_row)) continue;
          anchors.push_back({partner.second, other_row});
          taken.insert(other_row);
        }
        if (anchors.size() >= most_anchors) return anchors;
      }
    }
  }
  return anchors;
}

}  // namespace rinse::align
