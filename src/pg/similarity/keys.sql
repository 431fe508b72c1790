CREATE FUNCTION rinse.soundex(value text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_soundex' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.soundex IS 'The Soundex code, by the rules of the US National Archives';

CREATE FUNCTION rinse.metaphone(value text, max_length integer DEFAULT 2147483647) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_metaphone' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.metaphone IS 'The Metaphone key, for English words';

CREATE FUNCTION rinse.double_metaphone(value text, max_length integer DEFAULT 4) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_double_metaphone' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.double_metaphone IS
  'The primary Double Metaphone key, for names of many origins';

CREATE FUNCTION rinse.double_metaphone_alt(value text, max_length integer DEFAULT 4) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_double_metaphone_alt' LANGUAGE c
  IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.double_metaphone_alt IS 'The alternate Double Metaphone key';

CREATE FUNCTION rinse.nysiis(value text, max_length integer DEFAULT 2147483647) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_nysiis' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.nysiis IS 'The NYSIIS key, for American family names';

CREATE FUNCTION rinse.cologne(value text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_cologne' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.cologne IS 'The key of Cologne phonetics, for German names';

CREATE FUNCTION rinse.fingerprint(value text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_fingerprint' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.fingerprint IS
  'The distinct words of a value, folded, without punctuation and sorted';

CREATE FUNCTION rinse.qgram_fingerprint(value text, q integer DEFAULT 2) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_qgram_fingerprint' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.qgram_fingerprint IS
  'The distinct q-grams of a value''s folded letters and digits, sorted';
