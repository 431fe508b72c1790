CREATE TABLE rinse.verdict_store (
  source     rinse.reference NOT NULL,
  -- The column that the keys are from, or the table itself for a composite primary key.
  keyed_by   rinse.reference NOT NULL,
  key_a      text COLLATE "C" NOT NULL,
  key_b      text COLLATE "C" NOT NULL,
  same       boolean NOT NULL,
  decided_by name NOT NULL,
  decided_at timestamptz NOT NULL,
  PRIMARY KEY (source, key_a, key_b)
);
COMMENT ON TABLE rinse.verdict_store IS 'Storage behind the view rinse.recorded_verdicts';
CALL rinse.keep_references('rinse.verdict_store');

CREATE VIEW rinse.recorded_verdicts WITH (security_barrier) AS
  SELECT c.oid::pg_catalog.regclass AS source, key_a, key_b, same, decided_by, decided_at
  FROM rinse.verdict_store v JOIN pg_catalog.pg_class c ON c.oid = rinse.relation_of(v.source)
  WHERE pg_catalog.pg_has_role(c.relowner, 'USAGE');
COMMENT ON VIEW rinse.recorded_verdicts IS 'What rinse.decide has recorded about your tables';
GRANT SELECT ON rinse.recorded_verdicts TO PUBLIC;
