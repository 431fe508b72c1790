// The survivor aggregates. Their states lie wholly in the aggregate's memory context, where a hash
// aggregate can count them, and are never destroyed.
#include <fmt/core.h>

#include <map>

#include "core/base/host.h"
#include "core/base/memory.h"
#include "core/base/sort.h"
#include "core/merge/ballot.h"
#include "core/text/utf8.h"
#include "pg/runtime/function.h"
#include "pg/runtime/text_output.h"

extern "C" {
#include <utils/builtins.h>
#include <utils/datum.h>
#include <utils/lsyscache.h>
#include <utils/typcache.h>
}

namespace rinse::pg {
namespace {

// What the aggregates need of an argument's type.
class Type {
 public:
  Type(Args args, int index) : oid_(args.type(index)), print_(oid_, args.info()->flinfo->fn_mcxt) {
    entry_ = call([&] { return lookup_type_cache(print_.base_type(), TYPECACHE_CMP_PROC_FINFO); });
    // An anonymous record claims an order even when its fields have none.
    has_order_ = OidIsValid(entry_->cmp_proc) && !OidIsValid(entry_->typcollation) &&
                 entry_->type_id != RECORDOID && entry_->type_id != RECORDARRAYOID;
  }

  Oid oid() const { return oid_; }
  std::string_view text(Datum value) { return print_(value); }

  // The type's own order. Text goes by code point, and so does a type that has no order.
  int compare(Datum a, Datum b) {
    if (!has_order_) return text(a).compare(text(b));
    return DatumGetInt32(call([&] { return FunctionCall2(&entry_->cmp_proc_finfo, a, b); }));
  }
  // Also tells 1.0 from 1.00.
  bool before(Datum a, Datum b) {
    const int order = compare(a, b);
    return order != 0 || !has_order_ ? order < 0 : text(a) < text(b);
  }

  Datum copy(Datum value, MemoryContext context) const {
    const InContext lasting(context);
    return call([&] { return datumCopy(value, entry_->typbyval, entry_->typlen); });
  }
  void release(Datum copied) const {
    if (!entry_->typbyval) pfree(DatumGetPointer(copied));
  }

 private:
  Oid oid_;
  TextOutput print_;
  TypeCacheEntry* entry_;
  bool has_order_;
};

struct Types {
  explicit Types(Args args) : value(args, 1) {
    if (args.count() > 2) rank.emplace(args, 2);
  }
  Type value;
  std::optional<Type> rank;
};

MemoryContext aggregate_context(Args args) {
  MemoryContext context = nullptr;
  if (AggCheckCallContext(args.info(), &context) == 0) {
    throw Error(ERRCODE_FEATURE_NOT_SUPPORTED, "this function is part of an aggregate");
  }
  return context;
}

Value unchanged_state(Args args) {
  return args.is_null(0) ? Value() : pointer(args.pointer<void>(0));
}

template <typename T>
struct ContextAllocator {
  using value_type = T;

  explicit ContextAllocator(MemoryContext memory) : context(memory) {}
  template <typename Other>
  ContextAllocator(const ContextAllocator<Other>& other) : context(other.context) {}

  T* allocate(size_t count) { return static_cast<T*>(pg::allocate(count * sizeof(T), context)); }
  void deallocate(T* block, size_t /*count*/) { pfree(block); }
  bool operator==(const ContextAllocator& other) const = default;

  MemoryContext context;
};

struct Counted {
  Datum value;
  uint64_t count;
};

// By the text of each value.
using Tally = std::map<std::string_view, Counted, std::less<>,
                       ContextAllocator<std::pair<const std::string_view, Counted>>>;

// In the type's order, with the values that it calls equal as one.
Vector<Counted> distinct_values(Args args, Type& type) {
  Vector<Counted> values;
  for (const auto& [text, counted] : *args.pointer<Tally>(0)) values.push_back(counted);
  if (values.size() == 1) return values;
  ScratchContext scratch;
  interruptible_sort(values, [&](const Counted& a, const Counted& b) {
    scratch.reset();
    return type.before(a.value, b.value);
  });
  size_t last = 0;
  for (size_t i = 1; i < values.size(); ++i) {
    scratch.reset();
    if (type.compare(values[last].value, values[i].value) == 0) {
      values[last].count += values[i].count;
    } else {
      values[++last] = values[i];
    }
  }
  values.resize(last + 1);
  return values;
}

struct Leader {
  Datum value;
  std::optional<Datum> rank;
};

// `lead` is positive when the new row beats the leader, and 0 when the lesser value should win.
template <typename Lead>
Value challenge(Args args, const Lead& lead) {
  MemoryContext context = aggregate_context(args);
  if (args.is_null(1)) return unchanged_state(args);
  auto& types = args.cached<Types>(args);
  Leader* leader = nullptr;
  if (args.is_null(0)) {
    leader = new (allocate(sizeof(Leader), context)) Leader();
  } else {
    leader = args.pointer<Leader>(0);
    const int ahead = lead(types, *leader);
    if (ahead < 0 || (ahead == 0 && !types.value.before(args.datum(1), leader->value))) {
      return pointer(leader);
    }
    types.value.release(leader->value);
    if (leader->rank) types.rank->release(*leader->rank);
  }
  *leader = {types.value.copy(args.datum(1), context), std::nullopt};
  if (types.rank && !args.is_null(2)) leader->rank = types.rank->copy(args.datum(2), context);
  return pointer(leader);
}

Value challenge_by_rank(Args args, bool highest) {
  return challenge(args, [&](Types& types, const Leader& leader) {
    if (args.is_null(2)) return leader.rank ? -1 : 0;
    if (!leader.rank) return 1;
    return highest ? types.rank->compare(args.datum(2), *leader.rank)
                   : types.rank->compare(*leader.rank, args.datum(2));
  });
}

}  // namespace

RINSE_FUNCTION(tally_step) {
  MemoryContext context = aggregate_context(args);
  if (args.is_null(1)) return unchanged_state(args);
  Type& type = args.cached<Types>(args).value;
  Tally* tally = args.is_null(0) ? new (allocate(sizeof(Tally), context))
                                       Tally(Tally::allocator_type(context))
                                 : args.pointer<Tally>(0);
  const std::string_view text = type.text(args.datum(1));
  auto place = tally->lower_bound(text);
  if (place == tally->end() || place->first != text) {
    auto* kept = static_cast<char*>(allocate(text.size(), context));
    text.copy(kept, text.size());
    place = tally->emplace_hint(place, std::string_view(kept, text.size()),
                                Counted{type.copy(args.datum(1), context), 0});
  }
  ++place->second.count;
  return pointer(tally);
}

RINSE_FUNCTION(most_common_final) {
  if (args.is_null(0)) return std::nullopt;
  Type& type = args.cached<Types>(args).value;
  const Vector<Counted> values = distinct_values(args, type);
  const auto fewer = [](const Counted& a, const Counted& b) { return a.count < b.count; };
  return {std::max_element(values.begin(), values.end(), fewer)->value, type.oid()};
}

RINSE_FUNCTION(best_final) {
  if (args.is_null(0)) return std::nullopt;
  const Tally& tally = *args.pointer<Tally>(0);
  if (tally.size() == 1) return {tally.begin()->second.value, TEXTOID};
  Column cluster;
  for (const auto& [text, counted] : tally) {
    cluster.codes.insert(cluster.codes.end(), counted.count,
                         cluster.dictionary.add(text, counted.count));
  }
  return {tally.find(merge::best_of(cluster))->second.value, TEXTOID};
}

RINSE_FUNCTION(sole_final) {
  if (args.is_null(0)) return std::nullopt;
  Type& type = args.cached<Types>(args).value;
  const Vector<Counted> values = distinct_values(args, type);
  if (values.size() == 1) return {values[0].value, type.oid()};
  constexpr size_t most_shown = 5;
  std::string list;
  for (size_t i = 0; i < std::min(values.size(), most_shown); ++i) {
    list += (i > 0 ? ", " : "") + in_quotes(type.text(values[i].value));
  }
  if (values.size() > most_shown) list += fmt::format(" and {} more", values.size() - most_shown);
  throw Error(ERRCODE_DATA_EXCEPTION, "expected one value, but found " + list,
              "Correct the rows, or choose among them with rinse.most_common or rinse.latest.");
}

RINSE_FUNCTION(longest_step) {
  return challenge(args, [&](Types& types, const Leader& leader) {
    return static_cast<int>(utf8::length(types.value.text(args.datum(1)))) -
           static_cast<int>(utf8::length(types.value.text(leader.value)));
  });
}

RINSE_FUNCTION(latest_step) { return challenge_by_rank(args, true); }

RINSE_FUNCTION(preferred_step) { return challenge_by_rank(args, false); }

RINSE_FUNCTION(leader_final) {
  if (args.is_null(0)) return std::nullopt;
  return {args.pointer<Leader>(0)->value, args.type(1)};
}

}  // namespace rinse::pg
