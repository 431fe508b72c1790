CREATE FUNCTION rinse.fuzzy_consistent(internal, text, smallint, oid, internal)
  RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_consistent' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_consistent IS 'GiST support for fuzzy_ops';

CREATE FUNCTION rinse.fuzzy_union(internal, internal)
  RETURNS bytea
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_union' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_union IS 'GiST support for fuzzy_ops';

CREATE FUNCTION rinse.fuzzy_compress(internal)
  RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_compress' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_compress IS 'GiST support for fuzzy_ops';

CREATE FUNCTION rinse.fuzzy_penalty(internal, internal, internal)
  RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_penalty' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_penalty IS 'GiST support for fuzzy_ops';

CREATE FUNCTION rinse.fuzzy_picksplit(internal, internal)
  RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_picksplit' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_picksplit IS 'GiST support for fuzzy_ops';

CREATE FUNCTION rinse.fuzzy_same(bytea, bytea, internal)
  RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_same' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_same IS 'GiST support for fuzzy_ops';

CREATE FUNCTION rinse.fuzzy_key_distance(internal, text, smallint, oid, internal)
  RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_key_distance' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_key_distance IS 'GiST support for fuzzy_ops';

CREATE FUNCTION rinse.fuzzy_sortsupport(internal)
  RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_sortsupport' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_sortsupport IS 'GiST support for fuzzy_ops';

CREATE OPERATOR CLASS rinse.fuzzy_ops FOR TYPE text USING gist AS
  OPERATOR 1 rinse.%~ (text, text),
  OPERATOR 2 rinse.%~ (text, rinse.fuzzy_query),
  OPERATOR 3 rinse.<~> (text, text) FOR ORDER BY pg_catalog.float_ops,
  FUNCTION 1 rinse.fuzzy_consistent(internal, text, smallint, oid, internal),
  FUNCTION 2 rinse.fuzzy_union(internal, internal),
  FUNCTION 3 rinse.fuzzy_compress(internal),
  FUNCTION 5 rinse.fuzzy_penalty(internal, internal, internal),
  FUNCTION 6 rinse.fuzzy_picksplit(internal, internal),
  FUNCTION 7 rinse.fuzzy_same(bytea, bytea, internal),
  FUNCTION 8 rinse.fuzzy_key_distance(internal, text, smallint, oid, internal),
  FUNCTION 11 rinse.fuzzy_sortsupport(internal),
  STORAGE bytea;
COMMENT ON OPERATOR CLASS rinse.fuzzy_ops USING gist IS
  'Serves %~, <~>, within() and alike(), with exactly the rows of a scan';
COMMENT ON OPERATOR FAMILY rinse.fuzzy_ops USING gist IS 'The family of the class fuzzy_ops';
