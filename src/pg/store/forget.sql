-- These run for every DROP in the database. In PL/pgSQL they spare a session the loading of the
-- library, and their one search stays planned.

CREATE FUNCTION rinse.forget_references() RETURNS oid[] LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off AS $$
DECLARE
  held record;
  orphans oid[] := '{}';
BEGIN
  FOR held IN
    SELECT DISTINCT h.*, first, last
    FROM (SELECT objid::int8 << 16 | objsubid,
                 objid::int8 << 16 | coalesce(nullif(objsubid, 0), 65535)
          FROM pg_event_trigger_dropped_objects()
          WHERE classid = 'pg_class'::regclass AND object_type NOT IN ('index', 'toast table'))
        dropped (first, last),
      LATERAL (SELECT holder, column_name FROM rinse.held_references
               WHERE reference BETWEEN first AND last OFFSET 0) h
  LOOP
    IF held.holder = 'rinse.side_tables'::regclass THEN
      orphans := orphans || ARRAY(SELECT rinse.relation_of(side)::oid FROM rinse.side_tables
                                  WHERE source = held.first AND goes_with_source);
    END IF;
    EXECUTE format('DELETE FROM %s WHERE %I BETWEEN $1 AND $2', held.holder, held.column_name)
      USING held.first, held.last;
  END LOOP;
  RETURN orphans;
END $$;
COMMENT ON FUNCTION rinse.forget_references IS
  'Internal: deletes the repository''s rows about what was dropped; returns the side tables to drop';
-- Whoever drops a table calls it, whatever the default privileges.
GRANT EXECUTE ON FUNCTION rinse.forget_references TO PUBLIC;

CREATE FUNCTION rinse.forget_dropped() RETURNS event_trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  orphan oid;
BEGIN
  -- Had a superuser renamed the schema, another role could have taken its name.
  PERFORM FROM pg_depend
  WHERE (classid, objid, deptype) = ('pg_namespace'::regclass, to_regnamespace('rinse'), 'e')
    AND EXISTS (SELECT FROM pg_event_trigger_dropped_objects() d
                WHERE d.classid = 'pg_class'::regclass);
  IF NOT FOUND THEN RETURN; END IF;

  -- A side table depends on its source, but neither a dump nor pg_upgrade keeps that.
  FOREACH orphan IN ARRAY rinse.forget_references() LOOP
    CONTINUE WHEN NOT EXISTS (SELECT FROM pg_class WHERE oid = orphan AND relkind = 'r');
    BEGIN
      EXECUTE format('DROP TABLE %s', orphan::regclass);
    EXCEPTION WHEN insufficient_privilege OR dependent_objects_still_exist THEN
      RAISE NOTICE 'table % stays: %', orphan::regclass, SQLERRM;
    END;
  END LOOP;
END $$;
COMMENT ON FUNCTION rinse.forget_dropped IS
  'Internal: forgets a dropped table or column, and drops the side tables that go with it';
REVOKE ALL ON FUNCTION rinse.forget_dropped FROM PUBLIC;
CREATE EVENT TRIGGER rinse_forget_dropped ON sql_drop EXECUTE FUNCTION rinse.forget_dropped();
ALTER EVENT TRIGGER rinse_forget_dropped ENABLE ALWAYS;
COMMENT ON EVENT TRIGGER rinse_forget_dropped IS 'pg_rinse forgets dropped tables and columns';
