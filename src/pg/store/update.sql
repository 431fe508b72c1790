-- A function cannot be dropped and made anew while users' objects call it, and a second one whose
-- further arguments have defaults would make their calls ambiguous. So it gains them in place: the
-- planner fills in defaults for stored calls as it does for new ones.
CREATE PROCEDURE rinse.add_arguments(routine regprocedure, arguments text)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  EXECUTE format('CREATE FUNCTION rinse.widened(%s, %s) RETURNS void LANGUAGE plpgsql AS %L',
                 pg_get_function_arguments(routine), arguments, 'BEGIN END');
  UPDATE pg_proc SET (pronargs, pronargdefaults, proargtypes, proargnames, proargdefaults) = (
    SELECT pronargs, pronargdefaults, proargtypes, proargnames, proargdefaults
    FROM pg_proc WHERE oid = to_regproc('rinse.widened'))
  WHERE oid = routine;
  DROP FUNCTION rinse.widened;
END $$;
COMMENT ON PROCEDURE rinse.add_arguments IS
  'Internal: in an update, gives a function further arguments, of built-in types and with defaults';
REVOKE ALL ON PROCEDURE rinse.add_arguments FROM PUBLIC;
