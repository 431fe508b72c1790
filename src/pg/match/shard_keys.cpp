// Both ends of computing blocking keys on shards: the question, and rinse.match_keys, which
// answers.

#include "pg/match/shard_keys.h"

#include <fmt/core.h>

#include "core/match/keys.h"
#include "pg/match/arguments.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/subtransaction.h"
#include "pg/runtime/text_output.h"
#include "pg/sql/shards.h"

extern "C" {
#include <catalog/pg_class.h>
}

namespace rinse::pg {
namespace {

// As when a shard has an older release, or its user may not call the function.
bool is_refusal_of_shard(const ErrorData& error) {
  return is_fault_of_data(error) ||
         ERRCODE_TO_CATEGORY(error.sqlerrcode) == ERRCODE_SYNTAX_ERROR_OR_ACCESS_RULE_VIOLATION;
}

class ShardKeys final : public match::KeyMakers {
 public:
  ShardKeys(Source source, RowKey key) : source_(std::move(source)), key_(std::move(key)) {}

  void for_each_row(const match::Model& model, Visitor visit) override {
    if (has_given_up_) return;
    const bool has_key = key_.is_lasting() && key_.columns.size() == 1;
    const match::Names names = model.columns(0);
    std::vector<SourceColumn> read = source_.columns(names);
    if (has_key) read.push_back(key_.columns[0]);
    const std::optional<Shards> shards = Shards::of(source_, read);
    has_given_up_ = !shards || names.empty();
    if (has_given_up_) return;
    if (!has_key)
      return give_up("its rows have no key", "Name a column that is unique in \"key\".");
    if (names.size() >= FUNC_MAX_ARGS) {
      return give_up(fmt::format("the model reads more than {} columns", FUNC_MAX_ARGS - 1),
                     "Name fewer in \"columns\".");
    }
    ask(*shards,
        fmt::format("rinse.match_keys({}::pg_catalog.jsonb, {})", quote_text(match::to_json(model)),
                    joined(names, ", ", quote_one_name)),
        visit);
  }

  void reject(uint64_t rows) override {
    give_up(fmt::format("{} rows have other values there", rows),
            "Give each column of a foreign table the type that it has on its shard.");
  }

 private:
  static std::string quote_one_name(const std::string& name) { return quote_name(name); }

  void ask(const Shards& shards, const std::string& call, Visitor visit) {
    TextOutput print(key_.columns[0].type);
    bool all_were_asked = false;
    const auto take = [&](TupleTableSlot& row) {
      const ScratchContext scratch;
      const Value key = field(row, 0);
      if (!key.null) visit(print(key.datum), bytes_of(field(row, 1).datum));
    };
    const std::optional<Failure> failure = try_in_subtransaction(
        [&] { all_were_asked = shards.compute(key_.value(), call, take); }, is_refusal_of_shard);
    if (failure) {
      give_up("asking them failed: " + failure->message,
              "Create the same version of pg_rinse on every shard.");
    } else if (!all_were_asked) {
      tell("postgres_fdw would not ask each of them",
           "A shard works on built-in types, if its foreign server has the option extensions "
           "'pg_rinse'.");
    }
  }

  void give_up(const std::string& cause, const std::string& hint) {
    has_given_up_ = true;
    tell(cause, hint);
  }
  // Fitting asks again whenever it changes the keys.
  void tell(const std::string& cause, const std::string& hint) {
    if (std::exchange(has_told_, true)) return;
    notice(fmt::format("computing blocking keys of {} here and not on its shards, because {}",
                       in_quotes(source_.name()), cause),
           hint);
  }

  Source source_;
  RowKey key_;
  bool has_given_up_ = false;
  bool has_told_ = false;
};

struct KeysOfArguments {
  explicit KeysOfArguments(Args args) {
    for (int i = 1; i < args.count(); ++i)
      outputs.emplace_back(args.type(i), args.info()->flinfo->fn_mcxt);
  }

  std::vector<TextOutput> outputs;
  LastModel last;
  std::optional<match::RowKeys> keys;
  std::vector<Cell> cells;
  std::string packed;
};

}  // namespace

std::shared_ptr<match::KeyMakers> key_makers_of(const Source& source, const RowKey& key) {
  if (source.kind() != RELKIND_PARTITIONED_TABLE && source.kind() != RELKIND_FOREIGN_TABLE)
    return nullptr;
  return std::make_shared<ShardKeys>(source, key);
}

RINSE_FUNCTION(match_keys) {
  auto& [outputs, last, keys, cells, packed] = args.cached<KeysOfArguments>(args);
  if (last.read(args, 0) || !keys) {
    keys.reset();
    const match::Names names = last.model->columns(0);
    if (names.size() != outputs.size()) {
      throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                  fmt::format("the model reads {} columns, but {} values are given", names.size(),
                              outputs.size()),
                  "Call rinse.dedupe, which calls this function on the shards.");
    }
    keys.emplace(*last.model, 0, names);
  }
  cells.clear();
  for (int i = 1; i < args.count(); ++i)
    cells.push_back(args.is_null(i) ? Cell() : outputs[i - 1](args.datum(i)));
  keys->pack(cells, packed);
  return bytes(packed);
}

}  // namespace rinse::pg
