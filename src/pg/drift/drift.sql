CREATE TYPE rinse.drift_row AS (
  column_name text, measure text, expected text, got text, severity text, why text
);
COMMENT ON TYPE rinse.drift_row IS 'A row of rinse.drift';
CREATE FUNCTION rinse.drift(source regclass, target regclass) RETURNS SETOF rinse.drift_row
  AS 'MODULE_PATHNAME', 'rinse_drift' LANGUAGE c;
COMMENT ON FUNCTION rinse.drift IS 'How a delivery differs from the earlier ones of a table';

CREATE TYPE rinse.deliveries_row AS (
  run_id bigint, loaded_at timestamptz, source text, digest text, rows_read bigint, inserted bigint,
  updated bigint, deleted bigint, rejected bigint, drift text, status text, accepted boolean,
  file_digest text
);
COMMENT ON TYPE rinse.deliveries_row IS 'A row of rinse.deliveries';
CREATE FUNCTION rinse.deliveries(target regclass, file_digest text DEFAULT NULL)
  RETURNS SETOF rinse.deliveries_row AS 'MODULE_PATHNAME', 'rinse_deliveries' LANGUAGE c;
COMMENT ON FUNCTION rinse.deliveries IS 'Each delivery to a table: loaded, stopped or undone';

CREATE TYPE rinse.drift_history_row AS (
  run_id bigint, column_name text, measure text, low float8, high float8, got float8, severity text
);
COMMENT ON TYPE rinse.drift_history_row IS 'A row of rinse.drift_history';
CREATE FUNCTION rinse.drift_history(target regclass) RETURNS SETOF rinse.drift_history_row
  AS 'MODULE_PATHNAME', 'rinse_drift_history' LANGUAGE c;
COMMENT ON FUNCTION rinse.drift_history IS
  'Each measure of a table''s recent deliveries, with the band in which it was expected';

CREATE FUNCTION rinse.accept_drift(target regclass, run_id bigint DEFAULT NULL) RETURNS bigint
  AS 'MODULE_PATHNAME', 'rinse_accept_drift' LANGUAGE c;
COMMENT ON FUNCTION rinse.accept_drift IS
  'Takes the changes in a delivery, by default the last that drifted, as the new normal';

CREATE FUNCTION rinse.set_drift(target regclass, column_name text DEFAULT NULL,
                                measure text DEFAULT NULL, mute boolean DEFAULT false,
                                low float8 DEFAULT NULL, high float8 DEFAULT NULL)
  RETURNS void AS 'MODULE_PATHNAME', 'rinse_set_drift' LANGUAGE c;
COMMENT ON FUNCTION rinse.set_drift IS
  'Mutes a measure of a table''s deliveries, fixes its bounds, or with neither has it learned again';

CREATE FUNCTION rinse.stop_delivery(source regclass, target regclass, file text DEFAULT NULL,
                                    file_digest text DEFAULT NULL, reason text DEFAULT NULL)
  RETURNS bigint AS 'MODULE_PATHNAME', 'rinse_stop_delivery' LANGUAGE c;
COMMENT ON FUNCTION rinse.stop_delivery IS 'Records a delivery that is not loaded, and how it drifted';
