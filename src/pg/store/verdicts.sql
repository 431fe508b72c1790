CREATE TYPE rinse.verdicts_of_row AS (
  key_a text COLLATE "C", key_b text COLLATE "C", same boolean, decided_by name, decided_at timestamptz,
  other regclass);
COMMENT ON TYPE rinse.verdicts_of_row IS 'A row of rinse.verdicts_of';

CREATE FUNCTION rinse.verdicts_of(source regclass) RETURNS SETOF rinse.verdicts_of_row
  AS 'MODULE_PATHNAME', 'rinse_verdicts_of' LANGUAGE c STABLE STRICT ROWS 50;
COMMENT ON FUNCTION rinse.verdicts_of IS 'Internal: the rows of rinse.recorded_verdicts for a table';
GRANT EXECUTE ON FUNCTION rinse.verdicts_of TO PUBLIC;

CREATE VIEW rinse.recorded_verdicts WITH (security_barrier) AS
  SELECT source, key_a, key_b, same, decided_by, decided_at, other
  FROM (SELECT DISTINCT c.oid::pg_catalog.regclass AS source
        FROM rinse.side_tables JOIN pg_catalog.pg_class c ON c.oid = rinse.relation_of(source)
        WHERE purpose IN ('verdicts', 'link_verdicts')
          AND pg_catalog.pg_has_role(c.relowner, 'USAGE') OFFSET 0) owned,
    rinse.verdicts_of(source);
COMMENT ON VIEW rinse.recorded_verdicts IS 'What rinse.decide has recorded about your tables';
GRANT SELECT ON rinse.recorded_verdicts TO PUBLIC;

CREATE VIEW rinse.verdict_store (source, keyed_by, key_a, key_b, same, decided_by, decided_at) AS
  SELECT NULL::rinse.reference, NULL::rinse.reference, NULL::text, NULL::text, NULL::boolean,
         NULL::name, NULL::timestamptz
  WHERE false;
COMMENT ON VIEW rinse.verdict_store IS
  'Internal: takes the verdicts of a dump made by 0.1.0, and puts them beside their tables';
GRANT INSERT ON rinse.verdict_store TO pg_database_owner;
CREATE FUNCTION rinse.restore_verdict() RETURNS trigger
  AS 'MODULE_PATHNAME', 'rinse_restore_verdict' LANGUAGE c;
COMMENT ON FUNCTION rinse.restore_verdict IS 'Internal: the trigger of rinse.verdict_store';
CREATE TRIGGER restore_verdict INSTEAD OF INSERT ON rinse.verdict_store
  FOR EACH ROW EXECUTE FUNCTION rinse.restore_verdict();
