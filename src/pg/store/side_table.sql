CREATE TABLE rinse.side_tables (
  source           rinse.reference,
  purpose          text,
  side             rinse.reference NOT NULL,
  goes_with_source boolean NOT NULL,
  PRIMARY KEY (source, purpose)
);
COMMENT ON TABLE rinse.side_tables IS
  'Which tables hold the exceptions, verdicts and other values that belong with a table';
CALL rinse.keep_references('rinse.side_tables');
