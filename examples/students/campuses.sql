-- Four campuses' files of invented students, as they would arrive: all text, and with no key.
-- They differ in the names and order of their columns, in dates and in the code for gender.
CREATE TEMP VIEW student_pool AS
  SELECT i % 4 AS campus, i / 4 AS number,
         (ARRAY['Amna', 'Bilal', 'Hina', 'Omar', 'Sana', 'Tariq'])[1 + i / 4 % 6] || ' ' ||
         (ARRAY['Ahmed', 'Butt', 'Khan', 'Malik', 'Raza'])[1 + i % 5] AS name,
         i / 4 % 2 = 0 AS female,
         date '1976-01-01' + i * 37 % 1400 + CASE WHEN i % 331 = 0 THEN 3650 ELSE 0 END AS born,
         make_date(1998 + i % 3, 8, 1 + i % 27) AS registered
  FROM generate_series(4, 2003) i;

CREATE TABLE lahore AS
  SELECT number::text AS "SID", name AS "Name",
         CASE WHEN number % 120 = 0 THEN '01' ELSE female::int::text END AS "Gender",
         CASE WHEN number % 160 = 0 THEN '29-Feb-75' ELSE to_char(born, 'FMDD-Mon-YY') END AS "Born",
         to_char(registered, 'FMDD-Mon-YYYY') AS "Registered"
  FROM student_pool WHERE campus = 0;

CREATE TABLE karachi AS
  SELECT name, to_char(registered, 'MM/DD/YYYY') AS registered, number::text AS sid,
         CASE WHEN number % 200 = 0 THEN '06/31/1977' ELSE to_char(born, 'MM/DD/YYYY') END AS born,
         CASE WHEN female THEN 'F' ELSE 'M' END AS gender
  FROM student_pool WHERE campus = 1;

CREATE TABLE islamabad AS
  SELECT CASE WHEN female THEN 'female' ELSE 'male' END AS sex, number::text AS "S.I.D.",
         to_char(born, 'DD.MM.YYYY') AS "BORN", to_char(registered, 'DD.MM.YYYY') AS "REGISTERED",
         CASE WHEN number % 250 <> 0 THEN name END AS "NAME"
  FROM student_pool WHERE campus = 2;

CREATE TABLE peshawar AS
  SELECT to_char(registered, 'YYYY-MM-DD') AS registered, to_char(born, 'YYYY-MM-DD') AS born,
         CASE WHEN number = 500 THEN '499' ELSE number::text END AS sid, name,
         CASE WHEN female THEN '2' ELSE '1' END AS gender
  FROM student_pool WHERE campus = 3;
