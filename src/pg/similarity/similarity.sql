CREATE FUNCTION rinse.similarity(a text, b text, measure text DEFAULT 'jaro_winkler') RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_similarity' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.similarity IS 'How alike two texts are by the named measure, from 0 to 1';

-- A distance above `bound` comes back as bound + 1.

CREATE FUNCTION rinse.levenshtein(a text, b text, bound integer DEFAULT 2147483647) RETURNS integer
  AS 'MODULE_PATHNAME', 'rinse_levenshtein' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.levenshtein IS
  'The insertions, deletions and substitutions that turn one text into the other';

CREATE FUNCTION rinse.osa(a text, b text, bound integer DEFAULT 2147483647) RETURNS integer
  AS 'MODULE_PATHNAME', 'rinse_osa' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.osa IS
  'Optimal string alignment: levenshtein, with a swap of two neighbours as one edit';

CREATE FUNCTION rinse.damerau_levenshtein(a text, b text, bound integer DEFAULT 2147483647)
  RETURNS integer
  AS 'MODULE_PATHNAME', 'rinse_damerau_levenshtein' LANGUAGE c
  IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.damerau_levenshtein IS
  'Like osa, but characters may also be inserted or deleted between a swapped pair';

CREATE FUNCTION rinse.hamming(a text, b text, bound integer DEFAULT 2147483647) RETURNS integer
  AS 'MODULE_PATHNAME', 'rinse_hamming' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2;
COMMENT ON FUNCTION rinse.hamming IS 'The number of places at which two texts differ';

CREATE FUNCTION rinse.lcs_distance(a text, b text, bound integer DEFAULT 2147483647) RETURNS integer
  AS 'MODULE_PATHNAME', 'rinse_lcs_distance' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.lcs_distance IS
  'The characters of two texts outside their longest common subsequence';

CREATE FUNCTION rinse.lcs_length(a text, b text) RETURNS integer
  AS 'MODULE_PATHNAME', 'rinse_lcs_length' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.lcs_length IS 'The length of the longest common subsequence of two texts';

CREATE FUNCTION rinse.keyboard_distance(a text, b text, bound integer DEFAULT 2147483647)
  RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_keyboard_distance' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.keyboard_distance IS
  'Like damerau_levenshtein, but a neighbouring key of a US keyboard is half an edit';

CREATE FUNCTION rinse.wildcard_distance(a text, b text, bound integer DEFAULT 2147483647)
  RETURNS integer
  AS 'MODULE_PATHNAME', 'rinse_wildcard_distance' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.wildcard_distance IS
  'Like levenshtein, but ? stands for any character and * for any number of them';

CREATE FUNCTION rinse.jaro(a text, b text) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_jaro' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.jaro IS 'Jaro''s similarity, from 0 to 1';

CREATE FUNCTION rinse.jaro_winkler(a text, b text) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_jaro_winkler' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.jaro_winkler IS
  'Jaro''s similarity with a bonus for a common start, from 0 to 1';

CREATE FUNCTION rinse.abbreviation(a text, b text) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_abbreviation' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION rinse.abbreviation IS
  'A similarity that allows for initials, acronyms and shortened words';

CREATE FUNCTION rinse.token_sort(a text, b text) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_token_sort' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.token_sort IS
  'The similarity by edits of two texts with their words sorted';

CREATE FUNCTION rinse.token_set(a text, b text) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_token_set' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION rinse.token_set IS
  'A similarity that is 1 when one text has all the words of the other';

CREATE FUNCTION rinse.monge_elkan(a text, b text) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_monge_elkan' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION rinse.monge_elkan IS
  'The mean of each word''s best jaro_winkler in the other text';

CREATE FUNCTION rinse.jaccard(a text, b text, q integer DEFAULT 2) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_jaccard' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION rinse.jaccard IS
  'The q-grams in both texts as a share of those in either; words when q is 0';

CREATE FUNCTION rinse.dice(a text, b text, q integer DEFAULT 2) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_dice' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION rinse.dice IS
  'The q-grams in both texts as a share of their mean number; words when q is 0';

CREATE FUNCTION rinse.cosine(a text, b text, q integer DEFAULT 2) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_cosine' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION rinse.cosine IS
  'The cosine between the counts of two texts'' q-grams; of words when q is 0';

CREATE FUNCTION rinse.character_frequency(a text, b text) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_character_frequency' LANGUAGE c
  IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION rinse.character_frequency IS
  'The share of the longer text''s characters that the other has, in any order';
