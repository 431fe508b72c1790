#include "server/database.h"

namespace rinse::test {
namespace {

TEST(Dictionaries, SurviveADump) {
  const Database original;
  original.connect().run(
      "SELECT rinse.add_words('d', $$VALUES ('µ', 'micro'), ('Zürich', NULL)$$)");
  const Database copy({.with_extension = false});
  ASSERT_TRUE(original.dump_into(copy));
  EXPECT_EQ(copy.connect().run(
                "SELECT rinse.translate_words('5 µ', 'd'), rinse.correct_spelling('Zurch', 'd')"),
            "5 micro|Zürich");
}

TEST(Dictionaries, ShowAnotherSessionsChangeToTheNextStatement) {
  const Database database;
  Session reader = database.connect();
  Session writer = database.connect();
  writer.run(R"(SELECT rinse.add_words('d', $$SELECT 'a', 'old'$$);
                CREATE FUNCTION f() RETURNS text LANGUAGE plpgsql
                  AS $$BEGIN RETURN rinse.translate_words('a', 'd'); END$$)");
  EXPECT_EQ(reader.run("BEGIN; SELECT f()"), "old");
  writer.run("SELECT rinse.add_words('d', $$SELECT 'a', 'new'$$)");
  EXPECT_EQ(reader.run("SELECT f()"), "new");
}

TEST(Readers, WorkInLatin1) {
  const Database database({.encoding = "LATIN1"});
  Session session = database.connect();
  session.run("SELECT rinse.add_words('d', $$SELECT 'µ', 'micro'$$)");
  EXPECT_EQ(
      session.run(
          R"(SELECT rinse.read_date('3 MÄRZ 2020') - date '2020-03-01', rinse.read_number('£1,000'),
                                  rinse.read_quantity('5 µm'), rinse.stem('Häuser', 'german'),
                                  rinse.translate_words('µ', 'd'), rinse.fix_encoding('MÃ¶bel'),
                                  rinse.fix_encoding('Ð¼Ð°Ð¼Ð°'))"),
      "2|1000|(5,µm)|haus|micro|Möbel|Ð¼Ð°Ð¼Ð°");
  EXPECT_EQ(session.run("SELECT rinse.reformat('ÿ', 'A') IS NULL, rinse.reformat('é', 'A')"),
            "t|É");
}

TEST(Readers, SpellUnitsThatTheEncodingLacks) {
  const Database database({.encoding = "LATIN2"});
  Session session = database.connect();
  EXPECT_EQ(session.run("SELECT rinse.read_quantity('5 microns'), rinse.read_quantity('5 cbm'), "
                        "rinse.convert_unit(5, 'um', 'nm'), rinse.convert_unit(5, 'm3', 'L')"),
            "(5,um)|(5,m3)|5000|5000");
}

}  // namespace
}  // namespace rinse::test
