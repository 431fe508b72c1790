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

  // Where the row that scan() is handing over comes from.
  struct Origin {
    // Its primary key if that is one integer, and otherwise its number in the order of reading.
    int64_t id = 0;
    // Any other primary key.
    Cell label;
    // What import could not put into a column. Such a row has a reason of the kind "shape".
    Cell extra;
    // Which of several files that were imported together. It is also set in a scan of one column.
    Cell file;
  };
  const Origin& origin() const { return origin_; }

  // Gives a cell for each column of the target, and why any expression has failed. With `only`, it
  // reads just what feeds that column, and no misshapen row.
  using Consumer = FunctionRef<void(const Image&, const Reasons&)>;
  void scan(std::optional<size_t> only, Consumer consume);
  // The source's row at hand, during a scan of all columns.
  const TupleTableSlot& source_row() const { return *source_row_; }
  // The source's columns that are read, and whose values the target's owner may see.
  std::vector<SourceColumn> shown_columns() const;

 private:
  void map(const SourceColumn& column, const std::string& text);
  void match_by_name(const std::vector<bool>& mapped);
  void find_origins();
  void report_left_out() const;
  std::vector<SourceColumn> columns_for(std::span<Input* const> inputs) const;
  void note_origin(TupleTableSlot& row, Reasons& failures);
  Cell printed(Input& input, Datum datum) const;
  Cell cell_of(Input& input, TupleTableSlot& row, Reasons& failures) const;

  const Table& source_;
  const Table& target_;
  // The target's owner reads the exceptions, and is to learn nothing from a failed expression that
  // it could not read anyway. An error's message may quote anything that the caller can.
  bool shows_errors_;
  bool shows_inputs_;
  std::vector<Input> inputs_;
  // Of the source. The key is empty unless it may be shown.
  std::vector<SourceColumn> key_;
  std::vector<TextOutput> key_outputs_;
  std::optional<SourceColumn> extra_;
  std::optional<SourceColumn> file_;
  Origin origin_;
  std::string label_;
  const TupleTableSlot* source_row_ = nullptr;
};

}  // namespace rinse::pg::load
