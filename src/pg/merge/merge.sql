CREATE TABLE rinse.merge_targets (
  target         rinse.reference PRIMARY KEY,
  -- A name, since a source may be made anew each night, or belong to another role.
  source_name    text NOT NULL,
  key            text[] NOT NULL,
  -- These follow renames while the source lasts. In an array, they do not take the row with them.
  key_columns    rinse.reference[] NOT NULL,
  key_types      text[] NOT NULL,
  columns        text[] NOT NULL,
  next_entity_id bigint NOT NULL
);
COMMENT ON TABLE rinse.merge_targets IS 'The tables that rinse.merge has made';
CALL rinse.keep_references('rinse.merge_targets');

CREATE TYPE rinse.merge_row AS (
  created bigint, changed bigint, fused bigint, split bigint, unchanged bigint, removed bigint,
  run_id bigint);
COMMENT ON TYPE rinse.merge_row IS 'The result of rinse.merge';

CREATE FUNCTION rinse.merge(source regclass, target text, keep jsonb DEFAULT NULL,
                            columns text[] DEFAULT NULL, key text DEFAULT NULL,
                            threshold float8 DEFAULT NULL, model jsonb DEFAULT NULL,
                            source_column text DEFAULT NULL, distinct_sources text[] DEFAULT NULL,
                            relearn boolean DEFAULT false)
  RETURNS rinse.merge_row
  AS 'MODULE_PATHNAME', 'rinse_merge' LANGUAGE c;
COMMENT ON FUNCTION rinse.merge IS
  'Writes a golden record for each cluster of duplicates, with an entity_id that lasts';

CREATE TYPE rinse.lineage_row AS (column_name text, value text, source_key text, why text);
COMMENT ON TYPE rinse.lineage_row IS 'A row of rinse.lineage';

CREATE FUNCTION rinse.lineage(target regclass, entity_id bigint) RETURNS SETOF rinse.lineage_row
  AS 'MODULE_PATHNAME', 'rinse_lineage' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.lineage IS 'The row that each cell of a golden record came from, and why';

CREATE TYPE rinse.contradictions_row AS (
  entity_id bigint, column_name text, value text, other_value text, source_key text);
COMMENT ON TYPE rinse.contradictions_row IS 'A row of rinse.contradictions';

CREATE FUNCTION rinse.contradictions(target regclass) RETURNS SETOF rinse.contradictions_row
  AS 'MODULE_PATHNAME', 'rinse_contradictions' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.contradictions IS 'The source''s cells that disagree with their golden record';

CREATE TABLE rinse.pinned_columns (
  target  rinse.reference,
  -- As the target's table of pins has it.
  name    text,
  -- The source's column, and the target's. In an array, they do not take the row with them.
  columns rinse.reference[] NOT NULL,
  PRIMARY KEY (target, name)
);
COMMENT ON TABLE rinse.pinned_columns IS 'Lets pins follow their columns through renames';
CALL rinse.keep_references('rinse.pinned_columns');

CREATE TYPE rinse.pin_row AS (changed bigint, run_id bigint);
COMMENT ON TYPE rinse.pin_row IS 'The result of rinse.pin and rinse.unpin';

CREATE FUNCTION rinse.pin(target regclass, entity_id bigint, column_name text, value anycompatible,
                          version text DEFAULT NULL)
  RETURNS rinse.pin_row AS 'MODULE_PATHNAME', 'rinse_pin' LANGUAGE c;
COMMENT ON FUNCTION rinse.pin IS 'Sets a value of a golden record, and keeps it through later merges';

CREATE FUNCTION rinse.unpin(target regclass, entity_id bigint, column_name text)
  RETURNS rinse.pin_row AS 'MODULE_PATHNAME', 'rinse_unpin' LANGUAGE c;
COMMENT ON FUNCTION rinse.unpin IS 'Takes back a pin, and restores the merged value';

CREATE TYPE rinse.lookup_row AS (entity_id bigint, probability float8, key text);
COMMENT ON TYPE rinse.lookup_row IS 'A row of rinse.lookup';

CREATE FUNCTION rinse.lookup(target regclass, record jsonb, top integer DEFAULT 5)
  RETURNS SETOF rinse.lookup_row
  AS 'MODULE_PATHNAME', 'rinse_lookup' LANGUAGE c STABLE STRICT COST 10000 ROWS 1;
COMMENT ON FUNCTION rinse.lookup IS 'The entities of a merge that one record may be, the best first';

CREATE TABLE rinse.purge_digests (source rinse.reference PRIMARY KEY, digest bigint NOT NULL);
COMMENT ON TABLE rinse.purge_digests IS 'Tells whether a table is as rinse.purge last left it';
CALL rinse.keep_references('rinse.purge_digests');

CREATE TYPE rinse.purge_row AS (deleted bigint, repointed bigint, collided bigint, run_id bigint);
COMMENT ON TYPE rinse.purge_row IS 'The result of rinse.purge';

CREATE FUNCTION rinse.purge(source regclass, columns text[] DEFAULT NULL, key text DEFAULT NULL,
                            threshold float8 DEFAULT NULL, model jsonb DEFAULT NULL,
                            keep text DEFAULT 'best', on_collision text DEFAULT 'error',
                            relearn boolean DEFAULT false)
  RETURNS rinse.purge_row
  AS 'MODULE_PATHNAME', 'rinse_purge' LANGUAGE c;
COMMENT ON FUNCTION rinse.purge IS
  'Deletes duplicates in place and repoints foreign keys; rinse.undo takes it back';
