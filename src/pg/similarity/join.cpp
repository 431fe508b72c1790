#include "core/join/join.h"

#include <algorithm>

#include "core/join/variants.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/rows.h"
#include "pg/sql/reader.h"

extern "C" {
#include <storage/buffile.h>
}

namespace rinse::pg {
namespace {

// Made on the first write. After an error, the rollback removes it.
class TemporaryFile final : public join::Spill {
 public:
  uint64_t append(std::span<const char> bytes) override {
    const InContext lasting(context_);
    call([&] {
      if (file_ == nullptr) file_ = BufFileCreateTemp(false);
      seek(size_);
      BufFileWrite(file_, const_cast<char*>(bytes.data()), bytes.size());
    });
    size_ += bytes.size();
    return size_ - bytes.size();
  }

  void read(uint64_t offset, std::span<char> bytes) override {
    call([&] {
      seek(offset);
      if (BufFileRead(file_, bytes.data(), bytes.size()) != bytes.size()) {
        elog(ERROR, "could not read from the temporary file of a fuzzy join");
      }
    });
  }

  void close() {
    if (file_ != nullptr) call([&] { BufFileClose(file_); });
  }

 private:
  void seek(uint64_t offset) {
    if (BufFileSeekBlock(file_, static_cast<long>(offset / BLCKSZ)) != 0 ||
        BufFileSeek(file_, 0, static_cast<off_t>(offset % BLCKSZ), SEEK_CUR) != 0) {
      elog(ERROR, "could not seek in the temporary file of a fuzzy join");
    }
  }

  MemoryContext context_ = CurrentMemoryContext;
  BufFile* file_ = nullptr;
  uint64_t size_ = 0;
};

std::optional<size_t> optional_edits(Args args, int index) {
  return args.is_null(index) ? std::nullopt : std::optional(count_argument(args, index, 0));
}

join::Condition condition_from(Args args) {
  enum { edits = 4, at_least, measure, top };
  join::Condition condition{.edits = optional_edits(args, edits), .top = args.optional_count(top)};
  const bool by_measure = !args.is_null(at_least) || !args.is_null(measure);
  if (condition.edits && by_measure) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                "edits cannot be combined with at_least or measure",
                "Give either a number of edits, or a similarity and its measure.");
  }
  if (condition.edits || !(by_measure || condition.top)) return condition;

  condition.measure = args.is_null(measure) ? similarity::Measure::jaro_winkler
                                            : args.choice<similarity::Measure>(measure);
  if (!args.is_null(at_least)) {
    condition.at_least = share_argument(args, at_least);
  } else if (!condition.top) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                "a join by measure " + in_quotes(args.text(measure)) + " needs at_least or top",
                "Add at_least => 0.9, say, or top => 1 for the best match of each value.");
  }
  return condition;
}

join::Partitions read_partitions(const Source& source, const SourceColumn& column,
                                 const join::Condition& condition, join::Spill& spill) {
  join::Partitions values(spill, join::footprint_of(condition));
  scan(source, {{column}}, [&](const Batch& batch) { values.add(batch.column(0)); });
  values.finish();
  return values;
}

}  // namespace

RINSE_FUNCTION(fuzzy_join) {
  const join::Condition condition = condition_from(args);
  const Source source(args.oid(0));
  const SourceColumn& column = source.column(args.text(1));
  const Source other(args.is_null(2) ? source.oid() : args.oid(2));
  const SourceColumn& other_column = other.column(args.optional_text(3).value_or(column.name));

  TemporaryFile spill;
  const join::Partitions values = read_partitions(source, column, condition, spill);
  std::optional<join::Partitions> others;
  if (!args.is_null(2) || !args.is_null(3)) {
    others.emplace(read_partitions(other, other_column, condition, spill));
  }

  Rows rows(args);
  const auto add = [&](std::string_view value, std::string_view other_value, double score) {
    rows.add({value, other_value, score});
  };
  if (others) {
    join::join(values, *others, condition, add);
  } else {
    join::join_itself(values, condition, add);
  }
  spill.close();
  return Rows::done();
}

RINSE_FUNCTION(similar_values) {
  const join::VariantRule rule{optional_edits(args, 2), share_argument(args, 3), args.is_null(2)};
  const Source source(args.oid(0));
  GroupTotals values;
  scan(source, {{source.column(args.text(1))}}, [&](const Batch& batch) {
    for (const Cell value : batch.column(0)) {
      if (!is_null(value)) values.add(value);
    }
  });

  Rows rows(args);
  join::for_each_variant(values, rule, [&](const join::Variant& variant) {
    rows.add({variant.value, variant.count, variant.usual_value, variant.usual_count});
  });
  return Rows::done();
}

}  // namespace rinse::pg
