#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

// What names say about references, under the usual habits: customer_id, CustomerID, custno,
// o_custkey, id_customer, fk_customer and plain customer may each refer to customers.
namespace rinse::semantics {

// The words that say what a name is about, without prefixes and words such as "id".
struct SubjectWords;
using Subject = std::shared_ptr<const SubjectWords>;

struct ColumnName {
  Subject subject;
  // It has a word such as "id" or "code".
  bool key = false;
  // Without a subject, as "id", "name" and "row_number" are.
  bool anonymous = false;
  // It may point to another row of its own table: parent, manager.
  bool recursive = false;
  // It may point to a person: owner, created_by.
  bool role = false;
  // It is the name that `rinse import` gives to its row numbers.
  bool of_import = false;
};

struct TableName {
  Subject subject;
  bool people = false;
};

// Names are read together, since a word that all of them have says nothing.
std::vector<ColumnName> read_column_names(std::span<const std::string> names);
std::vector<TableName> read_table_names(std::span<const std::string> names);

// How plainly a column's subject names a thing, from 0 to 1: "customer" does so fully,
// "billing_customer" and "cust" nearly, "customer_type" hardly.
double mentions(const Subject& of_column, const Subject& of_thing);

}  // namespace rinse::semantics
