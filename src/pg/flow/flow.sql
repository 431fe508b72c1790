CREATE FUNCTION rinse.define_flow(name text, program text) RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_define_flow' LANGUAGE c;
COMMENT ON FUNCTION rinse.define_flow IS 'Checks a cleaning program, and stores or replaces it';

CREATE FUNCTION rinse.drop_flow(name text, cascade boolean DEFAULT false) RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_drop_flow' LANGUAGE c;
COMMENT ON FUNCTION rinse.drop_flow IS 'Drops a flow and the tables that it made';

CREATE TYPE rinse.run_flow_row AS (
  step text, rows_in bigint, rows_out bigint, exceptions bigint, seconds float8, status text,
  run_id bigint
);
COMMENT ON TYPE rinse.run_flow_row IS 'A row of rinse.run_flow';

CREATE FUNCTION rinse.run_flow(name text, sample bigint DEFAULT NULL, parameters jsonb DEFAULT NULL,
                               rerun boolean DEFAULT false)
  RETURNS SETOF rinse.run_flow_row
  AS 'MODULE_PATHNAME', 'rinse_run_flow' LANGUAGE c ROWS 10;
COMMENT ON FUNCTION rinse.run_flow IS 'Runs a flow as its owner, in the caller''s transaction';

CREATE PROCEDURE rinse.run_flow_stepwise(name text, parameters jsonb DEFAULT NULL,
                                         rerun boolean DEFAULT false)
  AS 'MODULE_PATHNAME', 'rinse_run_flow_stepwise' LANGUAGE c;
COMMENT ON PROCEDURE rinse.run_flow_stepwise IS
  'Runs a flow and commits each step, so that the next call resumes after a failure';

CREATE FUNCTION rinse.explain_flow(name text, format text DEFAULT 'text',
                                   parameters jsonb DEFAULT NULL)
  RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_explain_flow' LANGUAGE c;
COMMENT ON FUNCTION rinse.explain_flow IS
  'The plan and the SQL of each step (text), the plans alone (plan), or the graph (mermaid)';

CREATE TYPE rinse.flows_row AS (name text, owner regrole, program text, search_path text);
COMMENT ON TYPE rinse.flows_row IS 'A row of rinse.flows';
CREATE FUNCTION rinse.list_flows() RETURNS SETOF rinse.flows_row
  AS 'MODULE_PATHNAME', 'rinse_list_flows' LANGUAGE c ROWS 10;
COMMENT ON FUNCTION rinse.list_flows IS 'Internal: the rows of rinse.flows';
CREATE VIEW rinse.flows AS SELECT * FROM rinse.list_flows();
COMMENT ON VIEW rinse.flows IS 'The flows that you may run';

CREATE TYPE rinse.flow_steps_row AS (
  flow text, place integer, step text, kind text, inputs text[], step_table regclass,
  exceptions_table regclass, rows_in bigint, rows_out bigint, exceptions bigint
);
COMMENT ON TYPE rinse.flow_steps_row IS 'A row of rinse.flow_steps';
CREATE FUNCTION rinse.list_flow_steps() RETURNS SETOF rinse.flow_steps_row
  AS 'MODULE_PATHNAME', 'rinse_list_flow_steps' LANGUAGE c ROWS 50;
COMMENT ON FUNCTION rinse.list_flow_steps IS 'Internal: the rows of rinse.flow_steps';
CREATE VIEW rinse.flow_steps AS SELECT * FROM rinse.list_flow_steps();
COMMENT ON VIEW rinse.flow_steps IS 'The steps of each flow, as its last run published them';

CREATE VIEW rinse.flow_runs AS
  SELECT run.counts->>'flow' AS flow, run.run_id, run.counts->>'status' AS run_status,
         run.target <> pg_catalog.quote_ident(run.counts->>'flow') AS is_sample,
         done.step, entry.started_at, entry.seconds, done.status, done.rows_in, done.rows_out,
         done.exceptions, coalesce(done.error, run.counts->>'error') AS error, done.rows_computed
  FROM rinse.runs AS run
    LEFT JOIN rinse.runs AS entry
      ON entry.verb = 'flow step' AND entry.counts->>'run' = run.run_id::text,
    pg_catalog.jsonb_to_record(entry.counts)
      AS done (step text, status text, rows_in bigint, rows_out bigint, exceptions bigint, error text,
               rows_computed bigint)
  WHERE run.verb = 'run_flow';
COMMENT ON VIEW rinse.flow_runs IS 'Each step of each run of a flow';
GRANT SELECT ON rinse.flows, rinse.flow_steps, rinse.flow_runs TO PUBLIC;

CREATE FUNCTION rinse.row_hash(record) RETURNS bigint
  AS 'MODULE_PATHNAME', 'rinse_row_hash' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.row_hash IS 'Internal: tells whether the input of a step has changed';

CREATE FUNCTION rinse.row_digest(record) RETURNS bigint
  AS 'MODULE_PATHNAME', 'rinse_row_digest' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.row_digest IS 'Internal: recognises a row that has no key';
