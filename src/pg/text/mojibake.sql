CREATE FUNCTION rinse.fix_encoding(value text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_fix_encoding' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.fix_encoding IS
  'Undoes UTF-8 that was read in another encoding, and leaves right text alone';
