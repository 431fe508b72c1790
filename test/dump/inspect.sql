-- Reads and uses all that everything.sql stored, and changes nothing. inspect.out is its output.
\pset tuples_only on
\pset format unaligned
SET client_min_messages = warning;
BEGIN;

\echo -- indexes and views
SET enable_seqscan = off;
SELECT id FROM raw WHERE name OPERATOR(rinse.%~) 'Omar Hadad';
SELECT id, family FROM raw JOIN families USING (id) WHERE rinse.fold(city) = 'malmo' ORDER BY id;
RESET enable_seqscan;

\echo -- dictionaries, summaries and snapshots
SELECT rinse.translate_words('Mö', 'towns'), rinse.correct_spelling('Lunt', 'towns');
SELECT s.exact, s.row_count, s.max FROM summaries, rinse.stats(exact) s;
SELECT s.exact, s.row_count, s.max FROM summaries, rinse.stats(sketch) s;
SAVEPOINT changed;
UPDATE raw SET email = NULL WHERE id = 1;
SELECT column_name, before, after FROM rinse.compare('raw', 'first') WHERE measure = 'nulls';
ROLLBACK TO changed;

\echo -- formats
SELECT value, format, replacement FROM rinse.invalid_values('raw', 'phone');
SELECT value, replacement FROM rinse.replacements('customer', 'phone');
SAVEPOINT changed;
UPDATE raw SET phone = '?' WHERE id = 1;
SELECT format, status FROM rinse.formats('raw', 'phone') ORDER BY format COLLATE "C";
ROLLBACK TO changed;

\echo -- rules, exceptions and history
SELECT name, on_fail, guarded, definition FROM rinse.rules ORDER BY name COLLATE "C";
SELECT key, column_name, old_value, new_value FROM rinse.history('customer');
INSERT INTO customer (id, city) VALUES (7, 'Atlantis');
UPDATE customer_exceptions SET born = '1990-12-04' WHERE id = '4';
SELECT resolved FROM rinse.retry('customer');
SELECT column_name, value, status FROM rinse.exceptions('customer') ORDER BY value COLLATE "C";
SELECT id, phone FROM customer ORDER BY id;

\echo -- verdicts, golden records and undo
SELECT count(DISTINCT cluster) FROM rinse.dedupe('judged') WHERE key IN ('5', '6');
SELECT created, changed, unchanged FROM rinse.merge('raw', 'golden');
SELECT l.source_key FROM golden g, rinse.lineage('golden', g.entity_id) l
WHERE g.name = 'Mei Chen' AND l.column_name = 'email';
SELECT u.rows_restored FROM rinse.runs r, rinse.undo(r.run_id) u WHERE verb = 'purge';
SELECT count(*) FROM mailing;

\echo -- flows
INSERT INTO raw (id, name, born) VALUES (0, 'Ada Okafor', '1969-07-02');
SELECT step, rows_out, exceptions FROM rinse.run_flow('crm');
SELECT row_id, name, born FROM person ORDER BY row_id;
SELECT step, key FROM rinse.trace('person', 1) WHERE step = 'public.raw' ORDER BY key;
SELECT count(DISTINCT run_id) FROM rinse.flow_runs WHERE flow = 'crm';

\echo -- repair and clean
SELECT u.cells_restored FROM rinse.runs r, rinse.undo(r.run_id) u WHERE verb = 'repair';
SELECT amount FROM stock WHERE id = 7;
DELETE FROM stock WHERE id = 30;
SELECT count(*) > 0 FROM rinse.cleaned('stock'), rinse.run_flow(flow);
SELECT count(*), sum(amount) FROM stock_clean;

\echo -- settings
SELECT holds, why FROM rinse.describe('member') WHERE column_name = 'joined';
SELECT changed FROM rinse.set_column('member', 'joined', date_order => 'YMD', missing => '{never}');
SELECT rows_are, identified_by FROM rinse.describe_table('member');

\echo -- decisions on repairs
SELECT key, suggestion, action FROM rinse.suggest_repairs('address');

\echo -- a kept model, a pin whose column has been renamed, and saved values
SELECT created, fused, split FROM rinse.merge('supplier', 'suppliers', columns => '{name, email}');
SELECT row_count FROM suppliers_model;
SELECT l.entity_id FROM supplier s, rinse.lookup('suppliers', to_jsonb(s), 1) l WHERE s.id = 1;
SELECT column_name, value FROM rinse.lineage('suppliers', 1) WHERE why = 'pinned';
DELETE FROM supplier WHERE id <= 2;
SELECT removed FROM rinse.merge('supplier', 'suppliers', columns => '{name, email}');
SELECT entity_id, column_name, value FROM suppliers_own_values WHERE column_name <> 'town' ORDER BY 1;

\echo -- the verdicts of a link
SELECT * FROM rinse.link('guide', 'hiker', '{name}');

\echo -- a flow with views, what it remembers of its rows, and a value that waits for its row
SELECT string_agg(relname, ' ' ORDER BY relname) FROM pg_class
WHERE relnamespace = 'hikes'::regnamespace AND relkind = 'r' AND relname ~ '^rinse_.*_' AND pg_relation_size(oid) > 0;
SELECT count(*), sum(trips) FROM hikes.merged;
INSERT INTO hiker VALUES (500, md5('500'));
SELECT count(*) FROM rinse.run_flow('hikes');
SELECT row_id, remark FROM hikers WHERE remark IS NOT NULL;
INSERT INTO hiker VALUES (1002, md5('1'));
SELECT max(run_id) AS run FROM rinse.run_flow('hikes') \gset
SELECT step, rows_computed FROM rinse.flow_runs WHERE run_id = :run ORDER BY started_at;
SELECT trips FROM hikers WHERE row_id = 1;

\echo -- the record of a load
SELECT cells_restored, rows_restored, rows_deleted, exceptions, left_alone
FROM rinse.undo((SELECT run_id FROM rinse.runs WHERE target_table = 'harvest'::regclass AND verb = 'load'));

\echo -- runs, and side tables that go with their source
SELECT DISTINCT run_by, target_table::text FROM rinse.runs
WHERE verb = 'load' AND target !~ 'harvest' ORDER BY 2;
DROP TABLE raw, golden, customer CASCADE;
SELECT relname FROM pg_class WHERE relkind = 'r' AND relname ~ '^(raw|golden|customer)_' ORDER BY 1;

ROLLBACK;

\echo -- what clean did and left
SELECT new_value FROM rinse.clean_changes('outing');
SELECT column_name FROM rinse.clean_review('outing');

\echo -- checks, and their results
SELECT name, status, got FROM rinse.check_history('outing');
SELECT count(*) FROM rinse.checks, rinse.assert_clean(target);

\echo -- deliveries
SELECT rows_read, status FROM rinse.deliveries('arrival');
SELECT measure, expected FROM rinse.drift('member', 'arrival');
SELECT source, status, accepted, file_digest FROM rinse.deliveries('parcel');

\echo -- a check that follows a rename
BEGIN;
SELECT rinse.add_check('outing', 'noted', 'count(note) > 0');
ALTER TABLE outing RENAME note TO remark;
SELECT definition, status FROM rinse.checks JOIN rinse.run_checks('{outing}') USING (name) WHERE name = 'noted';
ROLLBACK;

\echo -- a review
SELECT key, column_name, status FROM rinse.repair_cells('guest') WHERE column_name = 'name' ORDER BY 1;
SELECT action, column_name, count FROM rinse.review_log('guest');
SELECT count(*) > 0 FROM rinse.pair_weights('guest', '2', '3');
SELECT format, f.count, count(*)
FROM rinse.kept_formats('guest', 'email') f, rinse.kept_format_values('guest', 'email', 'exact', format)
GROUP BY 1, 2 ORDER BY 2;
