\echo Use "CREATE EXTENSION pg_rinse" to load this file. \quit

GRANT USAGE ON SCHEMA rinse TO PUBLIC;
COMMENT ON SCHEMA rinse IS 'pg_rinse: cleans data where it lives';
