CREATE TABLE rinse.dictionary_store (
  dictionary text COLLATE "C" PRIMARY KEY,
  owner      rinse.role_reference NOT NULL,
  shared     boolean NOT NULL DEFAULT false,
  -- Changes with the words, so that a copy in memory can tell whether it is current.
  revision   uuid NOT NULL DEFAULT pg_catalog.gen_random_uuid()
);
COMMENT ON TABLE rinse.dictionary_store IS 'Storage behind the view rinse.usable_dictionaries';

CREATE TABLE rinse.dictionary_word_store (
  dictionary  text COLLATE "C",
  -- The folded word in UTF-8, which the database's encoding may not be able to hold.
  key         bytea,
  word        text NOT NULL,
  replacement text,
  PRIMARY KEY (dictionary, key)
);
COMMENT ON TABLE rinse.dictionary_word_store IS 'Storage behind the view rinse.usable_words';

SELECT pg_catalog.pg_extension_config_dump('rinse.dictionary_store', '');
SELECT pg_catalog.pg_extension_config_dump('rinse.dictionary_word_store', '');
GRANT SELECT, INSERT, DELETE ON rinse.dictionary_store, rinse.dictionary_word_store
  TO pg_database_owner;

CREATE VIEW rinse.usable_dictionaries WITH (security_barrier) AS
  SELECT dictionary, r.rolname AS owner, shared, revision
  FROM rinse.dictionary_store d LEFT JOIN pg_catalog.pg_roles r ON r.oid = d.owner::oid
  WHERE shared OR pg_catalog.pg_has_role('pg_database_owner', 'USAGE')
     OR pg_catalog.pg_has_role(r.oid, 'USAGE');
COMMENT ON VIEW rinse.usable_dictionaries IS 'The dictionaries that you own, or that are shared';

CREATE VIEW rinse.usable_words WITH (security_barrier) AS
  SELECT dictionary, word, replacement
  FROM rinse.dictionary_word_store JOIN rinse.usable_dictionaries USING (dictionary);
COMMENT ON VIEW rinse.usable_words IS 'The words of the dictionaries that you may use';
GRANT SELECT ON rinse.usable_dictionaries, rinse.usable_words TO PUBLIC;

CREATE TYPE rinse.add_words_row AS (
  added bigint, changed bigint, removed bigint, run_id bigint
);
COMMENT ON TYPE rinse.add_words_row IS 'The result of a change to a dictionary';

CREATE FUNCTION rinse.add_words(dictionary text, query text) RETURNS rinse.add_words_row
  AS 'MODULE_PATHNAME', 'rinse_add_words' LANGUAGE c VOLATILE;
COMMENT ON FUNCTION rinse.add_words IS
  'Adds the words, or words and replacements, that a query gives; makes the dictionary if needed';

CREATE FUNCTION rinse.remove_words(dictionary text, words text[]) RETURNS rinse.add_words_row
  AS 'MODULE_PATHNAME', 'rinse_remove_words' LANGUAGE c VOLATILE;
COMMENT ON FUNCTION rinse.remove_words IS 'Removes some words from a dictionary';

CREATE FUNCTION rinse.drop_dictionary(dictionary text) RETURNS rinse.add_words_row
  AS 'MODULE_PATHNAME', 'rinse_drop_dictionary' LANGUAGE c VOLATILE;
COMMENT ON FUNCTION rinse.drop_dictionary IS 'Removes a dictionary with its words';

CREATE FUNCTION rinse.share_dictionary(dictionary text, shared boolean DEFAULT true) RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_share_dictionary' LANGUAGE c VOLATILE;
COMMENT ON FUNCTION rinse.share_dictionary IS
  'Lets every role read and use a dictionary, or stops that';

CREATE FUNCTION rinse.translate_words(value text, dictionary text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_translate_words' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.translate_words IS
  'Replaces the words and phrases that have a replacement in a dictionary';

CREATE FUNCTION rinse.correct_spelling(value text, dictionary text, edits integer DEFAULT 2)
  RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_correct_spelling' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION rinse.correct_spelling IS
  'Corrects each word to the one nearest word of a dictionary';
