#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "core/match/records.h"
#include "core/merge/golden.h"
#include "core/merge/recorded_rows.h"

namespace rinse::merge {
namespace {

using Cells = std::vector<Cell>;

// The first row names the columns, and the first column is the key.
std::vector<Column> table_of(const std::vector<Cells>& rows) {
  std::vector<Column> columns(rows[0].size());
  for (size_t i = 0; i < columns.size(); ++i) {
    columns[i].name = rows[0][i];
    for (size_t row = 1; row < rows.size(); ++row) columns[i].append({&rows[row][i], 1});
  }
  return columns;
}

// Of the rows whose keys have one character, with the reasons if they are asked for.
std::string golden(const std::vector<Cells>& rows, bool reasons = false) {
  const std::vector<Column> columns = table_of(rows);
  const match::Table table{std::span(columns).subspan(1), columns[0]};
  std::vector<uint32_t> numbers;
  for (size_t row = 0; row < table.rows(); ++row)
    numbers.push_back(table.keys.cell(row).size() == 1 ? 1 : 2);
  const Habits habits =
      habits_from(to_texts(habits_of(table.columns)), table.columns.size()).value();
  Merger merger(table, habits.plan, habits.columns, [&](size_t column) {
    return order_of_text(table.columns[column], habits.columns[column].inferred);
  });
  const Members members(numbers, table.keys);
  std::string record;
  size_t column = 0;
  for (const Survivor& survivor : merger.merge(members.of(0))) {
    if (column > 0) record += '|';
    record += table.columns[column++].cell(survivor.row);
    if (reasons) record += ": " + std::string(survivor.why);
  }
  return record;
}

std::string survivor(const Cells& cluster, const Cells& others = {}) {
  const Cells keys = {"1", "2", "3", "4", "5", "10", "11", "12", "13", "14"};
  std::vector<Cells> rows = {{"id", "value"}};
  for (size_t i = 0; i < cluster.size(); ++i) rows.push_back({keys[i], cluster[i]});
  for (size_t i = 0; i < others.size(); ++i) rows.push_back({keys[5 + i], others[i]});
  return golden(rows, true);
}

std::string groups(const Cells& names) {
  const std::vector<Column> columns = table_of({names});
  std::string text;
  for (const Rule& rule : default_plan(columns).rules) {
    if (rule.columns.size() == 1) continue;
    for (const size_t column : rule.columns) text += columns[column].name + ' ';
    text.back() = ';';
  }
  return text;
}

TEST(Survivors, AreWhatAnOwnerWouldChoose) {
  EXPECT_EQ(survivor({"N/A", "N/A", "Leeds"}), "Leeds: only value");
  EXPECT_EQ(survivor({"N/A", Cell()}), "N/A: no value");
  EXPECT_EQ(survivor({"JOSE DIAZ", " Jose Diaz", "José Díaz"}), "José Díaz: agreed");
  EXPECT_EQ(survivor({"J. Smith", "J. Smith", "John Smith"}), "John Smith: most common");
  EXPECT_EQ(survivor({"Bob Smith", "Robert Smith"}), "Robert Smith: fullest form");
  EXPECT_EQ(survivor({"Johnn", "John", "John"}), "John: most common");
  EXPECT_EQ(survivor({"Isaa", "Iaac", "Isaac"}), "Isaac: closest to the others");
  EXPECT_EQ(survivor({"Lodnon", "London"}, {"London"}), "London: usual spelling");
  EXPECT_EQ(survivor({"Leeds", "London"}, {"London"}), "Leeds: tie, best row");
  EXPECT_EQ(survivor({"Weston Sgreet", "Weston Street"},
                     {"Oak Street", "Elm Street", "Ash Street", "Fir Street"}),
            "Weston Street: usual spelling");
  EXPECT_EQ(survivor({"a@", "a@b.org"}, {"c@d.org", "e@f.org", "g@h.org", "i@j.org"}),
            "a@b.org: valid");
}

TEST(Survivors, KeepAnAddressTogether) {
  // A vote in each column would give 1 Oak St, Akron.
  EXPECT_EQ(golden({{"id", "street", "city"},
                    {"1", "1 Oak St", "Dayton"},
                    {"2", "1 Oak St", "Dayton"},
                    {"3", "7 Elm Rd", "Akron"},
                    {"4", "22 Fir Ave", "Akron"},
                    {"5", "5 Lake Dr", "Akron"}}),
            "1 Oak St|Dayton");
  EXPECT_EQ(golden({{"id", "street", "zip", "created_at", "updated_at"},
                    {"1", "1 Oak St", "45402", "2018-01-01", "2019-01-01"},
                    {"2", "1 Oak St", "45402", "2019-01-01", "2020-01-01"},
                    {"3", "7 Elm Rd", Cell(), "2020-01-01", "2021-01-01"}}),
            "7 Elm Rd||2018-01-01|2021-01-01");
}

TEST(Survivors, DoNotDoubleASwappedName) {
  EXPECT_EQ(golden({{"id", "first_name", "surname"},
                    {"1", "Harley", "Lowe"},
                    {"2", "Harley", "Lowe"},
                    {"3", "Haroey", "Lowe"},
                    {"4", "Lowe", "Harley"},
                    {"5", "Lowe", "Harley"},
                    {"6", "Lowe", "Ebony"}}),
            "Harley|Lowe");
}

TEST(Survivors, GroupColumnsByTheirNames) {
  EXPECT_EQ(groups({"name", "street_number", "address_1", "Address2", "suburb", "postcode",
                    "email_address"}),
            "street_number address_1 Address2 suburb postcode;");
  EXPECT_EQ(groups({"BillingCity", "billing_postal_code", "ship_city", "ship_zip", "birth_country",
                    "price", "currency"}),
            "BillingCity billing_postal_code;ship_city ship_zip;price currency;");
}

TEST(Survivors, DoNotDependOnTheOrderOfRows) {
  std::mt19937 random(1);
  const Cells values = {"Ann Lee", "ANN LEE", "A. Lee", "Anne Lee", "Ann Lea", "Bo", "N/A", Cell()};
  for (int round = 0; round < 300; ++round) {
    std::vector<Cells> rows = {{"id", "name", "street", "city"}};
    for (const Cell key : {"1", "2", "3", "4", "10", "11"}) {
      rows.push_back({key});
      for (int i = 0; i < 3; ++i) rows.back().push_back(values[random() % values.size()]);
    }
    const std::string expected = golden(rows, true);
    std::shuffle(rows.begin() + 1, rows.end(), random);
    ASSERT_EQ(golden(rows, true), expected);
  }
}

struct Identities {
  std::vector<EntityId> ids;
  std::vector<Event> events;
  uint64_t created;
  EntityId next_id;
};

Identities identify(const Members& members, std::span<const EntityId> former,
                    std::span<const EntityId> of_lost_rows, EntityId next_id) {
  Succession succession(next_id);
  for (uint32_t cluster = 0; cluster < members.clusters(); ++cluster) {
    for (const Row row : members.of(cluster)) succession.add(cluster + 1, former[row]);
  }
  for (const EntityId id : of_lost_rows) succession.add(no_cluster, id);
  succession.settle(members.clusters());
  Identities found{{}, {}, succession.created(), succession.next_id()};
  for (auto id = succession.ids().read(); id; ++id) found.ids.push_back(*id);
  found.events.assign(succession.events().begin(), succession.events().end());
  return found;
}

TEST(Entities, AreEachAccountedForAndStayWhenNothingChanges) {
  std::mt19937 random(2);
  Column keys;
  for (int row = 0; row < 12; ++row) keys.append({{Cell(std::to_string(row))}});
  for (int round = 0; round < 500; ++round) {
    std::vector<uint32_t> numbers(keys.rows());
    std::vector<EntityId> former(keys.rows());
    for (uint32_t& number : numbers) number = 1 + random() % 6;
    for (EntityId& id : former) id = static_cast<EntityId>(random() % 7);
    const std::vector<EntityId> lost = {3, 9};
    const Members members(numbers, keys);
    const Identities now = identify(members, former, lost, 20);

    std::set<EntityId> before(former.begin(), former.end());
    before.insert(lost.begin(), lost.end());
    before.erase(no_entity);
    std::multiset<EntityId> fates;
    std::copy_if(now.ids.begin(), now.ids.end(), std::inserter(fates, fates.end()),
                 [](EntityId id) { return id < 20; });
    uint64_t fresh = now.created;
    for (const Event& event : now.events) {
      if (event.kind == Event::Kind::split) {
        ++fresh;
      } else {
        fates.insert(event.entity);
      }
    }
    ASSERT_EQ(fates, std::multiset(before.begin(), before.end()));
    ASSERT_EQ(fresh, now.next_id - 20);

    for (size_t cluster = 0; cluster < members.clusters(); ++cluster) {
      for (const Row row : members.of(cluster)) former[row] = now.ids[cluster];
    }
    const Identities again = identify(members, former, {}, now.next_id);
    ASSERT_EQ(again.ids, now.ids);
    ASSERT_TRUE(again.events.empty());
  }
}

TEST(RecordedRows, TellsWhatCameAndWentInAnyMemory) {
  const size_t ample = memory::limit();
  for (const bool is_short : {false, true}) {
    const auto digest = [](int64_t row) { return static_cast<int64_t>(match::mixed(row)); };
    if (is_short) memory::set_limit(memory::used() + (1 << 20));
    RecordedRows recorded;
    for (int64_t row = 0; row < 100'000; ++row) recorded.add(digest(row), row, std::to_string(row));
    std::multiset<int64_t> came;
    std::multiset<std::string> went;
    int scans = 0;
    recorded.compare(
        [&](RecordedRows::Sieve& sieve) {
          ++scans;
          for (int64_t row = 2; row < 100'002; ++row) {
            if (sieve.is_unknown(digest(row))) came.insert(row);
          }
          if (sieve.is_unknown(digest(7))) came.insert(7);
        },
        [&](EntityId entity, Cell key) { went.insert(std::to_string(entity).append(key)); });
    memory::set_limit(ample);
    EXPECT_EQ(scans > 1, is_short);
    EXPECT_EQ(came, (std::multiset<int64_t>{7, 100'000, 100'001}));
    EXPECT_EQ(went, (std::multiset<std::string>{"00", "11"}));
  }
}

}  // namespace
}  // namespace rinse::merge
