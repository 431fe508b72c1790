// How well dedupe does with no settings on ordinary kinds of tables, and that it does as well when
// they have unrelated columns, no names, or many more rows.
#include "unit/match/made_up.h"

namespace rinse::match {
namespace {

constexpr int few_things = 1'500;
constexpr int many_things = 32'000;

class Accuracy : public MadeUp {
 protected:
  using Maker = Data (Accuracy::*)(int things);

  // `least_f1` is 0 for a table that has no duplicates.
  void check(Maker make, double least_f1) {
    const auto expect = [&](const Data& data, const char* variant) {
      const Outcome outcome = dedupe(data);
      if (least_f1 > 0) {
        EXPECT_GE(outcome.f1(), least_f1) << variant;
      } else {
        EXPECT_LE(outcome.found, 0.002 * static_cast<double>(data.rows.size())) << variant;
      }
    };
    const Data data = (this->*make)(few_things);
    expect(data, "as it is");

    Data wider = data;
    wider.names.emplace_back("clerk");
    for (auto& [entity, values] : wider.rows) values.push_back(word(20, 40));
    expect(wider, "with a clerk");
    wider = data;
    wider.names.emplace_back("batch_code");
    for (auto& [entity, values] : wider.rows)
      values.push_back(fmt::format("B{:07}", below(10'000'000)));
    expect(wider, "with a batch code");

    Data nameless = data;
    for (size_t i = 0; i < data.names.size(); ++i) nameless.names[i] = fmt::format("c{}", i + 1);
    expect(nameless, "without names");
    expect((this->*make)(many_things), "with many rows");
  }

  std::string given_name() {
    static const Values names = {
        "Alice",  "Arthur", "Barbara", "Bruce",   "Carol",  "Carlos", "Diane",  "Dennis",
        "Ellen",  "Edward", "Frances", "Frank",   "Gloria", "George", "Helen",  "Harold",
        "Irene",  "Isaac",  "Judith",  "Jerome",  "Karen",  "Keith",  "Louise", "Leonard",
        "Martha", "Melvin", "Nancy",   "Norman",  "Olga",   "Oscar",  "Paula",  "Philip",
        "Ruth",   "Ralph",  "Sylvia",  "Stanley", "Teresa", "Travis", "Vivian", "Walter"};
    return names[below(names.size())];
  }
  std::string street() { return fmt::format("{} {} Street", 1 + below(900), word(3, 3000)); }
  std::string phone() { return fmt::format("(617) {}-{:04}", 200 + below(800), below(10'000)); }
  std::string mail() { return fmt::format("{}{}@example.org", word(12, 5000), below(1000)); }
  std::string title() {
    return fmt::format("{} {} {}", word(13, 20'000), word(14, 3000), word(15, 100));
  }

 public:
  // One to four people share a name, an address and a phone.
  Data households(int things) {
    Data data{{"first_name", "last_name", "born", "street", "city", "phone"}};
    for (int entity = 0; entity < things;) {
      Values values = {"", word(2, 5000), "", street(), word(4, 200), phone()};
      for (size_t members = 1 + below(4); members > 0; --members, ++entity) {
        values[0] = given_name();
        values[2] = date();
        data.add(entity, values);
        if (below(4) == 0) data.add(entity, spoiled(values));
      }
    }
    return data;
  }

  // A third of the second records have another address, and some have the phone in the other
  // column.
  Data moves(int things) {
    Data data{
        {"first_name", "last_name", "born", "street", "city", "email", "home_phone", "work_phone"}};
    for (int entity = 0; entity < things; ++entity) {
      Values values = {given_name(), word(2, 5000), date(),  street(),
                       word(4, 200), mail(),        phone(), ""};
      data.add(entity, values);
      if (below(3) > 0) continue;
      if (below(3) == 0) std::tie(values[3], values[4]) = std::pair(street(), word(4, 200));
      if (below(2) == 0) std::swap(values[6], values[7]);
      data.add(entity, spoiled(values));
    }
    return data;
  }

  // Each source writes the length in its own way, and one puts the composer into the title.
  Data sources(int things) {
    Data data{{"title", "composer", "collection", "length"}};
    for (int entity = 0; entity < things; ++entity) {
      const Values own = {title(), word(16, 3000) + " " + word(17, 3000), title()};
      const size_t seconds = 100 + below(400);
      const std::array<Values, 3> rows = {
          {{own[0], own[1], own[2], fmt::format("{}:{:02}", seconds / 60, seconds % 60)},
           {own[1] + " - " + own[0], "", own[2], std::to_string(seconds * 1000)},
           {spoiled({own[0] + " "})[0], own[1], own[2],
            fmt::format("{} min {} s", seconds / 60, seconds % 60)}}};
      for (const Values& row : rows) {
        if (below(2) == 0) data.add(entity, row);
      }
    }
    return data;
  }

  // Each customer orders several times.
  Data events(int things) {
    Data data{{"first_name", "last_name", "street", "city", "ordered_at", "total"}};
    for (int entity = 0; entity < things;) {
      const Values buyer = {given_name(), word(2, 5000), street(), word(4, 200)};
      for (size_t orders = 1 + below(5); orders > 0; --orders) {
        data.add(entity++, {buyer[0], buyer[1], buyer[2], buyer[3],
                            fmt::format("2024-{:02}-{:02} {:02}:{:02}", 1 + below(12),
                                        1 + below(28), below(24), below(60)),
                            fmt::format("{}.{:02}", below(500), below(100))});
      }
    }
    return data;
  }

  // Each product comes in several finishes, which share nearly all else.
  Data catalogue(int things) {
    Data data{{"product", "maker", "watts", "weight", "colour"}};
    const Values finishes = {"Matte", "Gloss", "Brushed Steel", "Compact"};
    for (int entity = 0; entity < things;) {
      const Values shared = {title(), word(18, 60), std::to_string(10 * below(200)), word(19, 12)};
      const size_t grams = 500 + below(9000);
      for (size_t i = below(4); i < finishes.size(); ++i)
        data.add(entity++, {shared[0] + " " + finishes[i], shared[1], shared[2],
                            fmt::format("{} g", grams + 40 * below(2)), shared[3]});
    }
    return data;
  }

  // Many places share a name. A second record lies a few steps from the first.
  Data places(int things) {
    Data data{{"name", "kind", "latitude", "longitude"}};
    for (int entity = 0; entity < things; ++entity) {
      const Values own = {word(13, things) + (below(2) == 0 ? " Bridge" : " Hall"), word(19, 6)};
      const double north = 40 + static_cast<double>(below(1'500'000)) / 1e5;
      const double east = 5 + static_cast<double>(below(2'000'000)) / 1e5;
      const auto add = [&](const std::string& name, double off) {
        data.add(entity, {name, own[1], fmt::format("{:.5f}", north + off),
                          fmt::format("{:.5f}", east - off)});
      };
      add(own[0], 0);
      if (below(5) == 0)
        add(below(3) == 0 ? own[0].substr(1) : own[0], static_cast<double>(below(50)) / 1e5);
    }
    return data;
  }
};

TEST_F(Accuracy, Households) { check(&Accuracy::households, 0.96); }
TEST_F(Accuracy, Moves) { check(&Accuracy::moves, 0.99); }
TEST_F(Accuracy, SeveralSources) { check(&Accuracy::sources, 0.96); }
TEST_F(Accuracy, Events) { check(&Accuracy::events, 0); }
TEST_F(Accuracy, Catalogue) { check(&Accuracy::catalogue, 0); }
TEST_F(Accuracy, Places) { check(&Accuracy::places, 0.96); }

}  // namespace
}  // namespace rinse::match
