#pragma once

#include <algorithm>
#include <array>
#include <map>

#include "core/base/choice.h"
#include "core/flow/tokens.h"

// Flows: programs that clean data in steps, each of which makes a table from earlier ones.
//
// The operators follow Galhardas et al., "Declarative data cleaning: language, model, and
// algorithms", 2001. A step says what it computes, such as the pairs of rows that match, and leaves
// open how. A row on which a step fails becomes an exception, and the others go on.
//
// The text is cut into tokens (tokens.h) and parsed into the types below, with parameters filled in
// and other flows spliced in. graph.h orders the steps by what they read, planner.h finds a way
// around the cross product of a MATCHING, and statements.h writes each step's SQL. Nothing here
// runs SQL: pg/flow does, in a staging schema, and then publishes the tables.
namespace rinse::flow {

namespace limits {
constexpr size_t program_bytes = 1 << 20;
constexpr size_t steps = 200;
constexpr size_t variables = 200;
constexpr size_t conditions = 1000;
constexpr size_t inputs = 100;
// PostgreSQL's own, for a table.
constexpr size_t columns = 1600;
constexpr size_t descriptions = 1000;
constexpr int brackets = 100;
constexpr int flows_within_flows = 8;
constexpr int rounds = 100;
constexpr int retries = 10;
// Leaves room in PostgreSQL's 63 bytes for "_round100_exceptions".
constexpr size_t name_bytes = 43;
}  // namespace limits

using Names = std::vector<std::string>;

inline bool contains(const Names& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

struct Input {
  // A step or a table, perhaps with its schema.
  Tokens relation;
  std::string alias;
  Names key;
  bool with_replacements = false;
  // Empty for every column that has some.
  Names replaced_columns;
  // The table whose replacements apply, when it is not this one.
  Tokens replacements_of;
  // The step or table after WITH REPAIRS.
  Tokens repairs;
};

// LET name = value, or FOR name, counter IN value.
struct Variable {
  Token name;
  Tokens value;
  bool for_each = false;
  std::string counter;
};

struct Check {
  Tokens condition;
  Tokens reason;
};

// From FROM to the end of SELECT. Only a MAPPING has more than one.
struct Branch {
  std::vector<Input> inputs;
  std::vector<Variable> variables;
  Tokens where;
  std::vector<Check> checks;
  std::vector<Tokens> select;
};

// What follows BY.
struct Method {
  Tokens name;
  std::vector<Tokens> arguments;
  // Those written as name => value.
  std::vector<Tokens> options;

  bool is(std::string_view word) const { return name.size() == 1 && name[0].value == word; }
  // Of a CLUSTERING: whether it takes rows, and not pairs.
  bool takes_rows() const { return is("same") || learns(); }
  bool learns() const { return is("learned") || is("duplicates"); }
};

struct ExceptionLimit {
  double most = 0;
  bool percent = false;
};

struct OnFailure {
  int retries = 0;
  Tokens call;
  bool go_on = false;
};

enum class Kind { mapping, matching, clustering, merging, query, words, load, publish, repeat };

using Renames = std::map<std::string, std::string>;

struct Step {
  Kind kind = Kind::query;
  std::string name;
  // The whole statement.
  Tokens text;
  std::vector<Branch> branches;
  // A LOAD has only options.
  Method method;
  Tokens query;
  // A QUERY's KEY, or the columns after UPSERT ON.
  Names key;
  // The table of a LOAD or PUBLISH, or the dictionary.
  Tokens target;
  // Of a LOAD IN FULL: a step without rows may empty the table.
  bool may_empty = false;
  Tokens exception_handler;
  std::optional<ExceptionLimit> exception_limit;
  OnFailure on_failure;
  // Steps that its expressions know by another name than the flow does.
  Renames aliases;
  // KEEP ... AS VIEWS names it.
  bool as_view = false;

  // Of a REPEAT: its steps, and what some of them stand for until they have run.
  std::vector<Step> body;
  std::map<std::string, Tokens> seeds;
  int most_rounds = 0;

  size_t offset() const { return text.front().offset; }
  bool makes_table() const { return kind <= Kind::query; }
  bool has_exceptions() const { return kind < Kind::query; }
};

// DESCRIBE FUNCTION name(arguments) [<= bound] [COST cost] [IMPLIES condition]
struct Description {
  Tokens text;
  std::string name;
  Names arguments;
  // "<=", ">=" or empty.
  std::string comparison;
  std::string bound;
  std::optional<double> cost;
  Tokens implies;
};

struct Program {
  std::vector<Step> steps;
  std::vector<Description> descriptions;
  // Parameters that have neither an argument nor a default.
  Tokens unset;
  // One of those is a table, so the steps' columns are unknown.
  bool is_template = false;
};

// What the parser needs of the server.
class Library {
 public:
  virtual Tokens tokens_of(std::string_view text) const = 0;
  virtual std::string program_of(const Token& flow_name) const = 0;

 protected:
  ~Library() = default;
};

using Arguments = std::map<std::string, Tokens>;

// Raises a ProgramError.
Program parse(std::string_view text, const Arguments& arguments, const Library& library);

inline std::string exceptions_of(std::string_view step) {
  return std::string(step) + "_exceptions";
}

// Makes the step read other steps under their new names. Its own name stays.
void redirect(Step& step, const Renames& renames);

// The steps of one round of a REPEAT, named <step>_round<n>. Rounds count from 1.
std::vector<Step> round_of(const Step& repeat, int round);
std::string name_in_round(std::string_view step, int round);

}  // namespace rinse::flow

template <>
struct rinse::Choices<rinse::flow::Kind> {
  static constexpr std::string_view argument = "kind";
  static constexpr std::array<std::string_view, 9> names = {"mapping", "matching", "clustering",
                                                            "merging", "query",    "words",
                                                            "load",    "publish",  "repeat"};
};
