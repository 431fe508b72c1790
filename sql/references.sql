CREATE TABLE "Odd.table" (gone int, "the column" int);
CREATE TABLE holder (place rinse.reference PRIMARY KEY);
CREATE TRIGGER admit BEFORE INSERT ON holder FOR EACH ROW EXECUTE FUNCTION rinse.admit_references();

-- Rows about what does not exist are skipped.
INSERT INTO holder VALUES ('public."Odd.table"'), ('public."Odd.table".gone'),
  ('public."Odd.table"."the column"'), ('public.nowhere'), ('public."Odd.table".nothing'), ('-');
SELECT 'holder'::rinse.reference;

ALTER TABLE "Odd.table" RENAME TO plain;
ALTER TABLE plain RENAME "the column" TO kept;
ALTER TABLE plain DROP gone;
SELECT place, rinse.relation_of(place), rinse.column_of(place) FROM holder ORDER BY place;

CREATE ROLE regress_references_other;
GRANT INSERT ON holder TO regress_references_other;
SET ROLE regress_references_other;
INSERT INTO holder VALUES ('public.plain');
RESET ROLE;

-- In the repository, rows go with their table or column.
DELETE FROM holder WHERE place::text = '-';
ALTER TABLE holder SET SCHEMA rinse;
ALTER TABLE plain DROP kept;
TABLE rinse.holder;
DROP TABLE plain;
TABLE rinse.holder;

DROP TABLE rinse.holder;
DROP ROLE regress_references_other;
