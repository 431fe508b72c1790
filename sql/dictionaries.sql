SET search_path TO public, rinse;
\pset format unaligned

SELECT stem('The Ponies were RUNNING, 3 times'), stem('Häuser', 'German');
SELECT stem('x', 'klingon');
SELECT drop_words('The Lord of the Rings'), drop_words('Der Herr der Ringe', stop_words('german')),
       drop_words('Dr. Ann Dr Lee, Jr.', '{dr,jr}', 'edges');

CREATE ROLE regress_dictionaries_ann;
CREATE ROLE regress_dictionaries_bob;
SET ROLE regress_dictionaries_ann;
SELECT added, changed FROM add_words('roads', $$VALUES ('St.', 'Street'), ('ST', NULL), ('avenue', NULL), (NULL, 'x')$$);
SELECT added, changed FROM add_words('roads', $$VALUES ('St.', 'Street'), ('avenue', NULL)$$);
SELECT added, changed FROM add_words('roads', $$VALUES ('avenue', 'Ave'), ('it''s', 'it is')$$);
SELECT word, replacement FROM usable_words WHERE dictionary = 'roads' ORDER BY word COLLATE "C";
SELECT translate_words('It’s Main st', 'roads'), correct_spelling('Fifth Avneue', 'roads');
SELECT add_words('roads', $$VALUES ('rd', 'Road'), ('RD', 'Round')$$);
SELECT add_words('roads', 'SELECT 1, 2, 3');
SELECT add_words('roads', $$SELECT repeat('a ', 40)$$);
SELECT correct_spelling('x', 'roads', 3);

-- A loop that keeps its cache still sees each change, and each rollback.
DO $$
BEGIN
  FOR step IN 1..3 LOOP
    BEGIN
      IF step = 2 THEN PERFORM add_words('roads', $q$SELECT 'st', 'Saint'$q$); END IF;
      RAISE NOTICE '%', translate_words('st', 'roads');
      IF step = 2 THEN RAISE division_by_zero; END IF;
    EXCEPTION WHEN division_by_zero THEN
    END;
  END LOOP;
END $$;

-- Private until it is shared, and never another's to change.
SET ROLE regress_dictionaries_bob;
SELECT count(*) FROM usable_words;
SELECT translate_words('st', 'roads');
SELECT * FROM dictionary_word_store;
SELECT share_dictionary('roads');
SELECT add_words('mine', 'SELECT word FROM rinse.dictionary_word_store');
SET ROLE regress_dictionaries_ann;
SELECT share_dictionary('roads');
SET ROLE regress_dictionaries_bob;
SELECT translate_words('st', 'roads');
SELECT add_words('roads', $$SELECT 'x'$$);
SELECT drop_dictionary('roads');

RESET ROLE;
CREATE TABLE streets WITH (parallel_workers = 2) AS SELECT i || ' st' AS name FROM generate_series(1, 5000) i;
SET parallel_setup_cost = 0;
SET parallel_leader_participation = off;
SELECT count(*) FROM streets WHERE translate_words(name, 'roads') LIKE '% Street';
DROP TABLE streets;

-- A dictionary stays with its role, and not with the name.
SET ROLE regress_dictionaries_bob;
SELECT added FROM add_words('secret', $$SELECT 'x'$$);
RESET ROLE;
ALTER ROLE regress_dictionaries_bob RENAME TO regress_dictionaries_rob;
CREATE ROLE regress_dictionaries_bob;
SET ROLE regress_dictionaries_bob;
SELECT dictionary FROM usable_dictionaries;
SELECT drop_dictionary('secret');
SET ROLE regress_dictionaries_rob;
SELECT added FROM add_words('secret', $$SELECT 'y'$$);
RESET ROLE;
DROP ROLE regress_dictionaries_rob;
CREATE ROLE regress_dictionaries_rob;
SET ROLE regress_dictionaries_rob;
SELECT drop_dictionary('secret');
RESET ROLE;
-- What a dump would hold, and what a restore makes of a role that is not there.
SELECT dictionary, owner, 'regress_dictionaries_nobody'::role_reference::oid AS restored
FROM dictionary_store ORDER BY 1;
SELECT removed FROM drop_dictionary('secret');
DROP ROLE regress_dictionaries_rob;

SET ROLE regress_dictionaries_ann;
SELECT removed FROM remove_words('roads', '{ST,other}');
SELECT translate_words('st', 'roads');
SELECT removed FROM drop_dictionary('roads');
SELECT translate_words('st', 'roads');
RESET ROLE;
DELETE FROM run_store WHERE run_by LIKE 'regress_dictionaries%' OR verb = 'drop_dictionary';
DROP ROLE regress_dictionaries_ann, regress_dictionaries_bob;
