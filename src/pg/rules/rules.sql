CREATE FUNCTION rinse.rule(on_fail text, kind text, VARIADIC parts "any") RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_rule' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.rule IS 'Internal: marks the constraint in which add_rule stores a rule';

CREATE FUNCTION rinse.add_rule(target regclass, name text, definition text,
                               on_fail text DEFAULT 'divert') RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_add_rule' LANGUAGE c;
COMMENT ON FUNCTION rinse.add_rule IS
  'Adds or replaces a rule: a boolean expression, UNIQUE, REFERENCES or DETERMINES';

CREATE FUNCTION rinse.drop_rule(target regclass, name text, if_exists boolean DEFAULT false)
  RETURNS void AS 'MODULE_PATHNAME', 'rinse_drop_rule' LANGUAGE c;
COMMENT ON FUNCTION rinse.drop_rule IS 'Removes a rule';

CREATE TYPE rinse.rules_of_row AS (
  target regclass, name text, definition text, on_fail text, kind text, guarded boolean
);
COMMENT ON TYPE rinse.rules_of_row IS 'A row of rinse.rules';

CREATE FUNCTION rinse.rules_of(target regclass) RETURNS SETOF rinse.rules_of_row
  AS 'MODULE_PATHNAME', 'rinse_rules_of' LANGUAGE c STABLE STRICT ROWS 5;
COMMENT ON FUNCTION rinse.rules_of IS 'The rules of one table, with those that it inherits';

CREATE VIEW rinse.rules AS
  SELECT r.*
  FROM (SELECT c.conrelid, pg_catalog.array_agg(c.conname::text) AS names
        FROM pg_catalog.pg_depend d JOIN pg_catalog.pg_constraint c ON c.oid = d.objid
        WHERE (d.classid, d.refclassid) = ('pg_catalog.pg_constraint'::regclass,
                                           'pg_catalog.pg_proc'::regclass)
          AND d.refobjid = 'rinse.rule'::regproc AND c.conislocal
          AND pg_catalog.has_any_column_privilege(c.conrelid, 'SELECT, INSERT, UPDATE')
        GROUP BY c.conrelid) ruled,
    rinse.rules_of(ruled.conrelid) r
  WHERE r.name = ANY (ruled.names);
COMMENT ON VIEW rinse.rules IS 'The rules of the tables on which you have a right';
GRANT SELECT ON rinse.rules TO PUBLIC;

CREATE FUNCTION rinse.apply_rules() RETURNS trigger
  AS 'MODULE_PATHNAME', 'rinse_apply_rules' LANGUAGE c;
COMMENT ON FUNCTION rinse.apply_rules IS 'Internal: the trigger that rinse.guard creates';

CREATE FUNCTION rinse.guard(target regclass, exceptions_table text DEFAULT NULL) RETURNS regclass
  AS 'MODULE_PATHNAME', 'rinse_guard' LANGUAGE c;
COMMENT ON FUNCTION rinse.guard IS
  'Applies the rules to each INSERT, UPDATE and COPY from now on; returns the exception table';

CREATE FUNCTION rinse.unguard(target regclass) RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_unguard' LANGUAGE c;
COMMENT ON FUNCTION rinse.unguard IS 'Takes the guard off; the rules and the exceptions stay';

CREATE TYPE rinse.validate_row AS (rule text, failed bigint, share numeric, example text);
COMMENT ON TYPE rinse.validate_row IS 'A row of rinse.validate';

CREATE FUNCTION rinse.validate(target regclass) RETURNS SETOF rinse.validate_row
  AS 'MODULE_PATHNAME', 'rinse_validate' LANGUAGE c STABLE ROWS 5;
COMMENT ON FUNCTION rinse.validate IS 'How many of the rows in a table fail each rule';

CREATE TYPE rinse.violations_row AS (key text, rule text, reason text);
COMMENT ON TYPE rinse.violations_row IS 'A row of rinse.violations';

CREATE FUNCTION rinse.violations(target regclass, rule text DEFAULT NULL, key text DEFAULT NULL)
  RETURNS SETOF rinse.violations_row
  AS 'MODULE_PATHNAME', 'rinse_violations' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.violations IS 'The rows in a table that fail a rule, or any rule';

CREATE TYPE rinse.sweep_row AS (rows_read bigint, failed bigint, logged bigint, run_id bigint);
COMMENT ON TYPE rinse.sweep_row IS 'The result of rinse.sweep';

CREATE FUNCTION rinse.sweep(target regclass, dirty_column text DEFAULT NULL)
  RETURNS rinse.sweep_row AS 'MODULE_PATHNAME', 'rinse_sweep' LANGUAGE c;
COMMENT ON FUNCTION rinse.sweep IS
  'Copies the rows that fail a rule to the exception table, and can set a dirty bit';

-- This runs for every CREATE TABLE. In PL/pgSQL it spares a session the loading of the library.
CREATE FUNCTION rinse.guard_children() RETURNS event_trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  child regclass;
BEGIN
  FOR child IN
    SELECT DISTINCT c.oid FROM pg_event_trigger_ddl_commands() command
      JOIN pg_class c ON c.oid = command.objid AND command.object_type IN ('table', 'foreign table')
      JOIN pg_inherits ON inhrelid = c.oid AND NOT relispartition
      JOIN pg_trigger ON tgrelid = inhparent AND tgenabled <> 'D'
    WHERE tgfoid = to_regproc('rinse.apply_rules')
      -- Had a superuser renamed the schema, another role could have taken its name.
      AND EXISTS (SELECT FROM pg_depend d WHERE d.classid = 'pg_proc'::regclass
                    AND d.objid = tgfoid AND deptype = 'e')
  LOOP
    PERFORM rinse.guard(child);
  END LOOP;
END $$;
COMMENT ON FUNCTION rinse.guard_children IS 'Internal: guards a new child of a guarded table';
CREATE EVENT TRIGGER rinse_guard_children ON ddl_command_end
  WHEN tag IN ('CREATE TABLE', 'CREATE FOREIGN TABLE', 'CREATE SCHEMA')
  EXECUTE FUNCTION rinse.guard_children();
ALTER EVENT TRIGGER rinse_guard_children ENABLE ALWAYS;
COMMENT ON EVENT TRIGGER rinse_guard_children IS 'pg_rinse guards the children of a guarded table';
