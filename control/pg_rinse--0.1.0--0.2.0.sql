\echo Use "ALTER EXTENSION pg_rinse UPDATE" to load this file. \quit
