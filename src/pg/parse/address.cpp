#include "core/parse/address.h"

#include <optional>
#include <tuple>

#include "core/parse/address_zips.h"
#include "core/parse/standardize.h"
#include "pg/parse/name_parts.h"
#include "pg/runtime/rows.h"
#include "pg/sql/reader.h"

extern "C" {
#include <access/xact.h>
#include <miscadmin.h>
#include <utils/snapmgr.h>
}

namespace rinse::pg {
namespace {

Value address_row(TupleDesc shape, const parse::Address& address, const std::string& problem) {
  if (!address.fault.empty()) return {};
  return row(shape, {part(address.number), part(address.street), part(address.unit),
                     part(address.po_box), part(address.city), part(address.state),
                     part(address.zip), part(address.other), part(problem), part(address.country)});
}

// As written when the database's encoding lacks one of the capitals.
parse::Address in_standard_form(const parse::Address& address) {
  parse::Address standard = parse::standardized(address);
  return database_is_utf8() || database_can_hold(parse::one_line(standard)) ? standard : address;
}

// The user's ZIP table, read once a statement. PL/pgSQL keeps a call's state for longer than that.
class ZipTable : public RowShape {
 public:
  using RowShape::RowShape;

  const parse::ZipCities& of(Oid relation) {
    const Version now = {relation, GetUserId(), GetCurrentStatementStartTimestamp(),
                         ActiveSnapshotSet() ? GetActiveSnapshot()->curcid : InvalidCommandId};
    if (version_ == now) return *cities_;
    version_.reset();
    cities_.emplace();
    const Source source(relation);
    scan(source, {{source.column("zip"), source.column("city")}}, [&](const Batch& batch) {
      for (size_t i = 0; i < batch.rows(); ++i) {
        cities_->add(batch.column(0)[i], batch.column(1)[i]);
      }
    });
    version_ = now;
    return *cities_;
  }

 private:
  using Version = std::tuple<Oid, Oid, TimestampTz, CommandId>;

  std::optional<Version> version_;
  std::optional<parse::ZipCities> cities_;
};

}  // namespace

RINSE_FUNCTION(parse_address) {
  const std::string country =
      parse::country_named(args.count() > 3 ? args.optional_text(3).value_or("") : "");
  if (args.is_null(0) || args.is_null(1) || args.is_null(2)) return {};
  const std::string_view value = args.text(0);
  parse::Address address = parse::parse_address(value, country);
  const std::string problem = parse::address_problem(address);
  if (!problem.empty() && args.boolean(2)) refuse_to_parse(value, parse::Check::address, problem);
  if (args.boolean(1)) address = in_standard_form(address);
  return address_row(args.cached<RowShape>(args).shape, address, problem);
}

RINSE_FUNCTION(complete_address) {
  auto& zips = args.cached<ZipTable>(args);
  parse::Address address = parse::parse_address(args.text(0));
  const std::string problem = zips.of(args.oid(1)).complete(address);
  if (args.boolean(2)) address = in_standard_form(address);
  return address_row(zips.shape, address, problem);
}

}  // namespace rinse::pg
