CREATE EXTENSION IF NOT EXISTS pg_rinse;
CREATE TABLE orders (
  id int PRIMARY KEY, placed date NOT NULL, city text, email text,
  items int CHECK (items > 0), amount numeric(12, 2)
);
