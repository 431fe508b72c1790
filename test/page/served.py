"""A database with the demo's customers, and rinse review running on it for a reviewer."""

import json
import os
import signal
import subprocess
import time
import unittest
import urllib.parse

PATIENCE = 90  # Seconds; only a test that fails waits that long.
DATABASE = f"page_{os.getpid()}"
TEMPLATE = f"{DATABASE}_template"
REVIEWER = f"{DATABASE}_clerk"


def psql(*arguments, database=DATABASE):
    command = ["psql", "-XqAt", "-v", "ON_ERROR_STOP=1", "-d", database, *arguments]
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout.strip()


def sql(statement, database=DATABASE):
    """Runs it as the table's owner."""
    return psql("-c", "SET client_min_messages = warning", "-c", statement, database=database)


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.02)
    return result


def make_template():
    sql(f"CREATE DATABASE {TEMPLATE}", "postgres")
    unittest.addModuleCleanup(sql, f"DROP ROLE IF EXISTS {REVIEWER}", "postgres")
    unittest.addModuleCleanup(sql, f"DROP DATABASE {TEMPLATE} (FORCE)", "postgres")
    sql(f"CREATE EXTENSION pg_rinse; CREATE ROLE {REVIEWER} LOGIN", TEMPLATE)
    subprocess.run(["rinse", "import", "-d", TEMPLATE, "demo/customers.csv"],
                   check=True, stdout=subprocess.DEVNULL)
    psql("-v", "table=customers", "-f", "demo/delivery.sql", "-f", "demo/review.sql",
         database=TEMPLATE)
    sql(f"""SELECT rinse.grant_review('customers', '{REVIEWER}');
            GRANT SELECT ON customers, customers_clean, golden, state TO {REVIEWER};
            GRANT USAGE ON SCHEMA customers_clean_flow TO {REVIEWER};
            GRANT SELECT ON ALL TABLES IN SCHEMA customers_clean_flow TO {REVIEWER}""", TEMPLATE)


class Server:
    def __init__(self, table="customers", role=REVIEWER):
        self.process = subprocess.Popen(
            ["rinse", "--json", "-d", DATABASE, "-U", role, "review", table],
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        announced = json.loads(self.process.stdout.readline())
        assert "url" in announced, announced
        self.url = announced["url"]
        address = urllib.parse.urlsplit(self.url)
        self.port = address.port
        self.token = address.fragment.removeprefix("token=")

    def stop(self):
        """Presses Ctrl-C, and gives the exit status and all else that it has printed."""
        if self.process.returncode is not None:
            return None
        self.process.send_signal(signal.SIGINT)
        try:
            printed = "".join(self.process.communicate(timeout=PATIENCE))
        finally:
            self.process.kill()
        return self.process.returncode, printed


class ServedTest(unittest.TestCase):
    """Each test has a fresh copy of the database, and its own server."""

    def setUp(self):
        sql(f"CREATE DATABASE {DATABASE} TEMPLATE {TEMPLATE}", "postgres")
        self.addCleanup(sql, f"DROP DATABASE {DATABASE} (FORCE)", "postgres")
        self.server = self.serve()

    def serve(self, *arguments):
        server = Server(*arguments)
        self.addCleanup(server.stop)
        return server

    def assert_sql(self, query, expected):
        self.assertEqual(sql(query), expected)

    def lock_customers(self):
        """Makes all work on the table wait, until the function that it gives is called."""
        session = subprocess.Popen(["psql", "-XqAt", "-d", DATABASE], text=True,
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        print("BEGIN; LOCK customers IN EXCLUSIVE MODE; SELECT 1;", file=session.stdin, flush=True)
        session.stdout.readline()

        def release():
            if session.returncode is None:
                session.communicate()

        self.addCleanup(release)
        return release

    def waits_for_lock(self):
        return sql(f"""SELECT true FROM pg_stat_activity
                       WHERE usename = '{REVIEWER}' AND wait_event_type = 'Lock'""")
