#include "core/flow/packed_keys.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

namespace rinse::flow {
namespace {

// By row_id: a town and a name.
using People = std::map<RowId, std::array<std::string, 2>>;
// Each row's first, for those that have one.
using Labels = std::map<std::string, std::string>;

const Names columns = {"town", "name"};

merge::KeyedTable table_of(const People& people) {
  merge::KeyedTable table(columns);
  for (const auto& [id, values] : people) table.add(std::to_string(id), {{values[0], values[1]}});
  return table;
}

Labels labels_of(ComparedRows& rows, const match::Model& model) {
  Labels labels;
  if (rows.rows() < 2) return labels;
  Duplicates(rows, {.model = model}, true).for_each([&](const Repeat& repeat) {
    labels.emplace(repeat.key, repeat.first);
  });
  return labels;
}

Labels labels_of(const People& people, const match::Model& model, const Verdicts& verdicts) {
  ComparedRows rows(columns, nullptr, verdicts);
  rows.add(table_of(people).table());
  return labels_of(rows, model);
}

void add(Surroundings& around, RowId id, const People& people, Surroundings::Version version) {
  if (!people.contains(id)) return;
  Batch batch(3);
  batch.set(0, people.at(id)[0]);
  batch.set(1, people.at(id)[1]);
  batch.set(2, std::to_string(id));
  batch.end_row();
  around.add(batch, version);
}

// The towns are the blocks: one is crowded, one is at the limit, and the others are small. Names
// that match are near each other in a block's order, but often not quite neighbours.
TEST(Surroundings, ClusteringTheMembersEqualsClusteringAll) {
  std::mt19937 random(17);
  const auto person = [&] {
    const unsigned draw = random() % 20;
    return std::array{"town" + std::to_string(draw < 12   ? 0
                                              : draw < 15 ? 1
                                                          : draw),
                      static_cast<char>('a' + random() % 26) +
                          std::string(39, static_cast<char>('a' + random() % 12))};
  };
  People people;
  for (RowId id = -5; id < 95; ++id) people[id] = person();
  const match::Options rule{.model = match::model_from_json(R"({"version": 2, "threshold": 0.96,
      "blocking": {"keys": [[{"of": "town", "cut": "whole"}]], "largest_block": 15},
      "comparisons": [{"column": "town", "method": "exact", "weight": 0.01},
                      {"column": "name", "method": "edits", "weight": 9}]})")};
  const merge::KeyedTable first = table_of(people);
  const match::Model model = match::Matcher(first.table(), rule).model();

  size_t members = 0;
  for (int night = 0; night < 100; ++night) {
    Verdicts verdicts;
    if (night % 5 == 0) verdicts = {{{"0", "1"}, true}, {{"2", "3"}, false}};
    const People before = people;
    std::set<RowId> changed;
    for (unsigned n = random() % 2; n < 2; ++n)
      changed.insert(static_cast<RowId>(random() % 120) - 5);
    Surroundings around(columns, model);
    for (const RowId id : changed) {
      people[id] = person();
      if (random() % 6 == 0) people.erase(id);
      add(around, id, before, Surroundings::Version::former);
      add(around, id, people, Surroundings::Version::fresh);
    }
    const auto for_each_chunk = [&](FunctionRef<void(std::string_view)> visit) {
      KeyPacker packer(visit);
      packer.add(table_of(before).table(), model);
      packer.finish();
    };
    const auto load = [&](std::span<const RowId> ids) {
      for (const RowId id : ids) {
        if (!changed.contains(id)) add(around, id, people, Surroundings::Version::unchanged);
      }
    };
    ComparedRows compared(columns, nullptr, verdicts);
    ASSERT_TRUE(around.search({for_each_chunk, load, before.size()}, verdicts, 1000, compared));
    members += around.members().size();

    Labels patched = labels_of(before, model, verdicts);
    std::erase_if(patched, [&](const auto& label) {
      return around.is_member(label.first) || changed.contains(std::stoll(label.first));
    });
    for (const auto& label : labels_of(compared, model)) {
      if (around.is_member(label.first)) patched.insert(label);
    }
    ASSERT_EQ(patched, labels_of(people, model, verdicts)) << night;
  }
  // Taking in the whole of each crowded town would need more.
  EXPECT_LT(members / 100, 55);
}

TEST(Duplicates, LabelTheSameRowsUnderOtherKeys) {
  const match::Options rule{.model = match::model_from_json(R"({"version": 2, "threshold": 0.8,
      "blocking": {"keys": [[{"of": "town", "cut": "whole"}]]},
      "comparisons": [{"column": "name", "method": "edits", "weight": 1}]})")};
  const People planned = {{1, {"Ayr", "Alexander Bell"}},  {2, {"Ayr", "Alexandr Bell"}},
                          {3, {"Ayr", "Mary Somerville"}}, {4, {"Oban", "James Watt"}},
                          {5, {"Oban", "James Watt"}},     {6, {"Oban", "James Watt"}}};
  People renumbered;
  for (const auto& [id, person] : planned) renumbered[20 - id] = person;
  using Clusters = std::set<std::set<std::string>>;
  const auto clusters_with = [&](const Verdicts& verdicts) -> std::optional<Clusters> {
    ComparedRows rows(columns, nullptr, verdicts);
    rows.add(table_of(planned).table());
    KeysByValues keys;
    keys.add(table_of(renumbered).table());
    std::map<uint64_t, std::set<std::string>> members;
    const auto note = [&](Cell key, uint64_t cluster) { members[cluster].emplace(key); };
    if (!Duplicates(rows, rule, true).label(keys, note)) return std::nullopt;
    Clusters clusters;
    for (const auto& [number, cluster] : members) clusters.insert(cluster);
    return clusters;
  };
  EXPECT_EQ(clusters_with({}), (Clusters{{"18", "19"}, {"14", "15", "16"}}));
  // Nothing but its key tells which of the equal rows stays apart.
  EXPECT_EQ(clusters_with({{{"4", "5"}, false}}), std::nullopt);
}

}  // namespace
}  // namespace rinse::flow
