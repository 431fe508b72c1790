#include "pg/flow/kept_keys.h"

#include <fmt/core.h>

#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"

namespace rinse::pg::flows {

KeptKeys::KeptKeys(Workspace& workspace, Outcome& outcome, std::string_view given)
    : workspace_(workspace), outcome_(outcome), given_(recipe_of(given)) {}

std::optional<KeptFit> KeptKeys::fit(const std::string& input) const {
  const std::string name = fit_kept_by(outcome_.name);
  if (!workspace_.is_published(name) || !workspace_.is_published(keys_kept_by(outcome_.name)))
    return {};
  for (const auto& [changed, model] : query<uint64_t, std::string>(
           fmt::format("SELECT changed, model FROM {} WHERE given = $1 AND input = $2",
                       workspace_.destination.table(name)),
           {given_, input})) {
    return KeptFit{input, changed, model};
  }
  return {};
}

void KeptKeys::read(FunctionRef<void(int64_t, std::string_view)> visit) const {
  const std::string table = workspace_.destination.table(keys_kept_by(outcome_.name));
  stream(fmt::format("SELECT chunk::bigint, keys::bytea FROM {} WHERE num_nulls(chunk, keys) = 0",
                     table),
         [&](TupleTableSlot& row) {
           visit(DatumGetInt64(field(row, 0).datum), bytes_of(field(row, 1).datum));
         });
}

void KeptKeys::for_each_chunk(FunctionRef<void(std::string_view)> visit) const {
  read([&](int64_t /*number*/, std::string_view chunk) { visit(chunk); });
}

void KeptKeys::keep(const KeptFit& fit, std::span<const flow::RowId> gone,
                    FunctionRef<void(flow::KeyPacker&)> pack) const {
  const std::string name = keys_kept_by(outcome_.name);
  int64_t last = 0;
  if (outcome_.rows_changed) {
    last = query<int64_t>("SELECT coalesce(max(chunk), 0) FROM " +
                          workspace_.destination.table(name))[0];
  }
  RowBuffer chunks(std::array<Oid, 2>{INT8OID, BYTEAOID}, RowBuffer::Storage::spills);
  const auto add = [&](std::string_view chunk) {
    const ScratchContext scratch;
    chunks.add(std::array<Value, 2>{++last, bytes(chunk)});
  };
  flow::KeyPacker packer(add);
  std::string stale;
  if (!gone.empty()) {
    read([&](int64_t number, std::string_view chunk) {
      if (packer.add_without(chunk, gone)) flow::append(stale, std::to_string(number), ",");
    });
  }
  pack(packer);
  packer.finish();

  const std::string keys = workspace_.lasting("keys");
  sql::execute(fmt::format("CREATE UNLOGGED TABLE {} (chunk, keys) AS TABLE rinse_batch", keys), {},
               &chunks);
  chunks.clear();
  outcome_.memos.push_back({name, fmt::format("chunk = ANY ('{{{}}}'::bigint[])", stale), keys});
  const std::string fitted = workspace_.lasting("fit");
  execute(fmt::format(
      "CREATE UNLOGGED TABLE {} (given text, input text, changed bigint, model text)", fitted));
  execute(fmt::format("INSERT INTO {} VALUES ($1, $2, $3, $4)", fitted),
          {given_, fit.input, fit.changed, fit.model});
  outcome_.memos.push_back({fit_kept_by(outcome_.name), "true", fitted});
}

}  // namespace rinse::pg::flows
