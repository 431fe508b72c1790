#include "server/shell.h"

namespace rinse::test {
namespace {

class ClientLoad : public ShellTest {
 protected:
  void SetUp() override {
    ShellTest::SetUp();
    session.run("CREATE TABLE sale (id int PRIMARY KEY, sold date, amount numeric)");
  }

  int load(int first_id, const std::string& amount, const std::string& flags = "",
           const std::string& last_line = "") {
    std::string file = "id,sold,amount\n";
    for (int n = 10; n < 70; ++n)
      file += fmt::format("{},2025-03-04,{}{}\n", first_id + n, n, amount);
    write("sale.csv", file + last_line);
    return shell("rinse load sale.csv --into sale " + flags);
  }

  std::string statuses() {
    return session.run("SELECT string_agg(status, ' ') FROM rinse.deliveries('sale')");
  }
};

TEST_F(ClientLoad, SkipsStopsAndAccepts) {
  EXPECT_EQ(load(1000, "", "--quiet"), 0);
  EXPECT_EQ(out + err, "");
  EXPECT_EQ(load(1000, ""), 0) << err;
  EXPECT_HAS(out, "Skipped sale.csv");
  EXPECT_EQ(load(1100, "000", "--json"), 3) << err;
  EXPECT_HAS(out, R"("status":"stopped")");
  EXPECT_HAS(out, R"("column_name":"amount","measure":"scale")");
  EXPECT_EQ(load(1100, "000", "--accept"), 0) << err;
  EXPECT_EQ(load(1200, "000", "--json"), 0) << err;
  EXPECT_HAS(out, R"("inserted":60)");
  EXPECT_EQ(load(1300, ""), 3);
  EXPECT_EQ(load(1300, "", "--on-drift warn"), 0);
  EXPECT_HAS(err, "the numbers are smaller");
  EXPECT_EQ(statuses(), "loaded stopped loaded loaded stopped loaded");
  EXPECT_EQ(session.run("SELECT count(*) FROM sale"), "240");
}

TEST_F(ClientLoad, KeepsAnObjectWholeForAColumnOfJson) {
  session.run("CREATE TABLE parcel (id int PRIMARY KEY, ship_to jsonb, size_cm int)");
  write("parcel.jsonl",
        R"({"id": 1, "shipTo": {"city": "Oslo", "at": [{"n": 1.50}]}, "size": {"cm": 5}}
{"id": 2, "shipTo": null, "size": {"cm": 7}}
{"id": 3, "shipTo": {}, "size": {"cm": 9}}
)");
  EXPECT_EQ(shell("rinse load parcel.jsonl --into parcel --upsert-on id"), 0) << err;
  EXPECT_EQ(session.run("SELECT string_agg(concat(ship_to, size_cm), ' ' ORDER BY id) FROM parcel"),
            R"({"at": [{"n": 1.50}], "city": "Oslo"}5 7 {}9)");
}

TEST_F(ClientLoad, LoadsAFileAgainWhenAskedOrOnceItIsUndone) {
  EXPECT_EQ(load(1000, ""), 0) << err;
  session.run("SELECT rinse.undo(run_id) FROM rinse.deliveries('sale')");
  EXPECT_EQ(load(1000, ""), 0) << err;
  session.run("TRUNCATE sale");
  EXPECT_EQ(load(1000, "", "--again"), 0) << err;
  EXPECT_EQ(statuses(), "undone loaded loaded");
  EXPECT_EQ(session.run("SELECT count(*) FROM sale"), "60");
}

TEST_F(ClientLoad, KnowsAnotherRolesFileUnderRowSecurity) {
  const std::string role = "regress_" + database.name();
  session.run(fmt::format(R"(CREATE ROLE {0} LOGIN; GRANT SELECT, INSERT ON sale TO {0};
                             ALTER TABLE sale DROP CONSTRAINT sale_pkey, ENABLE ROW LEVEL SECURITY,
                               ADD tenant name DEFAULT current_user, ADD is_void boolean DEFAULT false;
                             CREATE POLICY own ON sale USING (amount > 0 AND NOT is_void))",
                          role));
  const std::string as_role = "PGUSER=" + role + " rinse load sale.csv --into sale";
  EXPECT_EQ(load(1000, ""), 0) << err;
  EXPECT_EQ(shell(as_role), 0) << err;
  EXPECT_HAS(out, "Skipped sale.csv");
  EXPECT_EQ(session.run("SET ROLE " + role + "; SELECT count(*) FROM rinse.deliveries('sale')"),
            "0");

  // The file does not say whose its rows are, so they are another's each time.
  session.run("RESET ROLE; ALTER POLICY own ON sale USING (tenant = current_user)");
  EXPECT_EQ(shell(as_role), 0) << err;
  EXPECT_EQ(session.run("SELECT count(*), count(DISTINCT tenant) FROM sale"), "120|2");
  session.run(fmt::format("DROP OWNED BY {0}; DROP ROLE {0}", role));
}

TEST_F(ClientLoad, TellsBadRowsFromARefusalAndAFailure) {
  EXPECT_EQ(load(1000, "", "", "1,never,1\n"), 0) << err;
  EXPECT_EQ(load(1100, "", "", "2,2025-03-04\n3,2025-03-04,1,000\n"), 1) << err;
  EXPECT_EQ(load(1200, "", "--max-rejects 0", "4,never,1\n"), 3) << err;
  EXPECT_EQ(load(1200, "", "--upsert-on absent"), 2);
  EXPECT_EQ(shell("rinse load sale.csv --into absent --json"), 2);
  EXPECT_HAS(out, R"("error")");
  EXPECT_EQ(statuses(), "loaded loaded stopped");
  EXPECT_EQ(session.run("SELECT count(*) FROM sale"), "120");
}

TEST_F(ClientLoad, PassesItsFlagsOn) {
  write("first.csv", "Nr;Tag;amount\n1;03.04.2025;1,5\n2;05.04.2025;2,5\n");
  write("second.csv", "Nr;Tag;amount\n1;02.04.2025;3,5\n3;06.04.2025;1,5\n");
  for (const std::string file : {"first.csv", "second.csv"}) {
    EXPECT_EQ(
        shell("rinse load --into sale --map id=Nr --map sold=Tag --date-order dmy --upsert-on id "
              "--newer-by sold --missing delete --max-deleted-share 1 --no-history " +
              file),
        0)
        << err;
  }
  EXPECT_EQ(session.run("SELECT string_agg(sale::text, ' ' ORDER BY id) FROM sale"),
            "(1,2025-04-03,1.5) (3,2025-04-06,1.5)");
}

}  // namespace
}  // namespace rinse::test
