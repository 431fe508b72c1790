#include "server/shell.h"

namespace rinse::test {
namespace {

class Sheets : public ShellTest {
 protected:
  // Its keys and values are of the kinds that spreadsheets convert. Three rows are set aside.
  void make_parts() {
    session.run(R"(
        CREATE TABLE part (id text PRIMARY KEY, zip text, gene text, serial text, made text,
                           answer text, stock int);
        INSERT INTO part VALUES ('0001', '02139', 'TP53', '1', 'a', 'b', 1);
        CREATE TABLE delivery AS SELECT * FROM (VALUES
          ('007', '02134', 'SEPT2', '1234567890123456789', '01/02/2024', ' =1+1 ', 'few'),
          ('12E3', '1.50', 'Łódź', 'true', E'a\r\nb', '<r>&</r>', 'many'),
          ('x', '1', '2', '3', '4', '5', 'none at all')) AS v (id, zip, gene, serial, made, answer, stock);
        SELECT rinse.load('delivery', 'part'))");
  }

  void make_orders() {
    session.run(R"(
        CREATE TABLE orders (id int PRIMARY KEY, city text, zip text, weight text);
        INSERT INTO orders SELECT n, (ARRAY['Boston', 'Chicago', 'Denver'])[n % 3 + 1],
                                  (ARRAY['02134', '60601', '80202'])[n % 3 + 1], 10 + n % 17
                           FROM generate_series(1, 90) n;
        UPDATE orders SET city = 'Chicgo' WHERE id = 1;
        UPDATE orders SET zip = NULL WHERE id IN (2, 3);
        UPDATE orders SET weight = '15 kg' WHERE id IN (3, 4);
        UPDATE orders SET weight = 'heavy' WHERE id = 5)");
  }

  // See fill-sheet.
  void fill(const std::string& arguments) {
    const std::filesystem::path script = std::filesystem::absolute("test/server/fill-sheet");
    ASSERT_EQ(shell(fmt::format("'{}' {}", script.string(), arguments)), 0) << err;
  }

  std::string orders() {
    return session.run("SELECT string_agg(o::text, '' ORDER BY id) FROM orders o WHERE id <= 5");
  }
};

TEST_F(Sheets, NoDamageReachesTheTable) {
  make_parts();
  ASSERT_EQ(shell("rinse review part --out s.csv && rinse review part --out s.xlsx"), 0) << err;
  EXPECT_HAS(read("s.csv"), ",' =1+1 ,");
  const std::string typed =
      " '007/stock/new value=3' '12E3/stock/new value=40' x/stock/answer=Dismiss";
  const auto check = [&](const std::string& from, const std::string& to, const char* how) {
    fill(fmt::format("{} {} {} {}", from, to, how, typed));
    EXPECT_EQ(shell("rinse review part --dry-run --apply " + to), 0) << to << how << err;
    EXPECT_HAS(out, "Lines: 3 applied, 0 without an answer.");
  };
  check("s.xlsx", "t.xlsx", "");
  check("s.csv", "t.xlsx", "--convert --shuffle");
  check("s.csv", "t.ods", "--convert --shuffle");
  check("s.csv", "t.txt", "--convert --csv utf-16 '\t'");
  check("s.csv", "t.csv", "--convert --shuffle --csv cp1252 ';'");
  EXPECT_EQ(session.run("SELECT count(*) FROM part"), "1");

  ASSERT_EQ(shell("rinse review part --apply t.csv"), 0) << err;
  EXPECT_EQ(session.run(R"(SELECT string_agg(stock::text, ',' ORDER BY id) FROM part JOIN
                           (SELECT id, zip, gene, serial, made, answer FROM delivery) AS d
                           USING (id, zip, gene, serial, made, answer))"),
            "3,40");
  const std::string runs = session.run("SELECT count(*) FROM rinse.review_log('part')");
  EXPECT_EQ(shell("rinse review part --apply t.ods"), 0) << err;
  EXPECT_HAS(out, "0 applied, 3 applied before");
  EXPECT_EQ(session.run("SELECT count(*) FROM rinse.review_log('part')"), runs);
}

TEST_F(Sheets, AnAnswerThatFailsCanBeGivenAgain) {
  make_parts();
  ASSERT_EQ(shell("rinse review part --out s.csv"), 0) << err;
  session.run("UPDATE part_exceptions SET gene = 'BRCA1' WHERE id = 'x'");
  fill("s.csv t.csv '007/stock/new value=3' '12E3/stock/new value=lots' x/stock/answer=dismiss");
  EXPECT_EQ(shell("rinse review part --apply t.csv"), 1);
  EXPECT_HAS(err, "row 3 (key 12E3, stock): refused: the row is still bad");
  EXPECT_HAS(err, "row 4 (key x, stock): changed meanwhile");
  EXPECT_EQ(
      session.run("SELECT stock FROM part_exceptions WHERE rinse_status = 'open' ORDER BY id"),
      "many\nnone at all");

  // A copy of a line corrects another cell of its row.
  fill("s.csv zip.csv '12E3/stock/new value=2134' 12E3/stock/column=zip");
  fill("s.csv t.csv 12E3/stock/answer=clear");
  EXPECT_EQ(shell("cat t.csv zip.csv >u.csv; rinse review part --apply u.csv"), 1);
  EXPECT_HAS(err, "\"2134\" may have lost a zero");
  EXPECT_HAS(err, "row 3 (key 12E3, stock): unclear: it waits for row 7");
  fill("s.csv zip.csv '12E3/stock/new value=\"02134\"' 12E3/stock/column=zip");
  EXPECT_EQ(shell("cat t.csv zip.csv >u.csv; rinse review part --apply u.csv"), 0) << err;
  EXPECT_EQ(session.run("SELECT zip, stock FROM part WHERE id = '12E3'"), "02134|");
}

TEST_F(Sheets, AReviewerTakesRejectsAndReplacesSuggestions) {
  make_orders();
  const std::string role = database.name() + "_clerk";
  session.run(fmt::format(R"(CREATE ROLE {0}; GRANT SELECT ON orders TO {0};
                             SELECT rinse.grant_review('orders', '{0}'))",
                          role));
  const std::string review = fmt::format("PGOPTIONS='-c role={}' rinse review orders ", role);
  EXPECT_EQ(shell(review + "--out s.csv"), 0) << err;
  fill(
      "s.csv t.csv --convert 1/city/answer=Y 3/zip/answer=x 2/zip/answer=no '5/weight/new "
      "value=30'");
  EXPECT_EQ(shell(review + "--apply t.csv"), 0) << err;
  EXPECT_EQ(orders(), R"((1,Chicago,60601,11)(2,Denver,,12)(3,Boston,02134,"15 kg"))"
                      R"((4,Chicago,60601,"15 kg")(5,Denver,80202,30))");

  // The next day, on the same sheet.
  session.run("UPDATE orders SET weight = '16' WHERE id = 4");
  fill("t.csv u.csv 3/weight/answer=yes 4/weight/answer=yes");
  EXPECT_EQ(shell(review + "--apply u.csv"), 1);
  EXPECT_HAS(out, "1 applied, 4 applied before, 1 changed meanwhile");
  EXPECT_HAS(orders(), "(3,Boston,02134,15)(4,Chicago,60601,16)");
  session.run(fmt::format("DROP OWNED BY {0}; DROP ROLE {0}", role));
}

TEST_F(Sheets, NamesUnclearAnswersAndAppliesNoneOfThem) {
  make_orders();
  const std::string before = orders();
  ASSERT_EQ(shell("rinse review orders --only repairs --out s.xlsx"), 0) << err;
  fill(
      "s.xlsx t.csv --csv cp1252 , 1/city/answer=yes 1/city/suggestion=Cicero 2/zip/answer=yse "
      "3/zip/answer=y 3/zip/rinse_ref=r1 3/weight/weight=15 '4/weight/new value=zwölf' "
      "5/weight/answer=yes");
  EXPECT_EQ(shell("rinse review orders --apply t.csv"), 1);
  for (const char* text :
       {"(key 1, city): unclear: \"Chicago\" has been changed to \"Cicero\"",
        "(key 2, zip): unclear: \"yse\" is not yes, no",
        "(key 3, zip): unclear: its rinse_ref is missing or altered",
        "(key 3, weight): edit ignored", "(key 4, weight): unclear: the file is not Unicode",
        "(key 5, weight): unclear: \"yes\" is not keep"}) {
    EXPECT_HAS(err, text);
  }
  EXPECT_EQ(orders(), before);
  EXPECT_EQ(shell("rinse review orders --apply t.csv --encoding WINDOWS-1252"), 1);
  EXPECT_HAS(orders(), "zwölf");
}

TEST_F(Sheets, RecordsVerdictsAndOverwritesNone) {
  session.run(R"(
      CREATE TABLE person (id int PRIMARY KEY, name text, email text, city text);
      INSERT INTO person SELECT n, initcap(translate(left(md5(n::text), 12), '0123456789', 'klmnoprstu')),
                                left(md5(n || 'm'), 8) || '@example.org', 'Town ' || n % 7
                         FROM generate_series(1, 60) n;
      INSERT INTO person SELECT id + 100, name || 'x', email, city FROM person WHERE id <= 4)");
  ASSERT_EQ(shell("rinse review person --only pairs --out s.xlsx"), 0) << err;
  session.run("SELECT rinse.decide('person', '3', '103', false)");
  session.run("UPDATE person SET name = 'Other' WHERE id = 104");
  fill(
      "s.xlsx t.xlsx '1 | 101//answer=Same' '2 | 102//answer=n' '3 | 103//answer=y' '4 | "
      "104//answer=y'");
  EXPECT_EQ(shell("rinse review person --apply t.xlsx"), 1);
  EXPECT_HAS(out, "2 applied, 2 changed meanwhile");
  shell("rinse review person --apply t.xlsx");
  EXPECT_HAS(out, "0 applied, 2 applied before, 2 changed meanwhile");
  EXPECT_EQ(
      session.run(
          "SELECT least(key_a::int, key_b::int), same FROM rinse.recorded_verdicts ORDER BY 1"),
      "1|t\n2|f\n3|f");
}

TEST_F(Sheets, CorrectsWhatAFlowHasSetAside) {
  session.run(R"(
      CREATE TABLE reading (id int PRIMARY KEY, taken text, level text);
      INSERT INTO reading VALUES (1, '2020-01-01', '5'), (2, 'never', 'low'), (3, '2020-01-03', 'high'),
                                 (4, 'soon', '7'), (5, 'late', '8');
      SELECT rinse.define_flow('gauge', $$
        CREATE MAPPING dated FROM reading SELECT taken::date, level AS depth;
        CREATE MAPPING typed FROM dated SELECT taken, depth::int;$$);
      SELECT rinse.run_flow('gauge'))");
  ASSERT_EQ(shell("rinse review reading --only exceptions --out s.xlsx"), 0) << err;
  EXPECT_HAS(out, "Lines for exceptions: 4,");
  session.run(
      "SELECT rinse.correct_exception('reading', 'gauge.dated_exceptions', 4, 'taken', "
      "'2020-01-04', 'soon')");
  fill(
      "s.xlsx t.xlsx --shuffle 2/taken/answer=clear '3/depth/new value=9' "
      "'4/taken/new value=2021-01-01' 5/taken/answer=dismiss");
  EXPECT_EQ(shell("rinse review reading --apply t.xlsx"), 1);
  EXPECT_HAS(out, "2 applied, 1 unclear, 1 changed meanwhile");
  EXPECT_HAS(err, "it has been corrected to \"2020-01-04\"");
  shell("rinse review reading --apply t.xlsx");
  EXPECT_HAS(out, "0 applied, 2 applied before");
  ASSERT_EQ(shell("rinse review reading --only exceptions --out u.csv"), 0) << err;
  EXPECT_HAS(out, "Lines for exceptions: 1,");

  session.run("UPDATE reading SET taken = 'later' WHERE id = 5; SELECT rinse.run_flow('gauge')");
  EXPECT_EQ(session.run("SELECT depth FROM gauge.typed ORDER BY 1"), "5\n7\n9");
  fill("u.csv v.csv 5/taken/answer=clear");
  EXPECT_EQ(shell("rinse review reading --apply v.csv"), 1);
  EXPECT_HAS(err, "changed meanwhile: the row has been edited");
  shell("rinse review reading --apply t.xlsx");
  EXPECT_HAS(err, "it is no longer in question");
}

TEST_F(Sheets, RefusesOtherFilesAndLosesNoAnswers) {
  make_orders();
  session.run("CREATE TABLE copy (LIKE orders INCLUDING ALL); INSERT INTO copy TABLE orders");
  ASSERT_EQ(shell("rinse review orders --out s.csv && rinse review orders --out s.csv"), 0) << err;
  EXPECT_FALSE(std::filesystem::exists(folder / "s.old1.csv"));
  fill("s.csv s.csv 1/city/answer=y");
  EXPECT_EQ(shell("rinse review copy --apply s.csv"), 2);
  EXPECT_HAS(err, "about another table than copy");
  EXPECT_EQ(shell("cut -d, -f2- s.csv >cut.csv; rinse review orders --apply cut.csv"), 2);
  EXPECT_HAS(err, "has no column rinse_ref");

  ASSERT_EQ(shell("rinse review orders --out s.csv"), 0) << err;
  EXPECT_EQ(shell("rinse review orders --apply s.old1.csv --json"), 0) << err;
  EXPECT_HAS(out, "\"applied\":1,");
}

TEST_F(Sheets, AFailedCallChangesNothing) {
  make_orders();
  ASSERT_EQ(shell("rinse review orders --out s.csv"), 0) << err;
  fill("s.csv t.csv 1/city/answer=y 2/zip/answer=n");
  session.run(R"(CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql
                   AS 'BEGIN RAISE disk_full; END';
                 CREATE TRIGGER fail BEFORE UPDATE ON orders EXECUTE FUNCTION fail())");
  EXPECT_EQ(shell("rinse review orders --apply t.csv"), 2);
  EXPECT_EQ(session.run("SELECT DISTINCT status FROM rinse.repair_cells('orders')"), "open");
}

}  // namespace
}  // namespace rinse::test
