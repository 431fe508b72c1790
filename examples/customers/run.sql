-- Two systems become one table, with a row for each customer and year.
-- From the top of the source tree: ./run psql -f examples/customers/run.sql
\ir data.sql
\ir flow.sql

SELECT step, rows_in, rows_out, exceptions, status FROM rinse.run_flow('customers');
SELECT key, reason FROM customers.people_exceptions
UNION ALL SELECT key, reason FROM customers.sales_exceptions;

\echo Mend both exceptions, and load two years.
SELECT rinse.correct('customers.people_exceptions', row_id, 'country', 'Ireland')
FROM customers.people_exceptions;
SELECT rinse.correct('customers.sales_exceptions', row_id, 'placed', '02/29/2024')
FROM customers.sales_exceptions;
SELECT sum(exceptions) AS exceptions FROM rinse.run_flow('customers');
SELECT step, status FROM rinse.run_flow('customers', parameters => '{"year": 2025}');
SELECT * FROM customer_year WHERE year = 2024 OR euros > 0 ORDER BY year, customer_id;
