SELECT value, rinse.format_of(value) AS exact, rinse.format_of(value, 'compact') AS compact
FROM (VALUES ('Ab-12'), ('(555) 123-4567'), ('Łódź 90--001'), ('Ελλάδα'), ('東京 ٣٤'),
             (U&'Cafe\0301'), (''), (NULL)) AS t (value);
SELECT rinse.format_of('x', 'Exact');
SELECT rinse.format_of('x', 'short');

SELECT rinse.has_format('01002', '99999', '99999-9999') AS yes,
       rinse.has_format('1002', '99999', NULL) AS no,
       rinse.has_format('', VARIADIC '{NULL}') AS no_empty,
       rinse.has_format(NULL, '9') AS unknown;

SELECT value, format, rinse.reformat(value, format)
FROM (VALUES ('5551234567', '(999) 999-9999'), ('555.123.4567', '+1 999 999 9999'),
             ('1-555-123-4567', '+1 999 999 9999'), ('2-555-123-4567', '+1 999 999 9999'),
             ('555123456', '(999) 999-9999'), ('k1a0b1', 'A9A 9A9'), ('k1a0bb', 'A9A 9A9'),
             ('éTÉ', 'Aaa')) AS t (value, format);

CREATE TABLE "Odd Name" ("Phone No" text, day date, doc json);
SELECT * FROM rinse.formats('"Odd Name"', 'Phone No');
INSERT INTO "Odd Name" VALUES
  ('555-0199', '2020-03-04', '{"a": 1}'), ('555-0100', NULL, NULL), ('555-0199', NULL, NULL),
  ('5550142', NULL, NULL), ('', NULL, NULL), (NULL, NULL, NULL);
SELECT * FROM rinse.formats('"Odd Name"', 'Phone No');
SELECT * FROM rinse.format_values('"Odd Name"', 'Phone No', '999-9999');
SELECT * FROM rinse.format_values('"Odd Name"', 'Phone No', '9', style => 'compact');

-- Other types are read as text, whatever the session's styles.
SET DateStyle = 'German';
SELECT * FROM rinse.formats('"Odd Name"', 'day');
SELECT day FROM "Odd Name" WHERE day IS NOT NULL;
RESET DateStyle;
SELECT * FROM rinse.formats('"Odd Name"', 'doc');

SELECT * FROM rinse.formats('"Odd Name"', 'phone no');
SELECT * FROM rinse.formats('"Odd Name"', NULL);
SELECT * FROM rinse.formats('pg_class_oid_index', 'oid');
SELECT * FROM rinse.formats(1, 'x');

-- A source is read with the caller's rights and row security.
CREATE ROLE regress_format_reader;
SET ROLE regress_format_reader;
\set VERBOSITY terse
SELECT * FROM rinse.formats('"Odd Name"', 'Phone No');
RESET ROLE;
GRANT SELECT ("Phone No") ON "Odd Name" TO regress_format_reader;
ALTER TABLE "Odd Name" ENABLE ROW LEVEL SECURITY;
CREATE POLICY dated ON "Odd Name" USING (day IS NOT NULL);
SET ROLE regress_format_reader;
SELECT * FROM rinse.formats('"Odd Name"', 'Phone No');
RESET ROLE;

DROP TABLE "Odd Name";
DROP ROLE regress_format_reader;
