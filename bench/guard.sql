\ir lib/orders.sql
SELECT bench.stage_orders(bench.size(500000), bad_age => '200');
SELECT add_rule('ours', 'email', $$position('@' in email) > 1$$),
       add_rule('ours', 'age', 'age BETWEEN 0 AND 120'),
       add_rule('ours', 'placed', $$placed >= date '2000-01-01'$$),
       add_rule('ours', 'status', $$status IN ('open', 'paid')$$),
       add_rule('ours', 'amount', 'amount >= 0'), guard('ours');

CREATE TABLE rejects (LIKE theirs, why text);
CREATE FUNCTION by_hand() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  why text;
BEGIN
  BEGIN
    IF NOT position('@' in NEW.email) > 1 THEN why := concat(why, ' email'); END IF;
    IF NOT NEW.age BETWEEN 0 AND 120 THEN why := concat(why, ' age'); END IF;
    IF NOT NEW.placed >= date '2000-01-01' THEN why := concat(why, ' placed'); END IF;
    IF NOT NEW.status IN ('open', 'paid') THEN why := concat(why, ' status'); END IF;
    IF NOT NEW.amount >= 0 THEN why := concat(why, ' amount'); END IF;
  EXCEPTION WHEN data_exception THEN why := SQLERRM;
  END;
  IF why IS NULL THEN RETURN NEW; END IF;
  INSERT INTO rejects SELECT NEW.*, why;
  RETURN NULL;
END $$;
CREATE TRIGGER by_hand BEFORE INSERT ON theirs FOR EACH ROW EXECUTE FUNCTION by_hand();

SELECT bench.record('guarded INSERT, 500,000 rows, 2% bad', 'PL/pgSQL trigger',
  bench.seconds('INSERT INTO ours TABLE cast_orders', 'TRUNCATE ours, ours_exceptions'),
  bench.seconds('INSERT INTO theirs TABLE cast_orders', 'TRUNCATE theirs, rejects'));
SELECT bench.agree('rows set aside', (SELECT count(*) FROM ours_exceptions), count(*)) FROM rejects;

\set one_by_one 'DO $$BEGIN FOR i IN 1..bench.size(10000) LOOP INSERT INTO %I (id, age) VALUES (i, 30); END LOOP; END$$'
SELECT bench.record('guarded INSERT, 10,000 statements', 'PL/pgSQL trigger',
  bench.seconds(format(:'one_by_one', 'ours')), bench.seconds(format(:'one_by_one', 'theirs')));
