CREATE FUNCTION rinse.stable_text(value anyelement) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_stable_text' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.stable_text IS
  'A value as text that does not depend on the session''s date style, time zone or float digits';
-- Our own statements call it, as whoever calls a verb.
GRANT EXECUTE ON FUNCTION rinse.stable_text TO PUBLIC;
