CREATE TABLE rinse.format_marks (
  source rinse.reference NOT NULL,
  style  text NOT NULL,
  format text NOT NULL,
  status text NOT NULL CHECK (status IN ('conforms', 'violates'))
);
-- A format may be too long for a key, and a publication refuses DELETE without an identity.
ALTER TABLE rinse.format_marks REPLICA IDENTITY FULL;
COMMENT ON TABLE rinse.format_marks IS 'Storage behind rinse.mark_format';
CALL rinse.keep_references('rinse.format_marks');

CREATE TABLE rinse.format_reviews (source rinse.reference, style text, PRIMARY KEY (source, style));
COMMENT ON TABLE rinse.format_reviews IS 'Storage behind rinse.mark_reviewed';
CALL rinse.keep_references('rinse.format_reviews');
