#include "server/shell.h"

namespace rinse::test {
namespace {

class Client : public ShellTest {
 protected:
  // The table that a file gives, as JSON without row_id, or the message with which it is refused.
  std::string imported(const std::string& file, const std::string& flags = "") {
    write("t.csv", file);
    return table_from("t.csv " + flags);
  }

  std::string table_from(const std::string& arguments) {
    session.run("DROP TABLE IF EXISTS t");
    if (shell("rinse import --table t " + arguments) != 0) return err;
    return rows();
  }

  void make_workbooks() {
    const std::filesystem::path script = std::filesystem::absolute("test/server/make-workbooks");
    ASSERT_EQ(shell(fmt::format("'{}'", script.string())), 0) << err;
  }

  std::string rows() {
    return session.run(
        R"(SELECT string_agg(regexp_replace(row_to_json(t)::text, '"row_id":\d+,', ''),
                                            '' ORDER BY row_id) FROM t)");
  }
};

TEST_F(Client, ImportsAFileHoweverItWasSaved) {
  const std::string expected =
      R"({"town":"Amherst","zip":"01002","fee":"1,5"}{"town":"Köln","zip":null,"fee":"2,5"})";
  for (const char* file : {
           "town,zip,fee\nAmherst,01002,\"1,5\"\nKöln,,\"2,5\"\n",
           "town;zip;fee\r\nAmherst;01002;1,5\r\nKöln;;2,5",
           "town\tzip\tfee\rAmherst\t01002\t1,5\rKöln\t\t2,5\r",
           "town|zip|fee|\n\nAmherst|01002|1,5|\n|||\nKöln||2,5|\n\n",
           "\uFEFF\"town\",\"zip\",\"fee\"\n\"Amherst\",\"01002\",\"1,5\"\n\"Köln\",\"\",\"2,5\"\n",
           "sep=;\ntown;zip;fee\nAmherst;01002;1,5\nKöln;;2,5\n",
           "Fees, by town\nAs of \"May\n\ntown;zip;fee\nAmherst;01002;1,5\nKöln;;2,5\n",
           "Fees;;\nPrinted;2020-05-01;\n;;\ntown;zip;fee\nAmherst;01002;1,5\nKöln;;2,5\n",
           "town, zip, fee\nAmherst, 01002, \"1,5\"\nKöln, , \"2,5\"\n",
       }) {
    EXPECT_EQ(imported(file), expected) << file;
  }
  EXPECT_EQ(imported("town;zip;fee\nAmherst;01002;1,5\nK\xF6ln;;2,5\n", "--encoding latin1"),
            expected);
}

TEST_F(Client, KeepsValuesAsTheyAre) {
  EXPECT_EQ(
      imported("a,b\n\"x\r\n\"\"y\"\"\",\\N\n 5\" pipe,\\.\n\"Big\" Bob,\t\n"),
      R"({"a":"x\r\n\"y\"","b":"\\N"}{"a":" 5\" pipe","b":"\\."}{"a":"\"Big\" Bob","b":"\t"})");
  EXPECT_EQ(imported("amount\n1,5\n2,25\n3,5\n"),
            R"({"amount":"1,5"}{"amount":"2,25"}{"amount":"3,5"})");
  EXPECT_EQ(imported("name\nLee\nKim, Jr\n"), R"({"name":"Lee"}{"name":"Kim, Jr"})");
  EXPECT_EQ(imported("1,2\n", "--header-line 0"), R"({"column_1":"1","column_2":"2"})");
}

TEST_F(Client, TellsTheDelimiterFromText) {
  EXPECT_EQ(imported("n,note\n1,\"a;b\nc;d\ne;f\ng;h\"\n"),
            R"({"n":"1","note":"a;b\nc;d\ne;f\ng;h"})");
  EXPECT_EQ(imported("n,\"a;b;c\"\n1,\"x;y;z\"\n"), R"({"n":"1","a;b;c":"x;y;z"})");
  EXPECT_EQ(imported("n,tags,x\n1,a;b\n2,c;d,\n"),
            R"({"n":"1","tags":"a;b","x":null}{"n":"2","tags":"c;d","x":null})");
  EXPECT_EQ(imported("a,b\n1\n2\n"), R"({"a":"1","b":null}{"a":"2","b":null})");
  EXPECT_EQ(imported("Full name\nLee, Al\nKim, Jo\n"),
            R"({"Full name":"Lee, Al"}{"Full name":"Kim, Jo"})");
  EXPECT_HAS(err, "taken as one column");
  EXPECT_EQ(imported("tags\na|b\nc|d\n"), R"({"tags":"a|b"}{"tags":"c|d"})");
  EXPECT_EQ(imported("a\n1\n\"\"\n\n2\n"), R"({"a":"1"}{"a":null}{"a":null}{"a":"2"})");
}

TEST_F(Client, TellsTheHeaderFromTitlesCommentsAndData) {
  for (const char* file :
       {"Report\na,b\n1,\n", "Report,\na,b\n1,\n", "#made by x, on Monday\na,b\n1,\n",
        "# one; two; three\n# four; five; six\na,b\n# more\n1,\n"}) {
    EXPECT_EQ(imported(file), R"({"a":"1","b":null})") << file;
  }
  EXPECT_HAS(err, "only a comment, left out (line 4)");
  EXPECT_EQ(imported("# made by x\ntown\nKöln\n"), R"({"town":"Köln"})");
  EXPECT_EQ(imported("#a,b\n#1,2\n"), R"({"#a":"#1","b":"2"})");
  EXPECT_EQ(imported("a,b\n1,2,3,4\n"), R"({"a":"1","b":"2","rinse_extra":"3,4"})");
  EXPECT_EQ(imported("a,b\nx,y,z\n"), R"({"a":"x","b":"y","rinse_extra":"z"})");
  EXPECT_EQ(imported("land,2019,2020\nFR,1,2\n"), R"({"land":"FR","2019":"1","2020":"2"})");
  EXPECT_EQ(imported("0,1\n5,6\n"), R"({"0":"5","1":"6"})");
  EXPECT_HAS(err, "--header-line 0");
  EXPECT_EQ(
      imported("Al,2020-01-05\nJo,2021-03-04\n"),
      R"({"column_1":"Al","column_2":"2020-01-05"}{"column_1":"Jo","column_2":"2021-03-04"})");
  EXPECT_HAS(err, "line 1 is taken as the first row of data");
  EXPECT_EQ(imported("sep=;\n1;2\n", "--header-line 0"), R"({"column_1":"1","column_2":"2"})");
}

TEST_F(Client, SkipsLabelledValuesAboveTheHeader) {
  for (const char* file : {"Konto;DE123\nVon;01.01.2024\nBis;31.01.2024\n\na;b;c\nx;y;1\n",
                           "Account:,12345,\nPeriod:,Jan 2024,\n,,\na,b,c\nx,y,1\n",
                           "Statement\nAccount:,12345,\nPeriod:,Jan 2024,\na,b,c\nx,y,1\n"}) {
    EXPECT_EQ(imported(file), R"({"a":"x","b":"y","c":"1"})") << file;
  }
  EXPECT_EQ(imported("a,b\nx,1\n\ny,2,3\n"),
            R"({"a":"x","b":"1","rinse_extra":null}{"a":"y","b":"2","rinse_extra":"3"})");
}

TEST_F(Client, ReadsQuotesThatTheStandardForbids) {
  EXPECT_EQ(imported("a, b\n1, \"x\ny\"\n"), R"({"a":"1","b":"x\ny"})");
  EXPECT_EQ(imported("a\tb\n\"Al\t1\n\"x\ny\"\t2\n"),
            R"({"a":"\"Al","b":"1"}{"a":"x\ny","b":"2"})");
  EXPECT_EQ(imported("a,b\n5\" pipe,\"x\ny\"\n\"x\ny\",6\" pipe\n"),
            R"({"a":"5\" pipe","b":"x\ny"}{"a":"x\ny","b":"6\" pipe"})");
  EXPECT_EQ(imported("a,b\n\"say \\\"hi\\\", Al\",\"C:\"\n\"C:\\\",2\n"),
            R"({"a":"say \"hi\", Al","b":"C:"}{"a":"C:\\","b":"2"})");
}

TEST_F(Client, MendsColumnNames) {
  const std::string long_name(62, 'x');
  EXPECT_EQ(
      imported(fmt::format(",a,a,a_2,row_id,xmin,\"b\n\"\"c\",{0}é,{0}ü\n1,2,3,4,5,6,7,8,9\n",
                           long_name)),
      fmt::format(R"({{"column_1":"1","a":"2","a_3":"3","a_2":"4","row_id_2":"5","xmin_2":"6",)"
                  R"("b \"c":"7","{}":"8","{}_2":"9"}})",
                  long_name, long_name.substr(1)));
}

TEST_F(Client, MakesOnlyTheColumnsThatRowsNeed) {
  EXPECT_EQ(imported("a,b,,\n1,2,,\n3,4,5,\n"),
            R"({"a":"1","b":"2","column_3":null}{"a":"3","b":"4","column_3":"5"})");
  EXPECT_EQ(session.run("SELECT relnatts FROM pg_class WHERE oid = 't'::regclass"), "4");
}

TEST_F(Client, KeepsAndReportsOddRows) {
  EXPECT_EQ(imported("a,b\n\"1\n\",2\n3,4,5,6\n7\nTotal,6\n"),
            R"({"a":"1\n","b":"2","rinse_extra":null}{"a":"3","b":"4","rinse_extra":"5,6"})"
            R"({"a":"7","b":null,"rinse_extra":null}{"a":"Total","b":"6","rinse_extra":null})");
  EXPECT_HAS(err, "more fields than the header, kept in the column rinse_extra (line 4)");
  EXPECT_HAS(err, "fewer fields than the header, filled with NULL (line 5)");
  EXPECT_HAS(err, "line 6 looks like a total");
}

TEST_F(Client, RefusesWithTheLineAndTheWayOut) {
  EXPECT_HAS(imported("a,b\n1,2\n3,K\xF6ln\n"), "line 3 has bytes that are not UTF-8");
  EXPECT_HAS(err, "--encoding");
  EXPECT_HAS(imported("a,b\n1,2\n3,\"4\n5,6\n", "--strict --json"), "a stray quote");
  EXPECT_HAS(out, R"({"error":"nothing is imported, because of --strict",)");
  EXPECT_HAS(out, R"("file":"t.csv","count":1,"first_lines":[3]})");
  EXPECT_HAS(imported(""), "no rows");
  EXPECT_EQ(session.run("SELECT to_regclass('t')"), "");
}

TEST_F(Client, ReadsAPipeAndReplacesNothingUnasked) {
  const std::string command =
      R"((echo n; seq 200000) | sed 's/$/,é\r/' | rinse import - --table '"My T"' --json)";
  EXPECT_EQ(shell(command), 0);
  EXPECT_HAS(out, R"("columns":["n","é"],"rows":200000)");
  EXPECT_EQ(shell(command), 2);
  EXPECT_HAS(err, "--replace");
  EXPECT_EQ(session.run(R"(INSERT INTO "My T" ("é") VALUES ('new');
                           SELECT max(row_id), count(DISTINCT "é") FROM "My T")"),
            "200001|2");
}

TEST_F(Client, ReplaceKeepsWhatHangsOnTheTable) {
  imported("n,land,note\n1,Eire,x,y\n");
  session.run(R"(GRANT SELECT ON t TO PUBLIC; CREATE VIEW v AS SELECT n, land FROM t;
                 ALTER TABLE t ADD seen int DEFAULT 7;
                 SELECT rinse.set_replacement('t', 'land', 'Eire', 'Ireland'))");
  write("t.csv", "land,n,size\nPeru,2,9\n");
  ASSERT_EQ(shell("rinse import t.csv --replace"), 0) << err;
  EXPECT_HAS(err, R"(public.t loses "note")");
  EXPECT_EQ(rows(), R"({"n":"2","land":"Peru","seen":7,"size":"9"})");
  EXPECT_EQ(session.run(R"(SELECT land, has_table_privilege('public', 't', 'SELECT'),
                                  (SELECT count(*) FROM rinse.replacements('t', 'land')) FROM v)"),
            "Peru|t|1");

  write("t.csv", "n,size\n3,8\n");
  EXPECT_EQ(shell("rinse import t.csv --replace"), 2);
  EXPECT_HAS(err, "view v depends on column land");
  EXPECT_EQ(shell("rinse import t.csv --replace --table v"), 2);
  EXPECT_EQ(session.run("TABLE v"), "2|Peru");
}

TEST_F(Client, PutsFilesOfOneShapeIntoOneTable) {
  write("a.csv", "n,town\n1,Graz\n");
  write("b's.csv", "town;n\nLinz;2;3\n");
  write("c.jsonl", R"({"n": 4, "town": "Wels"})");
  write("d.csv", "x,y\n5,6\n");
  write("README", "Towns.");
  ASSERT_EQ(shell("gzip c.jsonl && /usr/bin/python3 -m zipfile -c z.zip README a.csv c.jsonl.gz"),
            0);
  EXPECT_EQ(table_from("b*.csv z.zip"),
            R"({"town":"Linz","n":"2","rinse_extra":"3","rinse_file":"b's.csv"})"
            R"({"town":"Graz","n":"1","rinse_extra":null,"rinse_file":"z.zip/a.csv"})"
            R"({"town":"Wels","n":"4","rinse_extra":null,"rinse_file":"z.zip/c.jsonl.gz"})");
  EXPECT_HAS(err, "b's.csv: 1 row has more fields");
  EXPECT_HAS(err, "z.zip: left out, unless --member names them: README");
  EXPECT_EQ(table_from("- --member 'a.*' --strict <z.zip"), R"({"n":"1","town":"Graz"})");
  EXPECT_HAS(table_from("a.csv d.csv"), "d.csv: the file has another shape");
}

TEST_F(Client, PairsColumnsByTheirWholeHeadings) {
  const std::string stem(70, 'q');
  write("a.csv", fmt::format("Größe,First Name,{0}a,{0}b\n1,Al,a,b\n", stem));
  write("b.csv", fmt::format("GRÖßE,first_name,{0}b,{0}a\n2,Jo,b,a\n", stem));
  write("c.json", fmt::format(R"([{{"{0}b": "b", "{0}a": "a", "größe": 3}}])", stem));
  write("empty.csv", "");
  table_from("empty.csv a.csv b.csv c.json");
  EXPECT_HAS(err, "empty.csv: the file has no rows, and is left out");
  EXPECT_EQ(session.run(fmt::format(
                R"(SELECT string_agg(concat("Größe", "First Name", {}, {}_2), ' ') FROM t)",
                stem.substr(0, 63), stem.substr(0, 61))),
            "1Alab 2Joab 3ab");
  EXPECT_HAS(table_from("empty.csv empty.csv"), "no file has any rows");
}

TEST_F(Client, CleanTakesNoConventionFromAnotherFile) {
  std::string german = "nr;amount;day\n";
  for (int i = 1; i <= 28; ++i) german += fmt::format("K{0};{0}00,50;{0}/03/2024\n", i);
  write("de.csv", german);
  write("us.csv", "nr,amount,day\nL1,\"1,250\",04/11/2024\nL2,950,04/13/2024\n");
  ASSERT_EQ(shell("rinse clean de.csv us.csv --out o"), 0) << err;
  EXPECT_HAS(read("o/clean.csv"), "L1,\"1,250\",04/11/2024,us.csv\n30,L2,950,04/13/2024");
  EXPECT_HAS(read("o/review.csv"), "us.csv");

  make_workbooks();
  ASSERT_EQ(shell("rinse clean weights.xlsx"), 0) << err;
  EXPECT_HAS(read("weights_clean/clean.csv"), "K28,28.1250\n29,L1,1.5\n");
  ASSERT_EQ(shell("rinse clean de.csv weights.xlsx --table mixed --out m"), 0) << err;
  EXPECT_EQ(session.run("SELECT sum(amount) FROM mixed_clean WHERE nr = 'K1'"), "101.6250");
}

TEST_F(Client, ReadsAWorkbooksTextByItsOwnDecimalMark) {
  make_workbooks();
  session.run("CREATE TABLE t (nr int, tons numeric, fee numeric)");
  EXPECT_EQ(shell("rinse load loads.xlsx --into t"), 1) << err;
  EXPECT_HAS(err, "marked as having two readings");
  EXPECT_EQ(session.run("SELECT tons || ' ' || fee FROM t_exceptions"),
            "1.2500 1,250 (1.25 or 1250?)");
  ASSERT_EQ(shell("rinse load loads.xlsx --into t --again --locale de_DE"), 0) << err;
  EXPECT_EQ(session.run("SELECT tons = 1.25 AND fee = 1.25 FROM t WHERE nr = 29"), "t");
}

TEST_F(Client, KeepsAWorkbooksNumbersUnderAStatedDecimalMark) {
  make_workbooks();
  session.run(R"(CREATE TABLE t (nr int, hohe_m numeric, note text);
                 SELECT rinse.set_column('t', 'hohe_m', decimal_mark => ','))");
  ASSERT_EQ(shell("rinse load sizes.xlsx --into t"), 0) << err;
  EXPECT_EQ(session.run("SELECT string_agg(concat_ws('/', hohe_m, note), ' ' ORDER BY nr) FROM t"),
            "1.125/1.125 2.5/1,250 3.5/7 1.250/9 1250");

  ASSERT_EQ(shell("rinse import fees.xlsx"), 0) << err;
  session.run("SELECT rinse.set_column('fees', 'rate', decimal_mark => ',')");
  ASSERT_EQ(shell("rinse clean fees.xlsx --replace"), 0) << err;
  EXPECT_EQ(session.run("SELECT min(rate), max(rate) FROM fees_clean"), "0.5|9.125");
}

TEST_F(Client, TakesNoTypedPointForAThousandsSeparator) {
  make_workbooks();
  session.run("CREATE TABLE t (nr int, amount numeric)");
  ASSERT_EQ(shell("rinse load eighths.xlsx --into t"), 0) << err;
  EXPECT_EQ(session.run("SELECT sum(amount) = 46.125 FROM t"), "t");

  std::string german = "nr;amount\n";
  for (int i = 1; i <= 9; ++i) german += fmt::format("{0};{0},5\n", i);
  write("de.csv", german);
  ASSERT_EQ(shell("rinse clean de.csv && rinse import eighths.xlsx --table de --replace"), 0)
      << err;
  EXPECT_NE(shell("rinse run de_clean_flow"), 0);
  EXPECT_EQ(session.run("SELECT count(*) FROM de_clean WHERE amount > 10"), "0");
}

TEST_F(Client, TakesNoDecimalMarkFromAWorkbooksOtherColumns) {
  make_workbooks();
  session.run("CREATE TABLE t (nr int, rate numeric, fee numeric)");
  EXPECT_EQ(shell("rinse load fees.xlsx --into t"), 1) << err;
  EXPECT_EQ(session.run("SELECT sum(fee) FROM t"), "7");
  ASSERT_EQ(shell("rinse clean fees.xlsx"), 0) << err;
  EXPECT_HAS(read("fees_clean/clean.csv"), "1,250 (1.25 or 1250?)");
}

TEST_F(Client, RefusesArchivesThatAreDamagedOrPastALimit) {
  ASSERT_EQ(shell(R"(seq 9999 | gzip >whole.gz && head -c 900 whole.gz >cut.gz &&
                     (head -c -8 whole.gz; printf 12345678) >wrong.gz &&
                     gzip <whole.gz | gzip | gzip >deep.gz && truncate -s 40M zeros &&
                     /usr/bin/python3 -m zipfile -c bomb.zip zeros && gzip zeros &&
                     head -c 900 bomb.zip >cut.zip && tar cz whole.gz >t.tgz)"),
            0);
  EXPECT_HAS(table_from("cut.gz"), "cut short");
  EXPECT_HAS(table_from("cut.zip"), "cut short");
  EXPECT_HAS(table_from("wrong.gz"), "damaged");
  EXPECT_HAS(table_from("deep.gz"), "nested more than 3 deep");
  EXPECT_HAS(table_from("bomb.zip"), "more than 250 times its size");
  EXPECT_HAS(table_from("zeros.gz"), "more than 250 times its size");
  EXPECT_HAS(table_from("t.tgz"), "a tar archive");
}

TEST_F(Client, ReadsWorkbooksAsTheirProducersWriteThem) {
  make_workbooks();
  const std::string expected =
      R"({"Shop":"Ås  &\n<Co>","Sold Day":"2024-02-29","Sold At":"13:30:00","Paid Sum":"0.3",)"
      R"("Paid Share":"0.25","Zip":"01002","Open":"true"})"
      R"({"Shop":"Ek","Sold Day":"1999-12-31 23:59:59","Sold At":null,"Paid Sum":"1234.5",)"
      R"("Paid Share":"#N/A","Zip":"99501","Open":"false"})";
  for (const std::string file : {"shops.xlsx", "shops_1904.xlsx", "shops_iso.xlsx", "shops.ods"}) {
    EXPECT_EQ(table_from(file + " --sheet shops"), expected) << file;
    EXPECT_HAS(err, "lines 3 and 4 are taken as one header");
    EXPECT_EQ(table_from(file), R"({"n":"1"}{"n":"1"})") << file;
    EXPECT_HAS(err, R"(the sheet "First" is read, and not "Shops")");
  }
  EXPECT_EQ(table_from("formula.xlsx"), R"({"a":"2","b":null})");
  EXPECT_HAS(err, "saved without its result, taken as NULL (line 2)");
  EXPECT_HAS(table_from("shops.ods --sheet 3"), R"(It has: "First", "Shops".)");
}

TEST_F(Client, CheckTellsBadDataFromAFailedCall) {
  session.run(R"(CREATE TABLE t AS SELECT generate_series(1, 100000) AS n;
                 SELECT rinse.add_rule('t', 'positive', 'n > 0'))");
  EXPECT_EQ(shell("rinse check t"), 0);
  session.run("INSERT INTO t VALUES (-1)");
  EXPECT_EQ(shell("rinse check t --json"), 1);
  EXPECT_HAS(out, R"([{"rule":"positive","failed":1,)");
  EXPECT_EQ(shell("rinse check t --max-share 0.01"), 0);
  EXPECT_EQ(shell("rinse check absent"), 2);
  EXPECT_EQ(shell("rinse check"), 1);
  EXPECT_EQ(shell("rinse check --schema absent"), 2);
  EXPECT_EQ(shell("rinse check t -d dbname=no_such_database"), 2);
}

TEST_F(Client, CheckCoversASchemaAndWritesJUnit) {
  session.run(R"(CREATE SCHEMA s; CREATE TABLE s.t AS SELECT generate_series(1, 100000) AS n;
                 CREATE VIEW s.v AS TABLE s.t; CREATE TABLE other (n int);
                 SELECT rinse.add_check('other', 'filled', 'count(*) > 0');
                 SELECT rinse.add_check('s.v', 'a "<&>"', 'max(n) <= 100000');
                 SELECT rinse.add_rule('s.t', 'big', 'n > 14'))");
  EXPECT_EQ(shell("rinse check --schema s --max-share 0.0001"), 1);
  EXPECT_EQ(shell("rinse check --schema s --max-share 0.00014"), 0);
  session.run("INSERT INTO s.t VALUES (100001)");
  EXPECT_EQ(shell("rinse check s.t s.v --max-share 0.1 --junit r.xml"), 1);
  EXPECT_EQ(shell("cat r.xml"), 0);
  EXPECT_HAS(out, R"(tests="2" failures="1")");
  EXPECT_HAS(out, R"(name="a &#34;&#60;&#38;&#62;&#34;"><failure message="100001"/>)");
}

TEST_F(Client, LoadSkipsOnlyTheLatestFileOfAnUpsert) {
  session.run("CREATE TABLE a (id int PRIMARY KEY, state text)");
  write("open.csv", "id,state\n1,open\n2,new\n");
  write("closed.csv", "id,state\n1,closed\n2,new\n");
  const auto load = [&](const std::string& file) {
    return shell("rinse load --into a --upsert-on id " + file);
  };
  EXPECT_EQ(load("open.csv"), 0);
  EXPECT_EQ(load("closed.csv"), 0);
  EXPECT_EQ(load("closed.csv"), 0);
  EXPECT_HAS(out, "Skipped");
  EXPECT_EQ(load("open.csv"), 3);
  EXPECT_EQ(session.run("SELECT state FROM a WHERE id = 1"), "closed");
  EXPECT_EQ(load("open.csv --accept"), 0);
  EXPECT_EQ(session.run("SELECT state FROM a WHERE id = 1"), "open");
}

TEST_F(Client, RunTellsBadDataFromAFailedCall) {
  session.run(R"(CREATE TABLE t (id int PRIMARY KEY, n int); INSERT INTO t VALUES (1, 5);
                 SELECT rinse.define_flow('f', $$PARAMETER less int DEFAULT 0;
                   CREATE MAPPING m FROM t SELECT 10 / (n - :less) AS q;$$))");
  EXPECT_EQ(shell("rinse run f"), 0);
  EXPECT_EQ(session.run("SELECT q FROM f.m"), "2");
  EXPECT_EQ(shell("rinse run f --set less=5 --json"), 1);
  EXPECT_HAS(out, R"("exceptions":1,)");
  EXPECT_EQ(shell("rinse run absent"), 2);
}

TEST_F(Client, CleanWritesEveryRowSomewhereAndKeepsTextAsText) {
  std::string file = "Monthly list\n\nitem;=note;change;day\n";
  for (int i = 10; i < 60; ++i) {
    file += fmt::format("part {0};=A{0}+1;-{0},5;{1}.02.2021\n", i, i == 12 ? 30 : 13 + i % 15);
  }
  write("My list.csv", file);
  ASSERT_EQ(shell("rinse clean 'My list.csv' --json"), 0) << err;
  EXPECT_HAS(out, R"("rows":49,"exceptions":1,"folder":"my_list_clean")");
  EXPECT_HAS(read("my_list_clean/clean.csv"), "\n1,part 10,'=A10+1,-10.5,2021-02-23\n");
  EXPECT_HAS(read("my_list_clean/exceptions.csv"),
             "row_id,item,'=note,change,day,rinse_reason\n3,part 12,'=A12+1,\"-12,5\",30.02.2021,");
  EXPECT_HAS(read("my_list_clean/report.html"), "1 aside");
  EXPECT_EQ(shell("psql -Xq -v ON_ERROR_STOP=1 -f my_list_clean/flow.sql"), 0) << err;

  EXPECT_EQ(shell("rinse clean 'My list.csv' --out again"), 2);
  ASSERT_EQ(shell("rinse clean 'My list.csv' --out again --replace --allow-formulas"), 0) << err;
  EXPECT_HAS(read("again/clean.csv"), "\n1,part 10,=A10+1,-10.5,2021-02-23\n");
}

TEST_F(Client, CleanTellsWhatItChangedAndObeysItsFlags) {
  std::string file = "note,size,unit,lot\n";
  for (int i = 10; i < 40; ++i) {
    file += fmt::format("{0}item {1},{2},box {1} ,{1}\n", i == 11 ? "=2+2  " : "", i,
                        i == 12 ? 999 : i);
  }
  write("t.csv", file);
  ASSERT_EQ(
      shell("rinse clean t.csv --leave-alone unit --missing size=999 --type lot=text --form-only"),
      0)
      << err;
  EXPECT_HAS(out, R"(spacing   form   1        "=2+2  item 11" -> "=2+2 item 11")");
  EXPECT_EQ(read("t_clean/changes.csv"),
            "key,column_name,old_value,new_value,basis,reason,kind\n"
            "2,note,'=2+2  item 11,'=2+2 item 11,form,it has stray spaces or invisible "
            "characters,spacing\n"
            "3,size,999,,form,set_column says that it stands for a missing value,stand_in\n");
  EXPECT_HAS(read("t_clean/review.csv"),
             "key,column_name,value,suggestion,confidence,reason,kind\n");
  EXPECT_EQ(session.run("SELECT unit, pg_typeof(lot) FROM t_clean WHERE row_id = 1"),
            "box 10 |text");
  EXPECT_EQ(shell("rinse clean t.csv --replace --type weight=int"), 2);
  EXPECT_HAS(err, "The columns are: note, size, unit, lot.");
}

TEST_F(Client, CleanAsksWhatTheFileLeavesOpen) {
  write("t.csv", "day\n01/02/2021\n03/04/2021\n");
  ASSERT_EQ(shell("rinse clean t.csv --json"), 0) << err;
  EXPECT_HAS(out, "date_order");
  EXPECT_HAS(err, "date_order");
  EXPECT_EQ(read("t_clean/clean.csv"), "row_id,day\n1,01/02/2021\n2,03/04/2021\n");
  ASSERT_EQ(shell("rinse clean t.csv --replace --date-order dmy"), 0) << err;
  EXPECT_EQ(read("t_clean/clean.csv"), "row_id,day\n1,2021-02-01\n2,2021-04-03\n");
}

TEST_F(Client, CleanOverwritesNoEdit) {
  write("t.csv", "n\n1\n");
  ASSERT_EQ(shell("rinse clean t.csv"), 0) << err;
  write("t_clean/flow.sql", "-- mine\n");
  write("t.csv", "n\n2\n");
  ASSERT_EQ(shell("rinse clean t.csv --replace"), 0) << err;
  EXPECT_EQ(read("t_clean/flow.sql"), "-- mine\n");
  EXPECT_HAS(read("t_clean/flow.new.sql"), "define_flow");
  EXPECT_EQ(read("t_clean/clean.csv"), "row_id,n\n1,2\n");

  write("t_clean/clean.csv", "mine");
  write("t.csv", "n\n3\n");
  EXPECT_EQ(shell("rinse clean t.csv --replace"), 2);
  EXPECT_HAS(err, "clean.csv\" has been edited");
  EXPECT_EQ(read("t_clean/clean.csv"), "mine");
  EXPECT_EQ(session.run("SELECT n FROM t"), "2");

  ASSERT_EQ(shell("rm t_clean/.rinse-checksums && rinse clean t.csv --replace"), 0) << err;
  EXPECT_EQ(read("t_clean/clean.old1.csv"), "mine");
  EXPECT_EQ(read("t_clean/flow.old1.sql"), "-- mine\n");
  EXPECT_EQ(read("t_clean/clean.csv"), "row_id,n\n1,3\n");
}

TEST_F(Client, CtrlCCancelsTheServersWork) {
  write("t.csv", "a\n1\n");
  session.run("CREATE TABLE t (); BEGIN; LOCK t");
  // The signal comes once the import waits. A shell starts a background job with SIGINT ignored.
  write("waits.sql", R"(
    SET statement_timeout = '90s';
    DO $$ BEGIN
      WHILE NOT EXISTS (SELECT FROM pg_locks l JOIN pg_database d ON d.oid = l.database
                        WHERE NOT granted AND datname = current_database()) LOOP
        PERFORM pg_sleep(0.01);
      END LOOP;
    END $$)");
  EXPECT_EQ(shell("env --default-signal=INT rinse import t.csv --replace & "
                  "psql -Xqf waits.sql; kill -INT $!; wait $!"),
            130);
  // A backend that waits for a lock does not notice that its client has gone.
  EXPECT_EQ(database.connect().error_code(R"(
    SET statement_timeout = '20s';
    DO $$ BEGIN
      WHILE EXISTS (SELECT FROM pg_locks l JOIN pg_database d ON d.oid = l.database
                    WHERE NOT granted AND datname = current_database()) LOOP END LOOP;
    END $$)"),
            "");
}

}  // namespace
}  // namespace rinse::test
