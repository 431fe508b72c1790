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
SELECT columns FROM rinse.bind('plain', 'kept', 'regress_references');
ALTER TABLE plain ADD other int;
SELECT columns FROM rinse.bind('plain', 'other', 'regress_references');
ALTER TABLE plain DROP kept;
SELECT source FROM rinse.concept_bindings WHERE concept = 'regress_references';
DROP TABLE plain;
SELECT source FROM rinse.concept_bindings WHERE concept = 'regress_references';

DROP TABLE holder;
DROP ROLE regress_references_other;
