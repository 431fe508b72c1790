CREATE FUNCTION rinse.stem(value text, language text DEFAULT 'english') RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_stem' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.stem IS 'Each word in lower case, cut to its Snowball stem';

CREATE FUNCTION rinse.stop_words(language text DEFAULT 'english') RETURNS text[]
  AS 'MODULE_PATHNAME', 'rinse_stop_words' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION rinse.stop_words IS 'PostgreSQL''s list of a language''s commonest words';

CREATE FUNCTION rinse.drop_words(value text, words text[] DEFAULT rinse.stop_words(),
                                 place text DEFAULT 'anywhere') RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_drop_words' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.drop_words IS
  'Removes words and phrases anywhere, at the start, at the end or at both edges';
