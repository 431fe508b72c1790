CREATE TYPE rinse.load_row AS (
  rows_read bigint, inserted bigint, updated bigint, unchanged bigint, rejected bigint,
  flagged bigint, run_id bigint, deleted bigint, outdated bigint
);
COMMENT ON TYPE rinse.load_row IS 'The result of rinse.load';

CREATE FUNCTION rinse.load(source regclass, target regclass, upsert_on text[] DEFAULT NULL,
                           mapping jsonb DEFAULT NULL, max_rejects bigint DEFAULT NULL,
                           date_order text DEFAULT NULL, locale text DEFAULT NULL,
                           keep_history boolean DEFAULT true, on_drift text DEFAULT 'warn',
                           missing text DEFAULT 'keep', newer_by text DEFAULT NULL,
                           max_deleted_share float8 DEFAULT NULL,
                           max_rejected_share float8 DEFAULT NULL, file text DEFAULT NULL,
                           file_digest text DEFAULT NULL, undo_for interval DEFAULT '30 days')
  RETURNS rinse.load_row AS 'MODULE_PATHNAME', 'rinse_load' LANGUAGE c;
COMMENT ON FUNCTION rinse.load IS
  'Converts, checks and inserts the rows of a source, and sets the bad ones aside';

CREATE TYPE rinse.retry_row AS (
  retried bigint, resolved bigint, still_open bigint, untouched bigint, run_id bigint
);
COMMENT ON TYPE rinse.retry_row IS 'The result of rinse.retry';

CREATE FUNCTION rinse.retry(target regclass, all_rows boolean DEFAULT false,
                            exception_ids bigint[] DEFAULT NULL)
  RETURNS rinse.retry_row AS 'MODULE_PATHNAME', 'rinse_retry' LANGUAGE c;
COMMENT ON FUNCTION rinse.retry IS
  'Writes the edited exceptions, or the given ones, or all open ones, to their table';

CREATE FUNCTION rinse.admit(place integer) RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_admit' LANGUAGE c STRICT;
COMMENT ON FUNCTION rinse.admit IS 'Internal: tells a load which row its INSERT has come to';
-- A load calls it as its caller, even where default privileges take EXECUTE from PUBLIC.
GRANT EXECUTE ON FUNCTION rinse.admit TO PUBLIC;

CREATE FUNCTION rinse.stated_decimal_mark(source regclass, column_name text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_stated_decimal_mark' LANGUAGE c STABLE STRICT;
COMMENT ON FUNCTION rinse.stated_decimal_mark IS
  'Internal: the mark that set_column has given, with which the client writes a workbook''s numbers';
