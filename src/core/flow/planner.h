#pragma once

#include "core/flow/job.h"

// The optimiser. It reads a MATCHING's conditions for ways to list candidate pairs that leave out
// no match. Every candidate still takes every test, so a plan gives the cross product's rows.
namespace rinse::flow {

struct Side {
  Relation relation;
  uint64_t rows = 0;
  // Columns that have a fuzzy_ops index.
  Names indexed = {};
};

struct FunctionFacts {
  double cost = 1;
  bool is_volatile = false;
};

struct MatchingFacts {
  std::array<Side, 2> sides;
  bool same_input = false;
  // By name, for the functions that the step calls.
  std::map<std::string, FunctionFacts> functions = {};
  std::vector<Description> descriptions = {};
};

// An expression of the first input and one of the second.
using Key = std::array<Tokens, 2>;

enum class Access { hash_join, fuzzy_join, index_probe, band, window, learned };

// One way to list candidates.
struct Pass {
  Access access = Access::hash_join;
  std::vector<Key> equal = {};
  Key near = {};
  // How near: a number of edits, a band's width or a window's size, or else a least similarity.
  Tokens bound = {};
  Tokens measure = {};
  bool is_similarity = false;
  size_t indexed_side = 0;
};

struct Plan {
  // The candidates are those of any pass. With none, they are the cross product.
  std::vector<Pass> passes;
  // Conditions on one input alone.
  std::array<std::vector<Tokens>, 2> filters;
  // Cheapest first.
  std::vector<Tokens> tests;
  // Within one input, a condition that may not be symmetric is tried in both orders.
  bool both_ways = false;
  // It is a cross product that the user did not ask for.
  bool warns = false;
};

Plan plan_matching(const Step& step, const MatchingFacts& facts);

// With the aliases of the two inputs changed for one another.
Tokens with_aliases_swapped(Phrase phrase, const Branch& branch);

// Lines for explain_flow.
Names describe(const Plan& plan, const MatchingFacts& facts);

// The SQL of a plan. Keys are computed once a row, into a table for each side.
class Candidates {
 public:
  Candidates(const Step& step, const Plan& plan, const MatchingFacts& facts);

  // The MAPPING that fills the table of a side, or nothing when the plan needs none.
  const std::optional<Branch>& keys_of(size_t side) const { return keys_[side]; }
  // `tables` are those tables, and `first` describes the first side's.
  Pairs pairs(const std::array<std::string, 2>& tables, const Relation& first) const;

 private:
  std::string column_of(const Key& key, size_t side) const;
  void add_key(const Key& key);
  std::string select(const Pass& pass, const std::array<std::string, 2>& tables,
                     const Relation& first) const;
  std::string similar_values(const Pass& pass, const std::array<std::string, 2>& tables) const;
  std::string window(const Pass& pass, const std::array<std::string, 2>& tables,
                     const Relation& first) const;
  std::string learned(const std::array<std::string, 2>& tables) const;
  std::string pairing(std::string_view a, std::string_view b) const;

  const Step& step_;
  const Plan& plan_;
  const MatchingFacts& facts_;
  std::array<std::optional<Branch>, 2> keys_;
  std::array<std::vector<Tokens>, 2> expressions_;
  bool one_table_ = false;
};

// The SELECT list of the columns that BY learned(...) compares, and its further arguments.
std::vector<Tokens> learned_columns(const Method& method, const Relation& relation);
std::string options_of(const Method& method);

}  // namespace rinse::flow
