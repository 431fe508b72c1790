#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/load/conventions.h"
#include "pg/runtime/text_input.h"
#include "pg/runtime/value.h"
#include "pg/sql/source.h"

namespace rinse::pg::load {

using rinse::load::Conventions;

// An array or a range of dates is of their family.
Conventions::Family family_of(Oid type);
// The type of an array's elements or a range's bounds, where its own input function would read them
// by the session's DateStyle or round them. Otherwise InvalidOid.
Oid item_type_of(Oid type);
bool is_textual(Oid type);

// Turns text into values of one column, and cuts nothing short.
class Converter {
 public:
  // The conventions may still change, and must outlive this object.
  Converter(const SourceColumn& column, const Conventions& conventions);

  // Returns why the cell does not fit, if it does not. The type's input function and a domain's
  // constraints raise their errors instead.
  using Complaint = std::optional<std::string>;
  Complaint convert(std::string_view cell, Value& value);

 private:
  bool stands_for_null(std::string_view text) const;
  Complaint read(std::string_view text, Datum& datum);
  Complaint read_items(std::string_view text, Datum& datum);
  Complaint read_integer(std::string_view text, Datum& datum) const;
  Complaint read_decimal(std::string_view text, Datum& datum);
  Complaint read_money(std::string_view text, Datum& datum) const;
  Complaint read_moment(std::string_view text, Datum& datum);
  Complaint read_number(std::string_view text, parse::Number& number) const;
  Complaint check_stated_type(std::string_view text) const;
  Complaint check_precision(parse::Time time) const;
  Complaint misfit(std::string_view why) const;

  const Conventions& conventions_;
  Oid type_;
  int32_t typmod_;
  Oid base_type_;
  std::string type_name_;
  TextInput input_;
  bool keeps_blanks_;
  // Of money.
  std::string currency_;
  struct Items;
  std::shared_ptr<Items> items_;
  MemoryContext home_ = CurrentMemoryContext;
  void* domain_cache_ = nullptr;
};

}  // namespace rinse::pg::load
