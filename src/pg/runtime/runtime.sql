\echo Use "CREATE EXTENSION pg_rinse" to load this file. \quit

-- Whoever can make an object in the schema could catch calls that run with another role's rights.
-- Made here, it belongs to a superuser even when a database's owner creates the extension.
DO $$ BEGIN
  CREATE SCHEMA rinse;
EXCEPTION WHEN duplicate_schema THEN
  RAISE duplicate_schema USING
    MESSAGE = 'schema "rinse" already exists',
    DETAIL = 'pg_rinse must make its own schema, so that no other object can catch its calls.',
    HINT = 'Drop or rename the schema, and create the extension again.';
END $$;
-- A superuser's default privileges may have granted more.
DO $$
DECLARE
  role text;
BEGIN
  FOR role IN SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
              FROM pg_namespace, aclexplode(nspacl) WHERE nspname = 'rinse' AND grantee <> nspowner
  LOOP
    EXECUTE 'REVOKE CREATE ON SCHEMA rinse FROM ' || role;
  END LOOP;
END $$;
GRANT USAGE ON SCHEMA rinse TO PUBLIC;
COMMENT ON SCHEMA rinse IS 'pg_rinse: cleans data where it lives';
