#include <unistd.h>

#include "server/shell.h"

namespace rinse::test {
namespace {

constexpr const char* markup = R"html(<img src=x onerror=alert(1)>"'&amp;</td>é)html";

// Frames the page as a phone would, and writes down what the browser made of it.
constexpr const char* harness = R"html(<iframe src="page.html" width="380" onload="
  const page = this.contentDocument;
  document.body.textContent = JSON.stringify({
    fits: page.documentElement.scrollWidth <= 380,
    foreign: page.querySelectorAll('script, img, link, iframe, [src], [href], [onerror]').length,
    drawn: [...page.querySelectorAll('svg rect')].some(r => r.getBoundingClientRect().width > 5),
    sections: [...page.querySelectorAll('h2')].map(heading => heading.textContent),
    literal: page.body.textContent.includes(decodeURIComponent(location.hash.slice(1)))
  })"></iframe>)html";

class Report : public ShellTest {
 protected:
  void SetUp() override {
    ShellTest::SetUp();
    session.run(fmt::format(R"(
      CREATE TABLE t AS
        SELECT n AS id, CASE WHEN n % 3 = 0 THEN $v${}$v$ ELSE repeat('w', 200) END AS "<img src=y>",
               CASE WHEN n = 7 THEN '<img src=z>' ELSE (n % 30)::text END AS size
        FROM generate_series(1, 60) AS n)",
                            markup));
  }

  std::string in_browser(const std::string& report_arguments) {
    EXPECT_EQ(shell("rinse report --out page.html " + report_arguments), 0) << err;
    write("harness.html", harness);
    std::string fragment;
    for (const unsigned char c : std::string_view(markup)) fragment += fmt::format("%{:02X}", c);
    EXPECT_EQ(shell(fmt::format(
                  "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
                  "--disable-background-networking --disable-component-update "
                  "--allow-file-access-from-files --user-data-dir=profile {} "
                  "--dump-dom \"file://$PWD/harness.html#{}\"",
                  geteuid() == 0 ? "--no-sandbox" : "", fragment)),
              0)
        << err;
    return out;
  }
};

TEST_F(Report, OfATableShowsValuesAsTextOnANarrowScreen) {
  EXPECT_HAS(in_browser("t"),
             R"({"fits":true,"foreign":0,"drawn":true,)"
             R"("sections":["Problems","Columns","Keys and dependencies"],"literal":true})");
  EXPECT_HAS(read("page.html"), "<title>0 to ");
}

TEST_F(Report, OfAFlowShowsValuesAsTextOnANarrowScreen) {
  session.run(R"(SELECT rinse.define_flow('f', $$
                   CREATE MAPPING typed FROM t KEY (id) SELECT *, size::int AS size;
                   CREATE CLUSTERING "<img src=s>" FROM typed BY same(size);
                   CREATE MERGING merged FROM "<img src=s>" SELECT max(size) AS size;$$))");
  EXPECT_EQ(session.error_code("SELECT rinse.flow_report('f')"), "55000");
  session.run("SELECT rinse.run_flow('f')");
  EXPECT_HAS(in_browser("--flow f"),
             R"({"fits":true,"foreign":0,"drawn":true,"sections":["Exceptions",)"
             R"("Clusters of &lt;img src=s&gt;","Before and after","Program"],"literal":true})");
  const std::string page = read("page.html");
  EXPECT_HAS(page, "mapping, 59 rows");
  EXPECT_HAS(page, "1 aside");
  EXPECT_HAS(page, "31 -&#62; 30");
}

}  // namespace
}  // namespace rinse::test
