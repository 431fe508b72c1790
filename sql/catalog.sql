-- What holds for every object of the extension. Each query lists the offenders.
CREATE VIEW member AS
  SELECT classid, objid, pg_describe_object(classid, objid, 0) AS object
  FROM pg_depend
  WHERE deptype = 'e' AND refobjid = (SELECT oid FROM pg_extension WHERE extname = 'pg_rinse');
SELECT count(*) > 10 AS has_members FROM member;

SELECT object AS without_comment
FROM member
WHERE NOT EXISTS (SELECT FROM pg_description d WHERE (d.classoid, d.objoid) = (classid, objid))
  -- Array types and the row types of tables are members in their own right from version 17 on.
  AND NOT EXISTS (SELECT FROM pg_depend d
                  WHERE (d.classid, d.objid, d.deptype) = (member.classid, member.objid, 'i'));

-- A named type can gain a column in a later release; OUT arguments cannot.
SELECT oid::regprocedure AS returns_anonymous_record
FROM pg_proc WHERE pronamespace = 'rinse'::regnamespace AND prorettype = 'record'::regtype;

SELECT oid::regprocedure AS immutable_but_not_parallel_safe
FROM pg_proc WHERE pronamespace = 'rinse'::regnamespace AND provolatile = 'i' AND proparallel <> 's';

DROP VIEW member;
