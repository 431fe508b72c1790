#pragma once

#include <optional>

#include "pg/load/chunk.h"

namespace rinse::pg::load {

// Says which column or expression of a source feeds each column of a target, and reads them.
class Feed {
 public:
  struct Input {
    // The place of the target's column.
    size_t column;
    // One column, unless there is an expression.
    std::vector<SourceColumn> reads;
    std::optional<Expression> expression;
    TextOutput output;
    // The expression with strict readers, if it has others. It tells why the result is NULL.
    std::optional<Expression> strictly = {};
  };

  // `mapping` is a jsonb object, or NULL. The columns that are left out go in a NOTICE.
  Feed(const Table& source, const Table& target, const Value& mapping);

  const std::vector<Input>& inputs() const { return inputs_; }

  // Gives a cell for each column of the target, and why any expression has failed. With `only`, it
  // reads just what feeds that column.
  using Consumer = FunctionRef<void(const Image&, const Reasons&)>;
  void scan(std::optional<size_t> only, Consumer consume);

 private:
  void map(const SourceColumn& column, const std::string& text);
  void match_by_name(const std::vector<bool>& mapped);
  void report_left_out() const;
  Cell printed(Input& input, Datum datum) const;
  Cell cell_of(Input& input, TupleTableSlot& row, Reasons& failures) const;

  const Table& source_;
  const Table& target_;
  // The target's owner reads the exceptions, and is to learn nothing from a failed expression that
  // it could not read anyway. An error's message may quote anything that the caller can.
  bool shows_errors_;
  bool shows_inputs_;
  std::vector<Input> inputs_;
};

}  // namespace rinse::pg::load
