SELECT rinse.define_flow('customers', $$
  PARAMETER year int DEFAULT 2024;
  PARAMETER dollars_per_euro numeric DEFAULT 1.10;

  -- Sales get one unit and one calendar, and then one level: a person and a year.
  CREATE MAPPING sales
    FROM ledger
      SELECT 'wholesale' AS system, account AS id, to_date(month, 'YYYY-MM') AS day,
             keur * 1000 AS euros, kg
    UNION FROM purchase
      LET weight = read_quantity(weight, strict => true)
      SELECT 'shop' AS system, shopper AS id, read_date(placed, 'mdy', strict => true) AS day,
             cents / 100.0 / :dollars_per_euro AS euros,
             convert_unit((weight).amount, (weight).unit, 'kg')::numeric AS kg;

  -- People get one set of columns and codes.
  CREATE MAPPING people
    FROM account
      LET name = parse_name(contact), iso = standardize(country, 'country')
      CHECK iso IS NOT NULL ELSE 'unknown country ' || country
      SELECT 'wholesale' AS system, id, proper_case((name).given) AS given,
             proper_case((name).family) AS family, lower(read_email(email)) AS email,
             standardize(sex, 'gender') AS gender, iso AS country
    UNION FROM shopper
      SELECT 'shop' AS system, id, proper_case(first_name) AS given, proper_case(last_name) AS family,
             lower(read_email(mail)) AS email,
             standardize((ARRAY['male', 'female'])[gender], 'gender') AS gender,
             country_code AS country;

  CREATE MATCHING pairs FROM people
    WHERE a.email = b.email
       OR (a.country = b.country AND a.family %~ b.family AND a.given %~ b.given);
  CREATE CLUSTERING same_person FROM pairs BY by_source(system);

  CREATE MERGING persons FROM same_person
    LET trust = CASE system WHEN 'wholesale' THEN 1 ELSE 2 END
    SELECT preferred(given, trust) AS given, preferred(family, trust) AS family,
           preferred(email, trust) AS email, most_common(gender) AS gender, sole(country) AS country;

  CREATE QUERY totals KEY (customer_id) AS
    SELECT p.row_id AS customer_id, :year AS year, p.given, p.family, p.email, p.gender, p.country,
           round(coalesce(sum(s.euros), 0), 2) AS euros, round(coalesce(sum(s.kg), 0), 1) AS kg
    FROM persons p
      JOIN same_person m ON m.cluster = p.row_id
      LEFT JOIN sales s ON (s.system, s.id) = (m.system, m.id) AND extract(year FROM s.day) = :year
    GROUP BY p.row_id, p.given, p.family, p.email, p.gender, p.country;

  LOAD totals INTO customer_year UPSERT ON (customer_id, year);
$$);
