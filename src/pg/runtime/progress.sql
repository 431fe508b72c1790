CREATE TYPE rinse.progress_row AS (pid integer, phase text, done bigint, total bigint);
COMMENT ON TYPE rinse.progress_row IS 'A row of rinse.progress';

CREATE FUNCTION rinse.progress() RETURNS SETOF rinse.progress_row
  AS 'MODULE_PATHNAME', 'rinse_progress' LANGUAGE c ROWS 5;
COMMENT ON FUNCTION rinse.progress IS 'How far the long calls of your sessions have come';
