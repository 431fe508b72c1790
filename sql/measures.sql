-- Published examples.
SELECT a, b, rinse.levenshtein(a, b), rinse.osa(a, b), rinse.damerau_levenshtein(a, b) AS damerau,
       rinse.hamming(a, b), rinse.lcs_length(a, b), rinse.lcs_distance(a, b)
FROM (VALUES ('kitten', 'sitting'), ('ca', 'abc'), ('karolin', 'kathrin'), ('XMJYAUZ', 'MZJAWXU'),
             ('table', ''), ('', ''), ('Smith', 'smith')) AS t (a, b);

SELECT a, b, round(rinse.jaro(a, b)::numeric, 3) AS jaro,
       round(rinse.jaro_winkler(a, b)::numeric, 3) AS jaro_winkler
FROM (VALUES ('MARTHA', 'MARHTA'), ('DWAYNE', 'DUANE'), ('DIXON', 'DICKSONX'), ('a', 'a'),
             ('ab', 'ba'), ('abcdxxxxxx', 'abcdyyyyyy')) AS t (a, b);

SELECT rinse.dice('night', 'nacht'), rinse.jaccard('night', 'nacht', q => 1),
       rinse.cosine('to be or not', 'not to, or be', q => 0), rinse.jaccard('a', 'a', 5) AS short;

-- Past the bound, the result is one more than the bound.
SELECT rinse.levenshtein('kitten', 'sitting', 1), rinse.osa('kitten', 'sitting', 0),
       rinse.damerau_levenshtein('kitten', 'sitting', 3), rinse.hamming('abc', 'xyz', bound => 1);

SELECT b, rinse.keyboard_distance('smith', b)
FROM unnest('{snith,spith,Smith,smiht,smitj,smit}'::text[]) AS b;

SELECT a, b, rinse.wildcard_distance(a, b), rinse.similarity(a, b, 'wildcard')
FROM (VALUES ('J?hn S*', 'John Smith'), ('Joan Smith', 'John S*'), ('*', ''), ('a?', 'a'),
             ('Jo*', '*hn')) AS t (a, b);

SELECT a, b, round(rinse.abbreviation(a, b)::numeric, 2) AS abbreviation
FROM (VALUES ('Intl Bus. Machines', 'International Business Machines'),
             ('IBM', 'International Business Machines'), ('I.B.M.', 'ibm'),
             ('MIT', 'Massachusetts Institute of Technology'), ('BoA', 'Bank of America'),
             ('J. Smith', 'John Smith'), ('Smith, J.', 'John Smith'), ('K. Smith', 'John Smith'),
             ('12 Main St', '123 Main Street'), ('IBM', 'General Motors')) AS t (a, b);

-- Every measure, by name.
SELECT measure, round(rinse.similarity('john a smith', 'smith jon', measure)::numeric, 3) AS score,
       rinse.similarity('', '', measure) AS both_empty, rinse.similarity('', 'a', measure) AS one_empty
FROM unnest('{edits,jaro_winkler,token_sort,levenshtein,damerau_levenshtein,hamming,lcs,keyboard,
              wildcard,jaro,abbreviation,token_set,monge_elkan,jaccard,dice,cosine,
              character_frequency}'::text[]) AS measure;

SELECT rinse.token_sort('smith john', 'john smith'), rinse.token_set('acme, inc.', 'the acme inc'),
       rinse.monge_elkan('smith john', 'john smith'), rinse.character_frequency('listen', 'silent');

-- The examples of the US National Archives, then names as people type them.
SELECT name, rinse.soundex(name)
FROM unnest(ARRAY['Washington', 'Lee', 'Gutierrez', 'Pfister', 'Jackson', 'Tymczak', 'VanDeusen',
                  'Ashcraft', ' van deusen', 'O''Hara', '123', '']) AS name;

SELECT name, rinse.metaphone(name), rinse.double_metaphone(name) AS primary,
       rinse.double_metaphone_alt(name) AS alternate, rinse.nysiis(name), rinse.cologne(name)
FROM unnest(ARRAY['Smith', 'Schmidt', 'Knight', 'Mitchell', 'MacIntosh', 'Brown', 'Xavier', 'Whitby',
                  'Lamb', 'Breschnew', 'Wikipedia', 'Mac Gregor', 'Jose', 'Filipowicz', 'A', '']) AS name;

SELECT rinse.metaphone('Washington', 3), rinse.double_metaphone('Washington', max_length => 10),
       rinse.nysiis('Washington', 6);

SELECT value, rinse.fingerprint(value), rinse.qgram_fingerprint(value) AS bigrams,
       rinse.qgram_fingerprint(value, 1) AS letters
FROM unnest(ARRAY['Paris', ' Cruise, TOM  tom.', 'O''Brien', '- !', '']) AS value;

SELECT rinse.similarity('a', 'b', 'soundex');
SELECT rinse.similarity('a', 'b', 'tfidf');
SELECT rinse.levenshtein('a', 'b', -1);
SELECT rinse.qgram_fingerprint('a', 0);
SELECT rinse.abbreviation(repeat('a ', 1001), 'a');
