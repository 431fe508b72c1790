"""What the server of rinse review answers and refuses, and how it ends."""

import concurrent.futures
import http.client
import json
import socket
import subprocess
import unittest

from served import DATABASE, PATIENCE, REVIEWER, ServedTest, make_template, sql, wait_until

setUpModule = make_template

OPEN = "SELECT count(*) FROM customers_exceptions WHERE rinse_status = 'open'"


class Guards(ServedTest):
    def send(self, path, body=b'{"id": 1}', method="POST", **changes):
        """Sends what the page would, but for the headers given. None leaves one out."""
        host = changes.get("Host") or f"127.0.0.1:{self.server.port}"
        headers = {"Host": host, "Origin": f"http://{host}", "Content-Type": "application/json",
                   "Authorization": f"Bearer {self.server.token}", "Content-Length": len(body)}
        headers.update({name.replace("_", "-"): value for name, value in changes.items()})
        connection = http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=PATIENCE)
        self.addCleanup(connection.close)
        connection.putrequest(method, path, skip_host=True)
        for name, value in headers.items():
            if value is not None:
                connection.putheader(name, value)
        connection.endheaders(body)
        response = connection.getresponse()
        response.text = response.read().decode()
        return response

    def act(self, action, **arguments):
        response = self.send(f"/action/{action}", json.dumps(arguments).encode())
        return response.status, json.loads(response.text)

    def test_only_the_page_with_its_token_changes_anything(self):
        token = self.server.token
        near_miss = token[:-1] + ("1" if token[-1] == "0" else "0")
        for status, changes in [
            (401, {"Authorization": None}),
            (401, {"Authorization": "Bearer "}),
            (401, {"Authorization": f"Bearer {near_miss}"}),
            (401, {"Authorization": f"Bearer {token}0"}),
            (403, {"Host": None}),
            (403, {"Host": f"example.org:{self.server.port}"}),
            (403, {"Host": "localhost.example.org"}),
            (403, {"Origin": None}),
            (403, {"Origin": "null"}),
            (403, {"Origin": "http://example.org"}),
            (403, {"Origin": "http://127.0.0.1:1"}),
            (404, {"method": "GET"}),
            (405, {"method": "PUT"}),
            (405, {"method": "OPTIONS"}),
            (411, {"Transfer_Encoding": "chunked"}),
            (413, {"body": b'{"id": 1}' + b" " * 2**20}),
            (415, {"Content_Type": "text/plain"}),
            (415, {"Content_Encoding": "gzip"}),
            (400, {"body": b'{"id": 1'}),
            (400, {"body": b"[" * 500_000}),
            (400, {"body": b'{"id": 1, "text": "\xff"}'}),
            (409, {"body": b'{"id": "1\\u0000"}'}),
            (409, {"body": b'{"id": "1], NULL); DROP TABLE state; --"}'}),
        ]:
            with self.subTest(str(changes)[:80]):
                self.assertEqual(self.send("/action/dismiss?id=1", **changes).status, status)
        self.assert_sql(OPEN, "5")
        # As through ssh -L 8000:127.0.0.1:PORT.
        self.assertEqual(self.send("/action/dismiss", Host="localhost:8000").status, 200)
        self.assert_sql(OPEN, "4")
        self.assertEqual(self.server.stop(), (0, ""))

    def test_files_come_with_a_strict_policy_and_no_data(self):
        page = self.send("/", b"", "GET", Authorization=None, Origin=None)
        self.assertEqual(page.status, 200)
        self.assertNotIn("customers", page.text)
        self.assertNotIn(self.server.token, page.text)
        policy = page.headers["Content-Security-Policy"]
        self.assertIn("default-src 'none'", policy)
        self.assertIn("frame-ancestors 'none'", policy)
        self.assertNotIn("unsafe", policy)
        self.assertEqual(page.headers["Referrer-Policy"], "no-referrer")
        self.assertEqual(self.send("/", b"", "GET", Host="example.org").status, 403)
        self.assertEqual(self.send("/../actions.sql", b"", "GET").status, 404)
        self.assertNotEqual(self.serve().token, self.server.token)

    def test_it_listens_on_loopback_alone(self):
        with open("/proc/net/tcp") as sockets:
            listening = [fields[1] for fields in map(str.split, sockets) if fields[3] == "0A"]
        ours = {address for address in listening if address.endswith(f":{self.server.port:04X}")}
        self.assertEqual(ours, {f"0100007F:{self.server.port:04X}"})
        second = subprocess.run(
            ["rinse", "-d", DATABASE, "review", "customers", "--listen", str(self.server.port)],
            capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(second.returncode, 2)
        self.assertIn("cannot listen on port", second.stderr)

    def test_endless_headers_are_cut_off(self):
        with socket.create_connection(("127.0.0.1", self.server.port), PATIENCE) as peer:
            peer.sendall(b"GET / HTTP/1.1\r\n")
            with self.assertRaises(ConnectionError):
                for _ in range(64):
                    peer.sendall((b"A: " + b"a" * 1019 + b"\r\n") * 1024)
        self.assertEqual(self.act("session")[0], 200)

    def test_the_page_reaches_only_its_own_table(self):
        sql("""CREATE TABLE other (id int PRIMARY KEY, name text);
               INSERT INTO other VALUES (1, 'Ada');
               SELECT rinse.merge('other', 'other_golden')""")
        self.server = self.serve("customers", "postgres")
        self.assertEqual(self.act("session", table="other")[1]["rows"][0]["name"], "customers")
        self.act("pin", target="other_golden", entity=1, column="name", value="Eve")
        self.assert_sql("SELECT name FROM other_golden", "Ada")
        self.assertEqual(self.act("no_such_action")[0], 409)

    def test_it_has_the_rights_of_its_role(self):
        sql(f"SELECT rinse.revoke_review('customers', '{REVIEWER}')")
        self.assertEqual(self.act("dismiss", id=1)[1]["code"], "42501")
        self.assert_sql(OPEN, "5")
        refused = subprocess.run(["rinse", "-d", DATABASE, "-U", REVIEWER, "review", "customers"],
                                 capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual((refused.returncode, refused.stdout), (2, ""))

    def test_it_survives_the_loss_of_its_connections(self):
        sql(f"ALTER DATABASE {DATABASE} ALLOW_CONNECTIONS false", "postgres")
        sql(f"""SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
                WHERE usename = '{REVIEWER}'""", "postgres")
        self.assertEqual(self.act("dismiss", id=1)[0], 503)
        sql(f"ALTER DATABASE {DATABASE} ALLOW_CONNECTIONS true", "postgres")
        self.assertEqual(self.act("dismiss", id=1)[0], 200)
        self.assert_sql(OPEN, "4")

    def test_ctrl_c_cancels_what_runs(self):
        self.act("edit_exception", id=1, column="zip", value="01002")
        release = self.lock_customers()
        with concurrent.futures.ThreadPoolExecutor() as pool:
            retry = pool.submit(self.act, "retry")
            wait_until(self.waits_for_lock, "the retry to wait")
            self.assertEqual(self.server.stop(), (0, ""))
            self.assertEqual(retry.result()[1]["code"], "57014")
        release()
        self.assert_sql(OPEN, "5")


if __name__ == "__main__":
    unittest.main()
