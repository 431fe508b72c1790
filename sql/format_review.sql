SET search_path TO public, rinse;
\pset null '~'
\pset format unaligned

CREATE TABLE contact (id int, phone text);
INSERT INTO contact VALUES (1, '555-0101'), (2, '555-0102'), (3, '5550103'), (4, '5550103'),
                           (5, 'none'), (6, NULL);

-- Marks, invalid values and replacements
SELECT columns, changed FROM mark_format('contact', 'phone', '9999999', 'violates');
SELECT columns, changed FROM mark_format('contact', 'phone', '9999999', 'violates');
SELECT columns, changed FROM mark_format('contact', 'phone', 'a', 'violates', style => 'compact');
SELECT changed FROM set_replacement('contact', 'phone', '5550103', '555-0000');
SELECT changed FROM set_replacement('contact', 'phone', '5550103', '555-0103');
SELECT changed FROM set_replacement('contact', 'phone', '5550103', '555-0103');
SELECT changed FROM set_replacement('contact', 'phone', 'none', NULL);
SELECT * FROM invalid_values('contact', 'phone');
SELECT * FROM replacements('contact', 'phone');
SELECT changed FROM set_replacement('contact', 'phone', 'none', 'none');
SELECT set_replacement('contact', 'phone', 'none', '5550104');
SELECT mark_format('contact', 'phone', '555-0101', 'violates');
SELECT mark_format('contact', 'phone', '999', 'new');

-- A format that comes after the review is new, also under new names.
SELECT changed FROM mark_reviewed('contact', 'phone');
ALTER TABLE contact RENAME TO person;
ALTER TABLE person RENAME phone TO tel;
INSERT INTO person VALUES (7, '555.0107');
SELECT format, status FROM formats('person', 'tel');
SELECT set_replacement('person', 'tel', 'none', '555.0108');
SELECT * FROM replacements('person', 'tel');

-- Bound columns share what each had, and what comes later.
CREATE TEMP TABLE lead (mobile text);
INSERT INTO lead VALUES ('5550103'), ('555 0109');
SELECT changed FROM mark_format('lead', 'mobile', '999 9999', 'violates');
SELECT changed FROM mark_format('lead', 'mobile', '9999999');
SELECT columns FROM bind('person', 'tel', 'phone');
SELECT columns FROM bind('lead', 'mobile', 'phone');
SELECT changed FROM mark_format('lead', 'mobile', '9999999', 'violates');
SELECT columns FROM bind('lead', 'mobile', 'phone');
SELECT columns FROM set_replacement('person', 'tel', '555 0109', '555-0109');
SELECT * FROM invalid_values('lead', 'mobile');
SELECT columns FROM bind('lead', 'mobile', NULL);
SELECT columns FROM mark_format('person', 'tel', '999.9999');

-- Another role neither changes a review, nor reads it through a concept of the same name.
CREATE ROLE regress_format_review_other;
GRANT SELECT ON person TO regress_format_review_other;
SET ROLE regress_format_review_other;
CREATE TEMP TABLE mine (phone text);
SELECT columns FROM bind('mine', 'phone', 'phone');
SELECT * FROM replacements('mine', 'phone');
SELECT * FROM replacements('person', 'tel');
SELECT mark_format('person', 'tel', '9', 'violates');
SELECT format, status FROM formats('person', 'tel') LIMIT 2;
RESET ROLE;
ALTER TABLE person OWNER TO regress_format_review_other;
ALTER TABLE contact_replacements OWNER TO CURRENT_USER;
SELECT set_replacement('person', 'tel', 'x', NULL);

DROP TABLE person, lead, mine;
DROP ROLE regress_format_review_other;
SELECT to_regclass('contact_replacements') AS side_table, count(*) AS marks FROM format_marks;
