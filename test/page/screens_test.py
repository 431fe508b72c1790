"""Drives each screen of rinse review in Chromium, and checks the database afterwards."""

import re
import unittest

from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from browser import Browser
from served import REVIEWER, ServedTest, make_template, sql, wait_until

ENTER, ESCAPE = Keys.ENTER, Keys.ESCAPE
OVERVIEW, EXCEPTIONS, REPAIRS, DUPLICATES, GOLDEN, FORMATS, FLOWS, DECISIONS = "12345678"


def setUpModule():
    global page
    make_template()
    page = Browser()
    unittest.addModuleCleanup(page.driver.quit)


class Screens(ServedTest):
    def setUp(self):
        super().setUp()
        page.resize(1280, 800)
        page.open(self.server.url)

    def tearDown(self):
        self.assertEqual(page.faults(), [])

    def assert_told(self, text):
        self.assertIn(text, page.text("#tray"))

    def pair(self):
        return re.findall(r"\d+", page.text(".question h2"))

    def test_overview(self):
        self.assertNotIn(self.server.token, page.driver.current_url)
        self.assertIn("5\nrows set aside", page.text(".tiles"))
        self.assertIn("9 rows · 4 new · 5 set aside", page.text("[aria-label='Last deliveries']"))
        self.assertIn("Failed", page.text("[aria-label='Last checks']"))

        holds = "SELECT holds FROM rinse.describe('customers') WHERE column_name = 'zip'"
        page.focus("zip", "Postal code")
        page.press("e")
        Select(page.find("select[name=holds]")).select_by_visible_text("Code")
        page.click("Save", "dialog")
        self.assert_sql(holds, "code")
        page.press(DECISIONS)
        self.assertIn(f"description of zip\n{REVIEWER}, ", page.text())
        page.press("j", "t")
        self.assert_sql(holds, "postal_code")
        self.assertIn(f"taken back by {REVIEWER}", page.text())

        page.press("?")
        self.assertIn("Go to a screen", page.text("dialog"))
        page.press(ESCAPE)

    def test_exceptions(self):
        page.press(EXCEPTIONS)
        page.click("known state", ".chips")
        self.assertEqual(len(page.texts("[data-item]")), 2)
        page.press("j", "e", "PA" + ENTER, "r")
        self.assert_sql("SELECT state FROM customers WHERE name = 'Lena Fox'", "PA")

        # The focus has passed to the next row.
        status = "SELECT rinse_status FROM customers_exceptions WHERE name = 'Test Test'"
        page.press("x")
        self.assert_sql(status, "dismissed")
        page.press("u")
        self.assert_sql(status, "open")

        page.click("All", ".chips")
        page.press("j", "e", "01002")
        page.click("Save in all 3 rows")
        page.press("l")
        self.assert_told("3 rows are now in the table")
        retried = "SELECT count(*) FROM customers WHERE zip = '01002' AND name ~ 'Lind|Soto|Amato'"
        self.assert_sql(retried, "3")
        page.press("u")
        self.assert_sql(retried, "0")
        page.press("l")
        self.assert_sql(retried, "3")
        page.press("j", "x")
        self.assertIn("No exceptions wait", page.text())

    def test_a_stale_edit_is_refused(self):
        page.press(EXCEPTIONS, "j", "e")
        sql("UPDATE customers_exceptions SET zip = '99999' WHERE rinse_id = 1")
        page.press("01002" + ENTER)
        self.assert_told("Not saved: this has changed meanwhile")
        self.assert_sql("SELECT zip FROM customers_exceptions WHERE rinse_id = 1", "99999")
        self.assertIn("99999", page.text())

    def test_long_lists_are_paged(self):
        sql("""CREATE TABLE more AS SELECT 'Name ' || n AS name, 'bad' AS zip
               FROM generate_series(1, 40) AS n;
               SELECT rinse.load('more', 'customers', on_drift => 'ignore')""")
        page.press(EXCEPTIONS)
        seen = []
        for _ in range(3):
            seen += [re.search(r"\d+", text)[0] for text in page.texts("[data-item]")]
            page.press("n")
        self.assertEqual(seen, [str(n) for n in range(1, 46)])
        page.press("p")
        self.assertIn("Page 2", page.text(".pager"))

    def test_long_work_can_be_cancelled(self):
        page.press(EXCEPTIONS, "j", "e", "01002" + ENTER)
        release = self.lock_customers()
        page.type("l")
        wait_until(self.waits_for_lock, "the retry to wait")
        page.find("#work .toast", "Trying again")
        page.press(ESCAPE)
        self.assert_told("Cancelled")
        release()
        self.assert_sql("SELECT count(*) FROM customers WHERE name = 'Oscar Lind'", "0")

    def test_repairs(self):
        page.press(REPAIRS)
        page.focus("Pitsburgh")
        self.assertIn('have "Pittsburgh"', page.text(":focus"))
        page.press("a")
        page.focus("Albuquerqe")
        page.press("r")
        page.focus("d.guzman at")
        page.press("e")
        page.find(".editor")
        page.press("d.guzman@example.net" + ENTER)
        page.focus("Tuscon")
        page.press(ENTER)
        page.focus("Jack Leach", within=".inside")
        page.press("a")
        page.focus("Sam Wells", within=".inside")
        page.press("r")

        cells = """SELECT string_agg(city, ' ' ORDER BY row_id) || ' ' || min(email) FROM customers
                   WHERE name IN ('Jack Leach', 'Eleanor Guy', 'Martha Bruce', 'Donna Guzman',
                                  'Sam Wells')"""
        before = "Tuscon Albuquerqe Pitsburgh Pittsburgh Tuscon d.guzman at example.net"
        self.assert_sql(cells, before)
        page.press("w")
        self.assert_told("Wrote 3 repairs")
        self.assert_sql(cells,
                        "Tucson Albuquerqe Pittsburgh Pittsburgh Tuscon d.guzman@example.net")
        page.press("u")
        self.assert_sql(cells, before)

    def test_duplicates(self):
        verdicts = "SELECT key_a, key_b, same, decided_by FROM rinse.recorded_verdicts"
        page.press(DUPLICATES)
        skipped = self.pair()
        self.assertTrue(page.texts(".sides mark.differs"))
        self.assertTrue(page.texts(".scale .for") and page.texts(".scale .against"))
        page.press("g")
        self.assertIn(f"The group of row {skipped[0]}", page.text())
        page.press("n")
        a, b = self.pair()
        self.assertNotEqual([a, b], skipped)
        page.press("s")
        self.assertRegex(sql(verdicts), rf"^({a}\|{b}|{b}\|{a})\|t\|{REVIEWER}$")
        page.press("u")
        self.assertEqual(self.pair(), [a, b])
        page.press("d", "p")
        self.assertRegex(sql(verdicts), rf"^({a}\|{b}|{b}\|{a})\|f\|{REVIEWER}$")
        self.assertEqual(self.pair(), skipped)

        clusters = """SELECT count(DISTINCT cluster) FROM rinse.dedupe('customers')
                      JOIN customers ON key = row_id::text WHERE name ILIKE 'Karen Miles'"""
        self.assert_sql(clusters, "1")
        page.click("Groups of duplicates")
        page.focus("k.miles@")
        page.press(ENTER)
        page.focus("KAREN MILES", within=".inside")
        page.press("x")
        self.assert_sql(clusters, "2")

    def test_golden_records(self):
        cells = "SELECT name, balance FROM golden WHERE email = 'k.miles@example.net'"
        page.press(GOLDEN)
        page.find("input").send_keys("k.miles" + ENTER)
        page.settle()
        self.assertEqual(len(page.texts("[data-item]")), 1)
        page.focus("k.miles@")
        page.press(ENTER)
        self.assertIn("From row 3", page.text(".inside"))
        page.click("KAREN MILES", ".inside")
        page.focus("balance", within=".inside")
        page.press("e", "600.00" + ENTER)
        sql("SELECT rinse.merge('customers', 'golden')")
        self.assert_sql(cells, "KAREN MILES|600.00")
        page.press("x")
        self.assert_sql(cells, "KAREN MILES|584.00")

    def test_formats(self):
        page.press(FORMATS)
        page.click("phone", ".chips")
        page.focus("999.999.9999")
        # A replacement must have a format that is right. What was typed stays, to be mended.
        page.press("r", ENTER, "j", "e", "505.555.0115" + ENTER)
        self.assertTrue(page.text("#trouble"))
        self.assertEqual(page.find("textarea").get_property("value"), "505.555.0115")
        page.press(ESCAPE, "e", "(505) 555-0114" + ENTER, "m")
        self.assert_sql("SELECT value, replacement FROM rinse.invalid_values('customers', 'phone')",
                        "505.555.0114|(505) 555-0114")
        sql("UPDATE customers SET phone = '+1 412 555 0110' WHERE row_id = 1")
        page.press("f")
        page.focus("+9 999 999 9999", "New")
        page.press("a")
        self.assert_sql("""SELECT status FROM rinse.formats('customers', 'phone')
                           WHERE format = '+9 999 999 9999'""", "conforms")

    def test_flows(self):
        page.press(FLOWS)
        steps = "SELECT count(*) FROM rinse.flow_steps, unnest(inputs)"
        self.assert_sql(steps, str(len(page.texts(".graph path"))))
        page.press("j", ENTER)
        self.assertIn("From public.customers, row 10", page.text(".inside"))
        page.press("e", "1975-02-28" + ENTER)
        self.assertIn("Corrected, not yet run", page.text())
        page.press("l")
        self.assertIn("Every row went through", page.text())
        self.assert_sql("SELECT born FROM customers_clean WHERE email = 'h.ellison@example.com'",
                        "1975-02-28")

    def test_a_new_table_whose_values_are_markup(self):
        markup = "<img src=x onerror=alert(1)>"
        sql(f"""CREATE TABLE "<b>t" (id int PRIMARY KEY, "{markup}" text, __proto__ text);
                INSERT INTO "<b>t" SELECT n, '{markup}' || repeat(' ', n % 2), 'it''s "\\'
                FROM generate_series(1, 6) AS n""")
        page.open(self.serve('"<b>t"', "postgres").url)
        for screen, text in [(EXCEPTIONS, "No exceptions wait"), (GOLDEN, "no golden records"),
                             (FLOWS, "No flow uses"), (DECISIONS, "Nothing has been decided"),
                             (REPAIRS, "Nobody has looked"), (DUPLICATES, "Nobody has looked")]:
            page.press(screen)
            self.assertIn(text, page.text())
        page.press("f")
        self.assertIn("Pairs to judge", page.text())
        page.press(REPAIRS, "f")
        self.assertIn("To decide", page.text())
        page.press(FORMATS)
        page.click("__proto__")
        page.press("j", ENTER, "j", "e", "<b>\\\"" + ENTER)
        self.assertIn("it's \"\\→<b>\\\"", page.texts(".inside")[0])
        page.click(markup, ".chips")
        self.assertIn(markup, page.text(".list"))
        self.assertEqual(page.texts("main img, #table b, .value b"), [])

    def test_every_screen_fits_a_phone(self):
        page.resize(390, 800)
        for screen in "12345678":
            page.press(screen)
            if screen == FORMATS:
                page.click("email", ".chips")
            page.press("j", ENTER)
            self.assertLessEqual(page.run("return document.documentElement.scrollWidth"), 390)
            self.assertEqual(page.texts("main [role=alert]"), [])

    def test_a_reviewer_sees_only_what_it_may_read(self):
        def everything():
            texts = []
            for screen in "12345678":
                page.press(screen, "j", ENTER)
                self.assertEqual(page.texts("main [role=alert]"), [])
                texts.append(page.text())
            return "\n".join(texts)

        page.press(EXCEPTIONS)
        self.assertIn("@example", page.text())
        sql(f"""REVOKE SELECT ON customers, golden FROM {REVIEWER};
                GRANT SELECT (row_id, name, city, state, zip) ON customers TO {REVIEWER}""")
        seen = everything()
        self.assertIn("Oscar Lind", seen)
        self.assertNotIn("@example", seen)

        sql("""ALTER TABLE customers ENABLE ROW LEVEL SECURITY;
               CREATE POLICY west ON customers USING (state = 'AZ')""")
        page.press(REPAIRS, "f", DUPLICATES, "f")
        seen = everything()
        self.assertIn("not open to you", seen)
        self.assertNotRegex(seen, "Oscar Lind|Amherst|Pitsburgh")

    def test_it_says_when_it_cannot_work(self):
        page.open(self.server.url.replace(self.server.token, "wrong"))
        # Only the fragment is new, so no load tells when the page has heard of it.
        page.find("main", "This address is incomplete or out of date")
        page.open(self.server.url)
        page.driver.refresh()
        page.settle()
        self.assertIn("rows set aside", page.text())
        self.server.stop()
        page.press(EXCEPTIONS)
        self.assertIn("rinse review does not answer", page.text())


if __name__ == "__main__":
    unittest.main()
