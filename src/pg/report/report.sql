CREATE FUNCTION rinse.report(source regclass) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_report' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.report IS
  'One HTML page on a table: its problems, each column, and its keys and dependencies';

CREATE FUNCTION rinse.flow_report(name text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_flow_report' LANGUAGE c;
COMMENT ON FUNCTION rinse.flow_report IS
  'One HTML page on the last run of a flow: its graph, exceptions, clusters, and before and after';
