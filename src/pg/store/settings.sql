CREATE TABLE rinse.column_settings (
  source       rinse.reference PRIMARY KEY,
  holds        text,
  reads_as     text,
  date_order   text,
  decimal_mark text,
  first_year   integer,
  leave_alone  boolean
);
COMMENT ON TABLE rinse.column_settings IS 'Storage behind rinse.set_column';
CALL rinse.keep_references('rinse.column_settings');

CREATE TABLE rinse.table_settings (
  source        rinse.reference PRIMARY KEY,
  rows_are      text,
  -- In an array, a dropped column does not take the row with it.
  identified_by rinse.reference[]
);
COMMENT ON TABLE rinse.table_settings IS 'Storage behind rinse.set_table';
CALL rinse.keep_references('rinse.table_settings');
