--
-- PostgreSQL database dump
--


-- Dumped from database version 15.20 (Debian 15.20-0+deb12u1)
-- Dumped by pg_dump version 15.20 (Debian 15.20-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: crm; Type: SCHEMA; Schema: -; Owner: keeper
--

CREATE SCHEMA crm;


ALTER SCHEMA crm OWNER TO keeper;

--
-- Name: pg_rinse; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS pg_rinse WITH SCHEMA pg_catalog;


--
-- Name: EXTENSION pg_rinse; Type: COMMENT; Schema: -; Owner: 
--

COMMENT ON EXTENSION pg_rinse IS 'Profile, standardise, match and load dirty data where it lives';


--
-- Name: stock_clean_flow; Type: SCHEMA; Schema: -; Owner: keeper
--

CREATE SCHEMA stock_clean_flow;


ALTER SCHEMA stock_clean_flow OWNER TO keeper;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: groups; Type: TABLE; Schema: crm; Owner: keeper
--

CREATE TABLE crm.groups (
    row_id bigint NOT NULL,
    cluster bigint,
    name text,
    born date
);


ALTER TABLE crm.groups OWNER TO keeper;

--
-- Name: TABLE groups; Type: COMMENT; Schema: crm; Owner: keeper
--

COMMENT ON TABLE crm.groups IS 'Made by the pg_rinse flow in schema crm';


--
-- Name: groups_exceptions; Type: TABLE; Schema: crm; Owner: keeper
--

CREATE TABLE crm.groups_exceptions (
    row_id bigint NOT NULL,
    reason text,
    sqlstate text,
    input text,
    key text,
    record jsonb
);


ALTER TABLE crm.groups_exceptions OWNER TO keeper;

--
-- Name: TABLE groups_exceptions; Type: COMMENT; Schema: crm; Owner: keeper
--

COMMENT ON TABLE crm.groups_exceptions IS 'Made by the pg_rinse flow in schema crm';


--
-- Name: persons; Type: TABLE; Schema: crm; Owner: keeper
--

CREATE TABLE crm.persons (
    row_id bigint NOT NULL,
    name text,
    born date
);


ALTER TABLE crm.persons OWNER TO keeper;

--
-- Name: TABLE persons; Type: COMMENT; Schema: crm; Owner: keeper
--

COMMENT ON TABLE crm.persons IS 'Made by the pg_rinse flow in schema crm';


--
-- Name: persons_exceptions; Type: TABLE; Schema: crm; Owner: keeper
--

CREATE TABLE crm.persons_exceptions (
    row_id bigint NOT NULL,
    reason text,
    sqlstate text,
    input text,
    key text,
    record jsonb
);


ALTER TABLE crm.persons_exceptions OWNER TO keeper;

--
-- Name: TABLE persons_exceptions; Type: COMMENT; Schema: crm; Owner: keeper
--

COMMENT ON TABLE crm.persons_exceptions IS 'Made by the pg_rinse flow in schema crm';


--
-- Name: rinse_corrections; Type: TABLE; Schema: crm; Owner: keeper
--

CREATE TABLE crm.rinse_corrections (
    step text NOT NULL,
    identity text NOT NULL,
    key text NOT NULL,
    column_name text NOT NULL,
    value text,
    corrected_by name NOT NULL,
    corrected_at timestamp with time zone DEFAULT now() NOT NULL
);


ALTER TABLE crm.rinse_corrections OWNER TO keeper;

--
-- Name: TABLE rinse_corrections; Type: COMMENT; Schema: crm; Owner: keeper
--

COMMENT ON TABLE crm.rinse_corrections IS 'Made by the pg_rinse flow in schema crm';


--
-- Name: rinse_flow; Type: VIEW; Schema: crm; Owner: keeper
--

CREATE VIEW crm.rinse_flow AS
 SELECT '1'::text AS version,
    'a328c56fd7d649cca8eeb1cf95b5a545c5a5ab13c0d72ce9139b3ffb7320ae26'::text AS program_digest,
    'public'::text AS search_path,
    'ISO, MDY'::text AS date_style,
    'Etc/UTC'::text AS time_zone,
    'true'::text AS made_schema;


ALTER TABLE crm.rinse_flow OWNER TO keeper;

--
-- Name: rinse_program; Type: TABLE; Schema: crm; Owner: keeper
--

CREATE TABLE crm.rinse_program (
    program text NOT NULL,
    explanations text[]
);

ALTER TABLE ONLY crm.rinse_program REPLICA IDENTITY FULL;


ALTER TABLE crm.rinse_program OWNER TO keeper;

--
-- Name: TABLE rinse_program; Type: COMMENT; Schema: crm; Owner: keeper
--

COMMENT ON TABLE crm.rinse_program IS 'Made by the pg_rinse flow in schema crm';


--
-- Name: rinse_steps; Type: TABLE; Schema: crm; Owner: keeper
--

CREATE TABLE crm.rinse_steps (
    step text NOT NULL,
    place integer NOT NULL,
    kind text NOT NULL,
    identity text NOT NULL,
    fingerprint text NOT NULL,
    rows_in bigint NOT NULL,
    rows_out bigint NOT NULL,
    exceptions bigint,
    inputs jsonb NOT NULL
);


ALTER TABLE crm.rinse_steps OWNER TO keeper;

--
-- Name: TABLE rinse_steps; Type: COMMENT; Schema: crm; Owner: keeper
--

COMMENT ON TABLE crm.rinse_steps IS 'Made by the pg_rinse flow in schema crm';


--
-- Name: rinse_tables; Type: TABLE; Schema: crm; Owner: keeper
--

CREATE TABLE crm.rinse_tables (
    schema_name text,
    name text NOT NULL,
    relation rinse.reference NOT NULL,
    columns name[]
);

ALTER TABLE ONLY crm.rinse_tables REPLICA IDENTITY FULL;


ALTER TABLE crm.rinse_tables OWNER TO keeper;

--
-- Name: TABLE rinse_tables; Type: COMMENT; Schema: crm; Owner: keeper
--

COMMENT ON TABLE crm.rinse_tables IS 'Made by the pg_rinse flow in schema crm';


--
-- Name: typed; Type: TABLE; Schema: crm; Owner: keeper
--

CREATE TABLE crm.typed (
    row_id bigint NOT NULL,
    name text,
    born date
);


ALTER TABLE crm.typed OWNER TO keeper;

--
-- Name: TABLE typed; Type: COMMENT; Schema: crm; Owner: keeper
--

COMMENT ON TABLE crm.typed IS 'Made by the pg_rinse flow in schema crm';


--
-- Name: typed_exceptions; Type: TABLE; Schema: crm; Owner: keeper
--

CREATE TABLE crm.typed_exceptions (
    row_id bigint NOT NULL,
    reason text,
    sqlstate text,
    input text,
    key text,
    record jsonb
);


ALTER TABLE crm.typed_exceptions OWNER TO keeper;

--
-- Name: TABLE typed_exceptions; Type: COMMENT; Schema: crm; Owner: keeper
--

COMMENT ON TABLE crm.typed_exceptions IS 'Made by the pg_rinse flow in schema crm';


--
-- Name: customer; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.customer (
    id integer NOT NULL,
    name text,
    email text,
    born date,
    phone text,
    city text
);


ALTER TABLE public.customer OWNER TO keeper;

--
-- Name: customer_exceptions; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.customer_exceptions (
    id text,
    name text,
    email text,
    born text,
    phone text,
    city text,
    rinse_id bigint NOT NULL,
    rinse_comment text,
    rinse_status text DEFAULT 'open'::text NOT NULL,
    rinse_at timestamp with time zone DEFAULT now() NOT NULL,
    rinse_original jsonb,
    rinse_details jsonb,
    rinse_run_id bigint,
    rinse_digest uuid
);

ALTER TABLE ONLY public.customer_exceptions REPLICA IDENTITY FULL;


ALTER TABLE public.customer_exceptions OWNER TO keeper;

--
-- Name: customer_exceptions_rinse_id_seq; Type: SEQUENCE; Schema: public; Owner: keeper
--

ALTER TABLE public.customer_exceptions ALTER COLUMN rinse_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.customer_exceptions_rinse_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: customer_history; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.customer_history (
    run_id bigint NOT NULL,
    changed_at timestamp with time zone DEFAULT now() NOT NULL,
    key text,
    column_name text NOT NULL,
    old_value text,
    new_value text
);

ALTER TABLE ONLY public.customer_history REPLICA IDENTITY FULL;


ALTER TABLE public.customer_history OWNER TO keeper;

--
-- Name: customer_replacements; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.customer_replacements (
    source_column rinse.reference NOT NULL,
    value text NOT NULL,
    replacement text
);

ALTER TABLE ONLY public.customer_replacements REPLICA IDENTITY FULL;


ALTER TABLE public.customer_replacements OWNER TO keeper;

--
-- Name: delta; Type: VIEW; Schema: public; Owner: keeper
--

CREATE VIEW public.delta AS
 SELECT 6 AS id,
    'Lund'::text AS city;


ALTER TABLE public.delta OWNER TO keeper;

--
-- Name: raw; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.raw (
    id integer NOT NULL,
    name text,
    email text,
    born text,
    phone text,
    city text
);


ALTER TABLE public.raw OWNER TO keeper;

--
-- Name: families; Type: VIEW; Schema: public; Owner: keeper
--

CREATE VIEW public.families AS
 SELECT raw.id,
    n.family
   FROM public.raw,
    LATERAL rinse.parse_name(raw.name) n(title, given, middle, family, suffix, nickname);


ALTER TABLE public.families OWNER TO keeper;

--
-- Name: golden; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.golden (
    entity_id bigint NOT NULL,
    id integer,
    name text,
    email text,
    born text,
    phone text,
    city text
);


ALTER TABLE public.golden OWNER TO keeper;

--
-- Name: golden_members; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.golden_members (
    key text NOT NULL COLLATE pg_catalog."C",
    entity_id bigint NOT NULL,
    won jsonb,
    lost jsonb
);

ALTER TABLE ONLY public.golden_members REPLICA IDENTITY FULL;


ALTER TABLE public.golden_members OWNER TO keeper;

--
-- Name: judged; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.judged (
    id integer NOT NULL,
    name text,
    email text
);


ALTER TABLE public.judged OWNER TO keeper;

--
-- Name: mailing; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.mailing (
    id integer NOT NULL,
    name text,
    email text
);


ALTER TABLE public.mailing OWNER TO keeper;

--
-- Name: mailing_changes; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.mailing_changes (
    run_id bigint NOT NULL,
    step integer NOT NULL,
    row_number bigint NOT NULL,
    key text COLLATE pg_catalog."C",
    place integer,
    old_value text,
    new_value text,
    why_left text
);

ALTER TABLE ONLY public.mailing_changes REPLICA IDENTITY FULL;


ALTER TABLE public.mailing_changes OWNER TO keeper;

--
-- Name: person; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.person (
    row_id bigint NOT NULL,
    name text,
    born date
);


ALTER TABLE public.person OWNER TO keeper;

--
-- Name: TABLE person; Type: COMMENT; Schema: public; Owner: keeper
--

COMMENT ON TABLE public.person IS 'Made by the pg_rinse flow in schema crm';


--
-- Name: raw_replacements; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.raw_replacements (
    source_column rinse.reference NOT NULL,
    value text NOT NULL,
    replacement text
);

ALTER TABLE ONLY public.raw_replacements REPLICA IDENTITY FULL;


ALTER TABLE public.raw_replacements OWNER TO keeper;

--
-- Name: raw_snapshots; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.raw_snapshots (
    label text NOT NULL,
    taken_at timestamp with time zone NOT NULL,
    source_column rinse.reference,
    column_name text,
    measure text,
    subject text,
    value text,
    is_number boolean
);

ALTER TABLE ONLY public.raw_snapshots REPLICA IDENTITY FULL;


ALTER TABLE public.raw_snapshots OWNER TO keeper;

--
-- Name: stock; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.stock (
    id integer NOT NULL,
    amount text
);


ALTER TABLE public.stock OWNER TO keeper;

--
-- Name: stock_changes; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.stock_changes (
    run_id bigint NOT NULL,
    step integer NOT NULL,
    row_number bigint NOT NULL,
    key text COLLATE pg_catalog."C",
    place integer,
    old_value text,
    new_value text,
    why_left text
);

ALTER TABLE ONLY public.stock_changes REPLICA IDENTITY FULL;


ALTER TABLE public.stock_changes OWNER TO keeper;

--
-- Name: stock_clean; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.stock_clean (
    row_id bigint NOT NULL,
    id integer,
    amount integer
);


ALTER TABLE public.stock_clean OWNER TO keeper;

--
-- Name: TABLE stock_clean; Type: COMMENT; Schema: public; Owner: keeper
--

COMMENT ON TABLE public.stock_clean IS 'Made by the pg_rinse flow in schema stock_clean_flow';


--
-- Name: summaries; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.summaries (
    exact rinse.summary,
    sketch rinse.summary
);


ALTER TABLE public.summaries OWNER TO keeper;

--
-- Name: town; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.town (
    name text NOT NULL
);


ALTER TABLE public.town OWNER TO keeper;

--
-- Name: rinse_corrections; Type: TABLE; Schema: stock_clean_flow; Owner: keeper
--

CREATE TABLE stock_clean_flow.rinse_corrections (
    step text NOT NULL,
    identity text NOT NULL,
    key text NOT NULL,
    column_name text NOT NULL,
    value text,
    corrected_by name NOT NULL,
    corrected_at timestamp with time zone DEFAULT now() NOT NULL
);


ALTER TABLE stock_clean_flow.rinse_corrections OWNER TO keeper;

--
-- Name: TABLE rinse_corrections; Type: COMMENT; Schema: stock_clean_flow; Owner: keeper
--

COMMENT ON TABLE stock_clean_flow.rinse_corrections IS 'Made by the pg_rinse flow in schema stock_clean_flow';


--
-- Name: rinse_flow; Type: VIEW; Schema: stock_clean_flow; Owner: keeper
--

CREATE VIEW stock_clean_flow.rinse_flow AS
 SELECT '1'::text AS version,
    '03081c0152e6a7a2f30bc9207c358af2e99800bbe66055c36a48f7edc3ac1ab4'::text AS program_digest,
    'public'::text AS search_path,
    'ISO, MDY'::text AS date_style,
    'Etc/UTC'::text AS time_zone,
    'true'::text AS made_schema;


ALTER TABLE stock_clean_flow.rinse_flow OWNER TO keeper;

--
-- Name: rinse_program; Type: TABLE; Schema: stock_clean_flow; Owner: keeper
--

CREATE TABLE stock_clean_flow.rinse_program (
    program text NOT NULL,
    explanations text[]
);

ALTER TABLE ONLY stock_clean_flow.rinse_program REPLICA IDENTITY FULL;


ALTER TABLE stock_clean_flow.rinse_program OWNER TO keeper;

--
-- Name: TABLE rinse_program; Type: COMMENT; Schema: stock_clean_flow; Owner: keeper
--

COMMENT ON TABLE stock_clean_flow.rinse_program IS 'Made by the pg_rinse flow in schema stock_clean_flow';


--
-- Name: rinse_steps; Type: TABLE; Schema: stock_clean_flow; Owner: keeper
--

CREATE TABLE stock_clean_flow.rinse_steps (
    step text NOT NULL,
    place integer NOT NULL,
    kind text NOT NULL,
    identity text NOT NULL,
    fingerprint text NOT NULL,
    rows_in bigint NOT NULL,
    rows_out bigint NOT NULL,
    exceptions bigint,
    inputs jsonb NOT NULL
);


ALTER TABLE stock_clean_flow.rinse_steps OWNER TO keeper;

--
-- Name: TABLE rinse_steps; Type: COMMENT; Schema: stock_clean_flow; Owner: keeper
--

COMMENT ON TABLE stock_clean_flow.rinse_steps IS 'Made by the pg_rinse flow in schema stock_clean_flow';


--
-- Name: rinse_tables; Type: TABLE; Schema: stock_clean_flow; Owner: keeper
--

CREATE TABLE stock_clean_flow.rinse_tables (
    schema_name text,
    name text NOT NULL,
    relation rinse.reference NOT NULL,
    columns name[]
);

ALTER TABLE ONLY stock_clean_flow.rinse_tables REPLICA IDENTITY FULL;


ALTER TABLE stock_clean_flow.rinse_tables OWNER TO keeper;

--
-- Name: TABLE rinse_tables; Type: COMMENT; Schema: stock_clean_flow; Owner: keeper
--

COMMENT ON TABLE stock_clean_flow.rinse_tables IS 'Made by the pg_rinse flow in schema stock_clean_flow';


--
-- Name: tidied; Type: TABLE; Schema: stock_clean_flow; Owner: keeper
--

CREATE TABLE stock_clean_flow.tidied (
    row_id bigint NOT NULL,
    id integer,
    amount text
);


ALTER TABLE stock_clean_flow.tidied OWNER TO keeper;

--
-- Name: TABLE tidied; Type: COMMENT; Schema: stock_clean_flow; Owner: keeper
--

COMMENT ON TABLE stock_clean_flow.tidied IS 'Made by the pg_rinse flow in schema stock_clean_flow';


--
-- Name: tidied_exceptions; Type: TABLE; Schema: stock_clean_flow; Owner: keeper
--

CREATE TABLE stock_clean_flow.tidied_exceptions (
    row_id bigint NOT NULL,
    reason text,
    sqlstate text,
    input text,
    key text,
    record jsonb
);


ALTER TABLE stock_clean_flow.tidied_exceptions OWNER TO keeper;

--
-- Name: TABLE tidied_exceptions; Type: COMMENT; Schema: stock_clean_flow; Owner: keeper
--

COMMENT ON TABLE stock_clean_flow.tidied_exceptions IS 'Made by the pg_rinse flow in schema stock_clean_flow';


--
-- Name: typed; Type: TABLE; Schema: stock_clean_flow; Owner: keeper
--

CREATE TABLE stock_clean_flow.typed (
    row_id bigint NOT NULL,
    id integer,
    amount integer
);


ALTER TABLE stock_clean_flow.typed OWNER TO keeper;

--
-- Name: TABLE typed; Type: COMMENT; Schema: stock_clean_flow; Owner: keeper
--

COMMENT ON TABLE stock_clean_flow.typed IS 'Made by the pg_rinse flow in schema stock_clean_flow';


--
-- Name: typed_exceptions; Type: TABLE; Schema: stock_clean_flow; Owner: keeper
--

CREATE TABLE stock_clean_flow.typed_exceptions (
    row_id bigint NOT NULL,
    reason text,
    sqlstate text,
    input text,
    key text,
    record jsonb
);


ALTER TABLE stock_clean_flow.typed_exceptions OWNER TO keeper;

--
-- Name: TABLE typed_exceptions; Type: COMMENT; Schema: stock_clean_flow; Owner: keeper
--

COMMENT ON TABLE stock_clean_flow.typed_exceptions IS 'Made by the pg_rinse flow in schema stock_clean_flow';


--
-- Data for Name: groups; Type: TABLE DATA; Schema: crm; Owner: keeper
--

COPY crm.groups (row_id, cluster, name, born) FROM stdin;
1	1	Anna Lindqvist	1975-02-28
2	1	Anna Lindqvist	1975-02-28
5	5	Ben Roy	2090-01-01
6	6	Ada Okafor	1969-07-20
3	3	Omar Hadad	1988-11-05
\.


--
-- Data for Name: groups_exceptions; Type: TABLE DATA; Schema: crm; Owner: keeper
--

COPY crm.groups_exceptions (row_id, reason, sqlstate, input, key, record) FROM stdin;
\.


--
-- Data for Name: persons; Type: TABLE DATA; Schema: crm; Owner: keeper
--

COPY crm.persons (row_id, name, born) FROM stdin;
1	Anna Lindqvist	1975-02-28
5	Ben Roy	2090-01-01
6	Ada Okafor	1969-07-20
3	Omar Hadad	1988-11-05
\.


--
-- Data for Name: persons_exceptions; Type: TABLE DATA; Schema: crm; Owner: keeper
--

COPY crm.persons_exceptions (row_id, reason, sqlstate, input, key, record) FROM stdin;
\.


--
-- Data for Name: rinse_corrections; Type: TABLE DATA; Schema: crm; Owner: keeper
--

COPY crm.rinse_corrections (step, identity, key, column_name, value, corrected_by, corrected_at) FROM stdin;
typed	public.raw id	3	name	Omar Hadad	keeper	2026-12-26 09:51:56.470696+00
\.


--
-- Data for Name: rinse_program; Type: TABLE DATA; Schema: crm; Owner: keeper
--

COPY crm.rinse_program (program, explanations) FROM stdin;
\n  CREATE MAPPING typed FROM raw SELECT name, born::date;\n  CREATE CLUSTERING groups FROM typed BY same(name);\n  CREATE MERGING persons FROM groups SELECT sole(name) AS name, min(born) AS born;\n  PUBLISH persons AS public.person;\n	{"mapping typed from public.raw\n    CREATE TABLE \\"typed\\" AS\n    SELECT rinse_key::bigint AS row_id, rinse_out.*\n    FROM (SELECT rinse_key, ''::text AS rinse_part, rinse_a.\\"id\\" AS rinse_a1, rinse_a.\\"name\\" AS rinse_a2, rinse_a.\\"email\\" AS rinse_a3, rinse_a.\\"born\\" AS rinse_a4, rinse_a.\\"phone\\" AS rinse_a5, rinse_a.\\"city\\" AS rinse_a6 FROM (SELECT t.\\"id\\"::bigint AS rinse_key, t.\\"id\\", t.\\"name\\", t.\\"email\\", t.\\"born\\", t.\\"phone\\", t.\\"city\\" FROM public.raw AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS \\"id\\", rinse_a2 AS \\"name\\", rinse_a3 AS \\"email\\", rinse_a4 AS \\"born\\", rinse_a5 AS \\"phone\\", rinse_a6 AS \\"city\\") AS \\"raw\\"\n      CROSS JOIN LATERAL (SELECT name, born::date) AS rinse_out;\nclustering groups from typed\n    CREATE UNLOGGED TABLE rinse_keys1 AS\n    SELECT rinse_key, rinse_out.*\n    FROM (SELECT rinse_key, ''::text AS rinse_part, rinse_a.\\"row_id\\" AS rinse_a1, rinse_a.\\"name\\" AS rinse_a2, rinse_a.\\"born\\" AS rinse_a3 FROM (SELECT t.\\"row_id\\"::bigint AS rinse_key, t.\\"row_id\\", t.\\"name\\", t.\\"born\\" FROM \\"typed\\" AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS \\"row_id\\", rinse_a2 AS \\"name\\", rinse_a3 AS \\"born\\") AS \\"typed\\"\n      CROSS JOIN LATERAL (SELECT name as \\"k1\\") AS rinse_out;\n    CREATE TABLE \\"groups\\" AS\n    SELECT row_id, coalesce(c.cluster, row_id) AS cluster, m.\\"name\\", m.\\"born\\"\n    FROM (SELECT rinse_key::bigint AS row_id, rinse_out.*\n    FROM (SELECT rinse_key, ''::text AS rinse_part, rinse_a.\\"row_id\\" AS rinse_a1, rinse_a.\\"name\\" AS rinse_a2, rinse_a.\\"born\\" AS rinse_a3 FROM (SELECT t.\\"row_id\\"::bigint AS rinse_key, t.\\"row_id\\", t.\\"name\\", t.\\"born\\" FROM \\"typed\\" AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS \\"row_id\\", rinse_a2 AS \\"name\\", rinse_a3 AS \\"born\\") AS \\"member\\"\n      CROSS JOIN LATERAL (SELECT \\"member\\".\\"name\\", \\"member\\".\\"born\\") AS rinse_out) AS m\n      LEFT JOIN (SELECT key::bigint AS row_id, min(key::bigint) OVER (PARTITION BY cluster) AS cluster\n                 FROM (SELECT rinse_key AS key, min(rinse_key) OVER (PARTITION BY k1) AS cluster FROM rinse_keys1 WHERE num_nulls(k1) = 0) AS labels) AS c USING (row_id);\nmerging persons from groups\n    CREATE TABLE \\"persons\\" AS\n    SELECT rinse_key::bigint AS row_id, sole(name) AS name, min(born) AS born\n    FROM (SELECT cluster AS rinse_key, ''::text AS rinse_part, rinse_a.\\"row_id\\" AS rinse_a1, rinse_a.\\"cluster\\" AS rinse_a2, rinse_a.\\"name\\" AS rinse_a3, rinse_a.\\"born\\" AS rinse_a4 FROM (SELECT t.\\"row_id\\"::bigint AS rinse_key, t.\\"row_id\\", t.\\"cluster\\", t.\\"name\\", t.\\"born\\" FROM \\"groups\\" AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS \\"row_id\\", rinse_a2 AS \\"cluster\\", rinse_a3 AS \\"name\\", rinse_a4 AS \\"born\\") AS \\"groups\\"\n    GROUP BY rinse_key, \\"groups\\".cluster;\npublish public.person from persons","mapping typed from public.raw\nclustering groups from typed\nmerging persons from groups\npublish public.person from persons","flowchart TD\n  n1[\\"typed: mapping\\"]\n  n2[(\\"public.raw\\")]\n  n2 --> n1\n  n3[\\"groups: clustering\\"]\n  n1 --> n3\n  n4[\\"persons: merging\\"]\n  n3 --> n4\n  n5[\\"publish public.person\\"]\n  n4 --> n5"}
\.


--
-- Data for Name: rinse_steps; Type: TABLE DATA; Schema: crm; Owner: keeper
--

COPY crm.rinse_steps (step, place, kind, identity, fingerprint, rows_in, rows_out, exceptions, inputs) FROM stdin;
typed	1	mapping	public.raw id	5ee25367fd0f5b5955ffa794aa60c6ba	6	5	1	[{"key": ["id"], "via": "row_id", "input": "public.raw", "origin": 4495649591272080823, "is_step": false, "contents": "-10586153679874357649"}]
groups	2	clustering	public.raw id	15d2fe9157d07d06ed033816f4c81bce	5	5	0	[{"key": ["row_id"], "via": "row_id", "input": "typed", "origin": 7602312700085238727, "is_step": true, "contents": ""}]
persons	3	merging	public.raw id	16998375d425e0399373fa055fe42da9	5	4	0	[{"key": ["row_id"], "via": "cluster", "input": "groups", "origin": 0, "is_step": true, "contents": ""}]
publish public.person	4	publish	"public"."person"		4	4	\N	[{"key": ["row_id"], "via": "row_id", "input": "persons", "origin": 0, "is_step": true, "contents": ""}]
\.


--
-- Data for Name: rinse_tables; Type: TABLE DATA; Schema: crm; Owner: keeper
--

COPY crm.rinse_tables (schema_name, name, relation, columns) FROM stdin;
\N	rinse_steps	crm.rinse_steps	{step,place,kind,identity,fingerprint,rows_in,rows_out,exceptions,inputs}
\N	rinse_program	crm.rinse_program	{program,explanations}
\N	rinse_corrections	crm.rinse_corrections	{step,identity,key,column_name,value,corrected_by,corrected_at}
public	person	public.person	{row_id,name,born}
\N	typed	crm.typed	{row_id,name,born}
\N	typed_exceptions	crm.typed_exceptions	{row_id,reason,sqlstate,input,key,record}
\N	groups	crm.groups	{row_id,cluster,name,born}
\N	groups_exceptions	crm.groups_exceptions	{row_id,reason,sqlstate,input,key,record}
\N	persons	crm.persons	{row_id,name,born}
\N	persons_exceptions	crm.persons_exceptions	{row_id,reason,sqlstate,input,key,record}
\N	rinse_tables	crm.rinse_tables	{schema_name,name,relation,columns}
\.


--
-- Data for Name: typed; Type: TABLE DATA; Schema: crm; Owner: keeper
--

COPY crm.typed (row_id, name, born) FROM stdin;
1	Anna Lindqvist	1975-02-28
2	Anna Lindqvist	1975-02-28
5	Ben Roy	2090-01-01
6	Ada Okafor	1969-07-20
3	Omar Hadad	1988-11-05
\.


--
-- Data for Name: typed_exceptions; Type: TABLE DATA; Schema: crm; Owner: keeper
--

COPY crm.typed_exceptions (row_id, reason, sqlstate, input, key, record) FROM stdin;
4	date/time field value out of range: "1990-13-45"	22008	public.raw	4	{"id": 4, "born": "1990-13-45", "city": "Lund", "name": "Mei Chen", "email": "mei@example.net", "phone": "555-0103"}
\.


--
-- Data for Name: customer; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.customer (id, name, email, born, phone, city) FROM stdin;
1	Anna Lindqvist	anna@example.com	1975-02-28	555-0101	Malmö
3	Omar Haddad	omar@example.org	1988-11-05	555-0102	Lund
6	Ada Okafor	ada@example.org	1969-07-20	555-0105	Lund
\.


--
-- Data for Name: customer_exceptions; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.customer_exceptions (id, name, email, born, phone, city, rinse_id, rinse_comment, rinse_status, rinse_at, rinse_original, rinse_details, rinse_run_id, rinse_digest) FROM stdin;
2	Anna Lindqvist	anna@example.com	1975-02-28	555-0101	Malmö	1	email: another row has the same email (rule one_email)	open	2026-12-26 09:51:56.365152+00	{"id": "2", "born": "1975-02-28", "city": "Malmö", "name": "Anna Lindqvist", "email": "anna@example.com", "phone": "555-0101"}	{"met": {}, "origin": "load", "reasons": [{"kind": "rule", "rule": "one_email", "reason": "another row has the same email", "columns": ["email"]}], "version": "1", "upsert_on": ["id"], "conventions": {"id": "point"}}	8	ec36c710-6476-2679-3f84-b86347578322
4	Mei Chen	mei@example.net	1990-13-45	555-0103	Lund	2	born: does not fit date: the month is not from 1 to 12	open	2026-12-26 09:51:56.365152+00	{"id": "4", "born": "1990-13-45", "city": "Lund", "name": "Mei Chen", "email": "mei@example.net", "phone": "555-0103"}	{"met": {}, "origin": "load", "reasons": [{"kind": "type", "reason": "does not fit date: the month is not from 1 to 12", "columns": ["born"]}], "version": "1", "upsert_on": ["id"], "conventions": {"id": "point"}}	8	3ed1392c-0898-ba8e-58d1-d1ca818e58ac
5	Ben Roy	ben@example.com	2090-01-01	555-0104	Ystad	3	born: fails born < '2020-01-01'::date (rule born)	open	2026-12-26 09:51:56.365152+00	{"id": "5", "born": "2090-01-01", "city": "Ystad", "name": "Ben Roy", "email": "ben@example.com", "phone": "555-0104"}	{"met": {}, "origin": "load", "reasons": [{"kind": "rule", "rule": "born", "reason": "fails born < '2020-01-01'::date", "columns": ["born"]}], "version": "1", "upsert_on": ["id"], "conventions": {"id": "point"}}	8	b79bb6ec-8bd2-d1f6-aae0-3b29b1b6dac5
\.


--
-- Data for Name: customer_history; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.customer_history (run_id, changed_at, key, column_name, old_value, new_value) FROM stdin;
9	2026-12-26 09:51:56.376379+00	6	city	Ystad	Lund
\.


--
-- Data for Name: customer_replacements; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.customer_replacements (source_column, value, replacement) FROM stdin;
public.customer.phone	5550102	555-0102
\.


--
-- Data for Name: golden; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.golden (entity_id, id, name, email, born, phone, city) FROM stdin;
1	1	Anna Lindqvist	anna@example.com	1975-02-28	555-0101	Malmö
2	3	Omar Haddad	omar@example.org	1988-11-05	5550102	Lund
3	4	Mei Chen	mei@example.net	1990-13-45	555-0103	Lund
4	5	Ben Roy	ben@example.com	2090-01-01	555-0104	Ystad
5	6	Ada Okafor	ada@example.org	1969-07-20	555-0105	Ystad
\.


--
-- Data for Name: golden_members; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.golden_members (key, entity_id, won, lost) FROM stdin;
1	1	{"id": "first row", "born": "agreed", "city": "agreed", "name": "agreed", "email": "agreed", "phone": "agreed"}	\N
2	1	\N	\N
3	2	\N	\N
4	3	\N	\N
5	4	\N	\N
6	5	\N	\N
\.


--
-- Data for Name: judged; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.judged (id, name, email) FROM stdin;
1	Anna Lindqvist	anna@example.com
2	Anna Lindqvist	anna@example.com
3	Omar Haddad	omar@example.org
4	Mei Chen	mei@example.net
5	Ben Roy	ben@example.com
6	Ada Okafor	ada@example.org
\.


--
-- Data for Name: mailing; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.mailing (id, name, email) FROM stdin;
1	Anna Lindqvist	anna@example.com
3	Omar Haddad	omar@example.org
4	Mei Chen	mei@example.net
5	Ben Roy	ben@example.com
6	Ada Okafor	ada@example.org
\.


--
-- Data for Name: mailing_changes; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.mailing_changes (run_id, step, row_number, key, place, old_value, new_value, why_left) FROM stdin;
12	1	1	2	\N	{2,"Anna Lindqvist",anna@example.com}	\N	\N
\.


--
-- Data for Name: person; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.person (row_id, name, born) FROM stdin;
1	Anna Lindqvist	1975-02-28
5	Ben Roy	2090-01-01
6	Ada Okafor	1969-07-20
3	Omar Hadad	1988-11-05
\.


--
-- Data for Name: raw; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.raw (id, name, email, born, phone, city) FROM stdin;
1	Anna Lindqvist	anna@example.com	1975-02-28	555-0101	Malmö
2	Anna Lindqvist	anna@example.com	1975-02-28	555-0101	Malmö
3	Omar Haddad	omar@example.org	1988-11-05	5550102	Lund
4	Mei Chen	mei@example.net	1990-13-45	555-0103	Lund
5	Ben Roy	ben@example.com	2090-01-01	555-0104	Ystad
6	Ada Okafor	ada@example.org	1969-07-20	555-0105	Ystad
\.


--
-- Data for Name: raw_replacements; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.raw_replacements (source_column, value, replacement) FROM stdin;
public.raw.phone	5550102	555-0102
\.


--
-- Data for Name: raw_snapshots; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.raw_snapshots (label, taken_at, source_column, column_name, measure, subject, value, is_number) FROM stdin;
first	2026-12-26 09:51:56.343581+00	public.raw	\N	rows	\N	6	t
first	2026-12-26 09:51:56.343581+00	public.raw.id	id	looks_like	\N	integer	f
first	2026-12-26 09:51:56.343581+00	public.raw.id	id	fit	\N	1.0000	t
first	2026-12-26 09:51:56.343581+00	public.raw.id	id	nulls	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.id	id	missing	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.id	id	filled	\N	1.0000	t
first	2026-12-26 09:51:56.343581+00	public.raw.id	id	distinct_values	\N	6	t
first	2026-12-26 09:51:56.343581+00	public.raw.id	id	min	\N	1	t
first	2026-12-26 09:51:56.343581+00	public.raw.id	id	max	\N	6	t
first	2026-12-26 09:51:56.343581+00	public.raw.id	id	mean	\N	3.5	t
first	2026-12-26 09:51:56.343581+00	public.raw.id	id	format	9	6	t
first	2026-12-26 09:51:56.343581+00	public.raw.id	id	other_formats	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.name	name	looks_like	\N	text	f
first	2026-12-26 09:51:56.343581+00	public.raw.name	name	fit	\N	1.0000	t
first	2026-12-26 09:51:56.343581+00	public.raw.name	name	nulls	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.name	name	missing	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.name	name	filled	\N	1.0000	t
first	2026-12-26 09:51:56.343581+00	public.raw.name	name	distinct_values	\N	5	t
first	2026-12-26 09:51:56.343581+00	public.raw.name	name	max_length	\N	14	t
first	2026-12-26 09:51:56.343581+00	public.raw.name	name	format	Aaaa Aaaaaaaaa	2	t
first	2026-12-26 09:51:56.343581+00	public.raw.name	name	format	Aaa Aaa	1	t
first	2026-12-26 09:51:56.343581+00	public.raw.name	name	format	Aaa Aaaa	1	t
first	2026-12-26 09:51:56.343581+00	public.raw.name	name	format	Aaa Aaaaaa	1	t
first	2026-12-26 09:51:56.343581+00	public.raw.name	name	format	Aaaa Aaaaaa	1	t
first	2026-12-26 09:51:56.343581+00	public.raw.name	name	other_formats	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.email	email	looks_like	\N	email	f
first	2026-12-26 09:51:56.343581+00	public.raw.email	email	fit	\N	1.0000	t
first	2026-12-26 09:51:56.343581+00	public.raw.email	email	nulls	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.email	email	missing	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.email	email	filled	\N	1.0000	t
first	2026-12-26 09:51:56.343581+00	public.raw.email	email	distinct_values	\N	5	t
first	2026-12-26 09:51:56.343581+00	public.raw.email	email	max_length	\N	16	t
first	2026-12-26 09:51:56.343581+00	public.raw.email	email	format	aaa@aaaaaaa.aaa	3	t
first	2026-12-26 09:51:56.343581+00	public.raw.email	email	format	aaaa@aaaaaaa.aaa	3	t
first	2026-12-26 09:51:56.343581+00	public.raw.email	email	other_formats	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.born	born	looks_like	\N	date	f
first	2026-12-26 09:51:56.343581+00	public.raw.born	born	fit	\N	0.8333	t
first	2026-12-26 09:51:56.343581+00	public.raw.born	born	nulls	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.born	born	missing	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.born	born	filled	\N	1.0000	t
first	2026-12-26 09:51:56.343581+00	public.raw.born	born	distinct_values	\N	5	t
first	2026-12-26 09:51:56.343581+00	public.raw.born	born	min	\N	1969-07-20	f
first	2026-12-26 09:51:56.343581+00	public.raw.born	born	max	\N	2090-01-01	f
first	2026-12-26 09:51:56.343581+00	public.raw.born	born	format	9999-99-99	6	t
first	2026-12-26 09:51:56.343581+00	public.raw.born	born	other_formats	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.phone	phone	looks_like	\N	text	f
first	2026-12-26 09:51:56.343581+00	public.raw.phone	phone	fit	\N	1.0000	t
first	2026-12-26 09:51:56.343581+00	public.raw.phone	phone	nulls	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.phone	phone	missing	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.phone	phone	filled	\N	1.0000	t
first	2026-12-26 09:51:56.343581+00	public.raw.phone	phone	distinct_values	\N	5	t
first	2026-12-26 09:51:56.343581+00	public.raw.phone	phone	max_length	\N	8	t
first	2026-12-26 09:51:56.343581+00	public.raw.phone	phone	format	999-9999	5	t
first	2026-12-26 09:51:56.343581+00	public.raw.phone	phone	format	9999999	1	t
first	2026-12-26 09:51:56.343581+00	public.raw.phone	phone	other_formats	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.city	city	looks_like	\N	category	f
first	2026-12-26 09:51:56.343581+00	public.raw.city	city	fit	\N	1.0000	t
first	2026-12-26 09:51:56.343581+00	public.raw.city	city	nulls	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.city	city	missing	\N	0	t
first	2026-12-26 09:51:56.343581+00	public.raw.city	city	filled	\N	1.0000	t
first	2026-12-26 09:51:56.343581+00	public.raw.city	city	distinct_values	\N	3	t
first	2026-12-26 09:51:56.343581+00	public.raw.city	city	max_length	\N	5	t
first	2026-12-26 09:51:56.343581+00	public.raw.city	city	format	Aaaaa	4	t
first	2026-12-26 09:51:56.343581+00	public.raw.city	city	format	Aaaa	2	t
first	2026-12-26 09:51:56.343581+00	public.raw.city	city	other_formats	\N	0	t
\.


--
-- Data for Name: stock; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.stock (id, amount) FROM stdin;
1	3
2	6
3	9
4	12
5	15
6	18
8	24
9	27
10	30
11	33
12	36
13	39
14	42
15	45
16	48
17	51
18	54
19	57
20	60
21	63
22	66
23	69
24	72
25	75
26	78
27	81
28	84
29	87
30	90
7	\N
\.


--
-- Data for Name: stock_changes; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.stock_changes (run_id, step, row_number, key, place, old_value, new_value, why_left) FROM stdin;
27	1	1	7	1	N/A	\N	\N
\.


--
-- Data for Name: stock_clean; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.stock_clean (row_id, id, amount) FROM stdin;
1	1	3
2	2	6
3	3	9
4	4	12
5	5	15
6	6	18
7	7	\N
8	8	24
9	9	27
10	10	30
11	11	33
12	12	36
13	13	39
14	14	42
15	15	45
16	16	48
17	17	51
18	18	54
19	19	57
20	20	60
21	21	63
22	22	66
23	23	69
24	24	72
25	25	75
26	26	78
27	27	81
28	28	84
29	29	87
30	30	90
\.


--
-- Data for Name: summaries; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.summaries (exact, sketch) FROM stdin;
0107696e7465676572808080086300000701300e01310f01320e01330e01340e01350e01360e224d6912429f8639	0107696e7465676572006300010000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000300000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000040400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000004000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000003000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000003000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000100000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000030000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000040000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000040000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000005000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000030000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000005000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002010000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000204000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000030000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000005000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007000000000000000000000000000000000000000300000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000001400131010231300102313101023132010231330102313401023135010231360102313701023138010231390101320102323001023231010232320102323301023234010232350102323601023237010232380102323901013301023330010233310102333201023333010233340102333501023336010233370102333801023339010134010234300102343101023432010234330102343401023435010234360102343701023438010234390101350102353001023531010235320102353301023534010235350102353601023537010235380102353901013601023630010236310102363201023633010236340102363501023636010236370100020139090239395a000000000000f03f63013101023130010231310102313201023133010231340102313501023136010231370102313801023139010132010232300102323101023232010232330102323401023235010232360102323701023238010232390101330102333001023331010233320102333301023334010233350102333601023337010233380102333901013401023430010234310102343201023433010234340102343501023436010234370102343801023439010135010235300102353101023532010235330102353401023535010235360102353701023538010235390101360102363001023631010236320102363301023634010236350102363601023637010236380102363901013701023730010237310102373201023733010237340102373501023736010237370102373801023739010138010238300102383101023832010238330102383401023835010238360102383701023838010238390101390102393001023931010239320102393301023934010239350102393601023937010239380102393901000002010000000000a067400131023939000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000630000000002000131023939000000000056b3400000000020bdf340000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000042d6b8933a030470
\.


--
-- Data for Name: town; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.town (name) FROM stdin;
Malmö
Lund
Ystad
\.


--
-- Data for Name: change_columns; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.change_columns (run_id, step, place, source_column) FROM stdin;
12	1	0	public.mailing.id
12	1	1	public.mailing.id
12	1	2	public.mailing.name
12	1	3	public.mailing.email
27	1	0	public.stock.id
27	1	1	public.stock.amount
\.


--
-- Data for Name: change_steps; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.change_steps (run_id, step, source, kind, key_columns, columns) FROM stdin;
12	1	public.mailing	deletion	1	3
27	1	public.stock	cells	1	1
\.


--
-- Data for Name: concept_bindings; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.concept_bindings (source, concept) FROM stdin;
public.raw.phone	phone
public.customer.phone	phone
\.


--
-- Data for Name: dictionary_store; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.dictionary_store (dictionary, owner, shared, revision) FROM stdin;
towns	keeper	f	4f6b64cb-691b-42ae-af39-c4668fdafb84
\.


--
-- Data for Name: dictionary_word_store; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.dictionary_word_store (dictionary, key, word, replacement) FROM stdin;
towns	\\x6d6f	Mö	Malmö
towns	\\x6c756e64	Lund	\N
\.


--
-- Data for Name: format_marks; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.format_marks (source, style, format, status) FROM stdin;
public.raw.phone	exact	9999999	violates
public.customer.phone	exact	9999999	violates
public.raw.phone	exact	999-9999	conforms
public.customer.phone	exact	999-9999	conforms
\.


--
-- Data for Name: format_reviews; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.format_reviews (source, style) FROM stdin;
public.raw.phone	exact
public.customer.phone	exact
\.


--
-- Data for Name: merge_targets; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.merge_targets (target, source_name, key, key_columns, key_types, columns, next_entity_id) FROM stdin;
public.golden	public.raw	{id}	{public.raw.id}	{integer}	{id,name,email,born,phone,city}	6
\.


--
-- Data for Name: purge_digests; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.purge_digests (source, digest) FROM stdin;
public.mailing	-8980375690245505146
\.


--
-- Data for Name: run_store; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.run_store (run_id, verb, target, target_table, run_by, run_by_role, started_at, seconds, counts) FROM stdin;
1	add_words	rinse.dictionary_word_store	rinse.dictionary_word_store	keeper	keeper	2026-12-26 09:51:56.339453+00	0.002182	{"added": 2, "changed": 0, "removed": 0}
2	snapshot	public.raw	public.raw	keeper	keeper	2026-12-26 09:51:56.343791+00	0.005794	{"rows": 6}
3	bind	public.raw	public.raw	keeper	keeper	2026-12-26 09:51:56.354271+00	0.00016	{"changed": 0, "columns": 1}
4	bind	public.customer	public.customer	keeper	keeper	2026-12-26 09:51:56.355298+00	0.000226	{"changed": 0, "columns": 2}
5	mark_format	public.raw	public.raw	keeper	keeper	2026-12-26 09:51:56.356241+00	0.000979	{"changed": 2, "columns": 2}
6	mark_reviewed	public.raw	public.raw	keeper	keeper	2026-12-26 09:51:56.358052+00	0.000839	{"changed": 2, "columns": 2}
7	set_replacement	public.raw	public.raw	keeper	keeper	2026-12-26 09:51:56.359545+00	0.003951	{"changed": 2, "columns": 2}
8	load	public.customer	public.customer	keeper	keeper	2026-12-26 09:51:56.370641+00	0.00487	{"flagged": 0, "updated": 0, "inserted": 3, "rejected": 3, "rows_read": 6, "unchanged": 0}
9	load	public.customer	public.customer	keeper	keeper	2026-12-26 09:51:56.377833+00	0.005079	{"flagged": 0, "updated": 1, "inserted": 0, "rejected": 0, "rows_read": 1, "unchanged": 0}
10	decide	public.judged	public.judged	keeper	keeper	2026-12-26 09:51:56.387106+00	0.001463	{"changed": 1, "verdicts": 1}
11	merge	public.golden	public.golden	keeper	keeper	2026-12-26 09:51:56.391238+00	0.015193	{"fused": 0, "split": 0, "changed": 0, "created": 5, "removed": 0, "unchanged": 0}
12	purge	public.mailing	public.mailing	keeper	keeper	2026-12-26 09:51:56.408939+00	0.010647	{"deleted": 1, "collided": 0, "repointed": 0}
14	flow step	crm.typed	\N	keeper	keeper	2026-12-26 09:51:56.443817+00	0.011178667	{"run": 13, "kind": "mapping", "step": "typed", "inputs": ["public.raw"], "status": "done", "outputs": ["crm.typed", "crm.typed_exceptions"], "rows_in": 6, "rows_out": 5, "exceptions": 1}
15	flow step	crm.groups	\N	keeper	keeper	2026-12-26 09:51:56.455186+00	0.004977821	{"run": 13, "kind": "clustering", "step": "groups", "inputs": ["typed"], "status": "done", "outputs": ["crm.groups", "crm.groups_exceptions"], "rows_in": 5, "rows_out": 5, "exceptions": 0}
16	flow step	crm.persons	\N	keeper	keeper	2026-12-26 09:51:56.460308+00	0.00247224	{"run": 13, "kind": "merging", "step": "persons", "inputs": ["groups"], "status": "done", "outputs": ["crm.persons", "crm.persons_exceptions"], "rows_in": 5, "rows_out": 4, "exceptions": 0}
17	flow step	"public"."person"	\N	keeper	keeper	2026-12-26 09:51:56.462875+00	0.001178579	{"run": 13, "kind": "publish", "step": "publish public.person", "inputs": ["persons"], "status": "done", "outputs": ["\\"public\\".\\"person\\""], "rows_in": 4, "rows_out": 4}
13	run_flow	crm	\N	keeper	keeper	2026-12-26 09:51:56.442426+00	0.02525	{"flow": "crm", "status": "done", "called_by": "keeper"}
19	flow step	crm.typed	\N	keeper	keeper	2026-12-26 09:51:56.472263+00	0.008007267	{"run": 18, "kind": "mapping", "step": "typed", "inputs": ["public.raw"], "status": "done", "outputs": ["crm.typed", "crm.typed_exceptions"], "rows_in": 6, "rows_out": 5, "exceptions": 1}
20	flow step	crm.groups	\N	keeper	keeper	2026-12-26 09:51:56.480388+00	0.003765391	{"run": 18, "kind": "clustering", "step": "groups", "inputs": ["typed"], "status": "done", "outputs": ["crm.groups", "crm.groups_exceptions"], "rows_in": 5, "rows_out": 5, "exceptions": 0}
18	run_flow	crm	\N	keeper	keeper	2026-12-26 09:51:56.47113+00	0.023132	{"flow": "crm", "status": "done", "called_by": "keeper"}
21	flow step	crm.persons	\N	keeper	keeper	2026-12-26 09:51:56.48425+00	0.001617587	{"run": 18, "kind": "merging", "step": "persons", "inputs": ["groups"], "status": "done", "outputs": ["crm.persons", "crm.persons_exceptions"], "rows_in": 5, "rows_out": 4, "exceptions": 0}
22	flow step	"public"."person"	\N	keeper	keeper	2026-12-26 09:51:56.486069+00	0.001484137	{"run": 18, "kind": "publish", "step": "publish public.person", "inputs": ["persons"], "status": "done", "outputs": ["\\"public\\".\\"person\\""], "rows_in": 4, "rows_out": 4}
24	flow step	stock_clean_flow.tidied	\N	keeper	keeper	2026-12-26 09:51:56.508718+00	0.001824268	{"run": 23, "kind": "mapping", "step": "tidied", "inputs": ["public.stock"], "status": "done", "outputs": ["stock_clean_flow.tidied", "stock_clean_flow.tidied_exceptions"], "rows_in": 30, "rows_out": 30, "exceptions": 0}
25	flow step	stock_clean_flow.typed	\N	keeper	keeper	2026-12-26 09:51:56.51064+00	0.001477076	{"run": 23, "kind": "mapping", "step": "typed", "inputs": ["tidied"], "status": "done", "outputs": ["stock_clean_flow.typed", "stock_clean_flow.typed_exceptions"], "rows_in": 30, "rows_out": 30, "exceptions": 0}
26	flow step	"public"."stock_clean"	\N	keeper	keeper	2026-12-26 09:51:56.512195+00	0.000803426	{"run": 23, "kind": "publish", "step": "publish public.stock_clean", "inputs": ["typed"], "status": "done", "outputs": ["\\"public\\".\\"stock_clean\\""], "rows_in": 30, "rows_out": 30}
23	run_flow	stock_clean_flow	\N	keeper	keeper	2026-12-26 09:51:56.507907+00	0.007617	{"flow": "stock_clean_flow", "status": "done", "called_by": "keeper"}
27	repair	public.stock	public.stock	keeper	keeper	2026-12-26 09:51:56.516404+00	0.003322	{"replaced": 1, "to_review": 0}
\.


--
-- Data for Name: side_tables; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.side_tables (source, purpose, side, goes_with_source) FROM stdin;
public.raw	snapshots	public.raw_snapshots	t
public.raw	replacements	public.raw_replacements	t
public.customer	replacements	public.customer_replacements	t
public.customer	exceptions	public.customer_exceptions	f
public.customer	history	public.customer_history	f
public.golden	members	public.golden_members	t
public.mailing	changes	public.mailing_changes	t
public.stock	changes	public.stock_changes	t
\.


--
-- Data for Name: verdict_store; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.verdict_store (source, keyed_by, key_a, key_b, same, decided_by, decided_at) FROM stdin;
public.judged	public.judged.id	5	6	t	keeper	2026-12-26 09:51:56.386857+00
\.


--
-- Data for Name: rinse_corrections; Type: TABLE DATA; Schema: stock_clean_flow; Owner: keeper
--

COPY stock_clean_flow.rinse_corrections (step, identity, key, column_name, value, corrected_by, corrected_at) FROM stdin;
\.


--
-- Data for Name: rinse_program; Type: TABLE DATA; Schema: stock_clean_flow; Owner: keeper
--

COPY stock_clean_flow.rinse_program (program, explanations) FROM stdin;
-- Written by rinse.suggest_flow (seal 1:9839ab3e). Edit it freely.\n-- Cleans public.stock (30 rows). Each row ends in public.stock_clean, or with a reason in a step's\n-- table of exceptions.\n\n-- Tidy the values, and turn stand-ins into NULL.\nCREATE MAPPING tidied FROM public.stock\n  SELECT *,\n    -- 1 stand-in: "N/A"\n    rinse.null_if_missing(amount) AS amount;\n\n-- Give the columns their types. A row that does not read goes to typed_exceptions.\nCREATE MAPPING typed FROM tidied\n  SELECT *,\n    rinse.whole(rinse.read_number(amount, strict => true))::integer AS amount;\n\n-- No rows are merged: column "amount" shows that they are events, of which two may be alike.\n\nPUBLISH typed AS public.stock_clean;\n	{"mapping tidied from public.stock\n    CREATE TABLE \\"tidied\\" AS\n    SELECT rinse_key::bigint AS row_id, rinse_out.*\n    FROM (SELECT rinse_key, ''::text AS rinse_part, rinse_a.\\"id\\" AS rinse_a1, rinse_a.\\"amount\\" AS rinse_a2 FROM (SELECT t.\\"id\\"::bigint AS rinse_key, t.\\"id\\", t.\\"amount\\" FROM public.stock AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS \\"id\\", rinse_a2 AS \\"amount\\") AS \\"stock\\"\n      CROSS JOIN LATERAL (SELECT \\"stock\\".\\"id\\", rinse.null_if_missing(amount) AS amount) AS rinse_out;\nmapping typed from tidied\n    CREATE TABLE \\"typed\\" AS\n    SELECT rinse_key::bigint AS row_id, rinse_out.*\n    FROM (SELECT rinse_key, ''::text AS rinse_part, rinse_a.\\"row_id\\" AS rinse_a1, rinse_a.\\"id\\" AS rinse_a2, rinse_a.\\"amount\\" AS rinse_a3 FROM (SELECT t.\\"row_id\\"::bigint AS rinse_key, t.\\"row_id\\", t.\\"id\\", t.\\"amount\\" FROM \\"tidied\\" AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS \\"row_id\\", rinse_a2 AS \\"id\\", rinse_a3 AS \\"amount\\") AS \\"tidied\\"\n      CROSS JOIN LATERAL (SELECT \\"tidied\\".\\"id\\", rinse.whole(rinse.read_number(amount, strict => true))::integer AS amount) AS rinse_out;\npublish public.stock_clean from typed","mapping tidied from public.stock\nmapping typed from tidied\npublish public.stock_clean from typed","flowchart TD\n  n1[\\"tidied: mapping\\"]\n  n2[(\\"public.stock\\")]\n  n2 --> n1\n  n3[\\"typed: mapping\\"]\n  n1 --> n3\n  n4[\\"publish public.stock_clean\\"]\n  n3 --> n4"}
\.


--
-- Data for Name: rinse_steps; Type: TABLE DATA; Schema: stock_clean_flow; Owner: keeper
--

COPY stock_clean_flow.rinse_steps (step, place, kind, identity, fingerprint, rows_in, rows_out, exceptions, inputs) FROM stdin;
tidied	1	mapping	public.stock id	2e85477960a75f78facfade8546072db	30	30	0	[{"key": ["id"], "via": "row_id", "input": "public.stock", "origin": 7764300966569695982, "is_step": false, "contents": "-26630837178618488862"}]
typed	2	mapping	public.stock id	9515fc731b480ab136fa512590f7f446	30	30	0	[{"key": ["row_id"], "via": "row_id", "input": "tidied", "origin": 2127040991506179085, "is_step": true, "contents": ""}]
publish public.stock_clean	3	publish	"public"."stock_clean"		30	30	\N	[{"key": ["row_id"], "via": "row_id", "input": "typed", "origin": 0, "is_step": true, "contents": ""}]
\.


--
-- Data for Name: rinse_tables; Type: TABLE DATA; Schema: stock_clean_flow; Owner: keeper
--

COPY stock_clean_flow.rinse_tables (schema_name, name, relation, columns) FROM stdin;
\N	rinse_steps	stock_clean_flow.rinse_steps	{step,place,kind,identity,fingerprint,rows_in,rows_out,exceptions,inputs}
\N	rinse_program	stock_clean_flow.rinse_program	{program,explanations}
\N	rinse_corrections	stock_clean_flow.rinse_corrections	{step,identity,key,column_name,value,corrected_by,corrected_at}
\N	rinse_tables	stock_clean_flow.rinse_tables	{schema_name,name,relation,columns}
public	stock_clean	public.stock_clean	{row_id,id,amount}
\N	tidied	stock_clean_flow.tidied	{row_id,id,amount}
\N	tidied_exceptions	stock_clean_flow.tidied_exceptions	{row_id,reason,sqlstate,input,key,record}
\N	typed	stock_clean_flow.typed	{row_id,id,amount}
\N	typed_exceptions	stock_clean_flow.typed_exceptions	{row_id,reason,sqlstate,input,key,record}
\.


--
-- Data for Name: tidied; Type: TABLE DATA; Schema: stock_clean_flow; Owner: keeper
--

COPY stock_clean_flow.tidied (row_id, id, amount) FROM stdin;
1	1	3
2	2	6
3	3	9
4	4	12
5	5	15
6	6	18
7	7	\N
8	8	24
9	9	27
10	10	30
11	11	33
12	12	36
13	13	39
14	14	42
15	15	45
16	16	48
17	17	51
18	18	54
19	19	57
20	20	60
21	21	63
22	22	66
23	23	69
24	24	72
25	25	75
26	26	78
27	27	81
28	28	84
29	29	87
30	30	90
\.


--
-- Data for Name: tidied_exceptions; Type: TABLE DATA; Schema: stock_clean_flow; Owner: keeper
--

COPY stock_clean_flow.tidied_exceptions (row_id, reason, sqlstate, input, key, record) FROM stdin;
\.


--
-- Data for Name: typed; Type: TABLE DATA; Schema: stock_clean_flow; Owner: keeper
--

COPY stock_clean_flow.typed (row_id, id, amount) FROM stdin;
1	1	3
2	2	6
3	3	9
4	4	12
5	5	15
6	6	18
7	7	\N
8	8	24
9	9	27
10	10	30
11	11	33
12	12	36
13	13	39
14	14	42
15	15	45
16	16	48
17	17	51
18	18	54
19	19	57
20	20	60
21	21	63
22	22	66
23	23	69
24	24	72
25	25	75
26	26	78
27	27	81
28	28	84
29	29	87
30	30	90
\.


--
-- Data for Name: typed_exceptions; Type: TABLE DATA; Schema: stock_clean_flow; Owner: keeper
--

COPY stock_clean_flow.typed_exceptions (row_id, reason, sqlstate, input, key, record) FROM stdin;
\.


--
-- Name: customer_exceptions_rinse_id_seq; Type: SEQUENCE SET; Schema: public; Owner: keeper
--

SELECT pg_catalog.setval('public.customer_exceptions_rinse_id_seq', 3, true);


--
-- Name: run_store_run_id_seq; Type: SEQUENCE SET; Schema: rinse; Owner: postgres
--

SELECT pg_catalog.setval('rinse.run_store_run_id_seq', 27, true);


--
-- Name: groups_exceptions groups_exceptions_pkey; Type: CONSTRAINT; Schema: crm; Owner: keeper
--

ALTER TABLE ONLY crm.groups_exceptions
    ADD CONSTRAINT groups_exceptions_pkey PRIMARY KEY (row_id);


--
-- Name: groups groups_pkey; Type: CONSTRAINT; Schema: crm; Owner: keeper
--

ALTER TABLE ONLY crm.groups
    ADD CONSTRAINT groups_pkey PRIMARY KEY (row_id);


--
-- Name: persons_exceptions persons_exceptions_pkey; Type: CONSTRAINT; Schema: crm; Owner: keeper
--

ALTER TABLE ONLY crm.persons_exceptions
    ADD CONSTRAINT persons_exceptions_pkey PRIMARY KEY (row_id);


--
-- Name: persons persons_pkey; Type: CONSTRAINT; Schema: crm; Owner: keeper
--

ALTER TABLE ONLY crm.persons
    ADD CONSTRAINT persons_pkey PRIMARY KEY (row_id);


--
-- Name: rinse_corrections rinse_corrections_pkey; Type: CONSTRAINT; Schema: crm; Owner: keeper
--

ALTER TABLE ONLY crm.rinse_corrections
    ADD CONSTRAINT rinse_corrections_pkey PRIMARY KEY (step, identity, column_name, key);


--
-- Name: rinse_steps rinse_steps_pkey; Type: CONSTRAINT; Schema: crm; Owner: keeper
--

ALTER TABLE ONLY crm.rinse_steps
    ADD CONSTRAINT rinse_steps_pkey PRIMARY KEY (step);


--
-- Name: typed_exceptions typed_exceptions_pkey; Type: CONSTRAINT; Schema: crm; Owner: keeper
--

ALTER TABLE ONLY crm.typed_exceptions
    ADD CONSTRAINT typed_exceptions_pkey PRIMARY KEY (row_id);


--
-- Name: typed typed_pkey; Type: CONSTRAINT; Schema: crm; Owner: keeper
--

ALTER TABLE ONLY crm.typed
    ADD CONSTRAINT typed_pkey PRIMARY KEY (row_id);


--
-- Name: customer born; Type: CHECK CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE public.customer
    ADD CONSTRAINT born CHECK ((true OR rinse.rule('divert'::text, 'check'::text, ((born < '2020-01-01'::date) IS NOT FALSE)))) NOT VALID;


--
-- Name: customer_exceptions customer_exceptions_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.customer_exceptions
    ADD CONSTRAINT customer_exceptions_pkey PRIMARY KEY (rinse_id);


--
-- Name: customer customer_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.customer
    ADD CONSTRAINT customer_pkey PRIMARY KEY (id);


--
-- Name: golden_members golden_members_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.golden_members
    ADD CONSTRAINT golden_members_pkey PRIMARY KEY (key);


--
-- Name: golden golden_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.golden
    ADD CONSTRAINT golden_pkey PRIMARY KEY (entity_id);


--
-- Name: judged judged_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.judged
    ADD CONSTRAINT judged_pkey PRIMARY KEY (id);


--
-- Name: customer known_town; Type: CHECK CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE public.customer
    ADD CONSTRAINT known_town CHECK ((true OR rinse.rule('divert'::text, 'references'::text, city, 'public.town'::regclass, 'public.town.name'::rinse.reference))) NOT VALID;


--
-- Name: mailing mailing_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.mailing
    ADD CONSTRAINT mailing_pkey PRIMARY KEY (id);


--
-- Name: customer one_city; Type: CHECK CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE public.customer
    ADD CONSTRAINT one_city CHECK ((true OR rinse.rule('flag'::text, 'determines'::text, phone, city))) NOT VALID;


--
-- Name: customer one_email; Type: CHECK CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE public.customer
    ADD CONSTRAINT one_email CHECK ((true OR rinse.rule('divert'::text, 'unique'::text, email))) NOT VALID;


--
-- Name: person person_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.person
    ADD CONSTRAINT person_pkey PRIMARY KEY (row_id);


--
-- Name: raw raw_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.raw
    ADD CONSTRAINT raw_pkey PRIMARY KEY (id);


--
-- Name: stock_clean stock_clean_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.stock_clean
    ADD CONSTRAINT stock_clean_pkey PRIMARY KEY (row_id);


--
-- Name: stock stock_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.stock
    ADD CONSTRAINT stock_pkey PRIMARY KEY (id);


--
-- Name: town town_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.town
    ADD CONSTRAINT town_pkey PRIMARY KEY (name);


--
-- Name: rinse_corrections rinse_corrections_pkey; Type: CONSTRAINT; Schema: stock_clean_flow; Owner: keeper
--

ALTER TABLE ONLY stock_clean_flow.rinse_corrections
    ADD CONSTRAINT rinse_corrections_pkey PRIMARY KEY (step, identity, column_name, key);


--
-- Name: rinse_steps rinse_steps_pkey; Type: CONSTRAINT; Schema: stock_clean_flow; Owner: keeper
--

ALTER TABLE ONLY stock_clean_flow.rinse_steps
    ADD CONSTRAINT rinse_steps_pkey PRIMARY KEY (step);


--
-- Name: tidied_exceptions tidied_exceptions_pkey; Type: CONSTRAINT; Schema: stock_clean_flow; Owner: keeper
--

ALTER TABLE ONLY stock_clean_flow.tidied_exceptions
    ADD CONSTRAINT tidied_exceptions_pkey PRIMARY KEY (row_id);


--
-- Name: tidied tidied_pkey; Type: CONSTRAINT; Schema: stock_clean_flow; Owner: keeper
--

ALTER TABLE ONLY stock_clean_flow.tidied
    ADD CONSTRAINT tidied_pkey PRIMARY KEY (row_id);


--
-- Name: typed_exceptions typed_exceptions_pkey; Type: CONSTRAINT; Schema: stock_clean_flow; Owner: keeper
--

ALTER TABLE ONLY stock_clean_flow.typed_exceptions
    ADD CONSTRAINT typed_exceptions_pkey PRIMARY KEY (row_id);


--
-- Name: typed typed_pkey; Type: CONSTRAINT; Schema: stock_clean_flow; Owner: keeper
--

ALTER TABLE ONLY stock_clean_flow.typed
    ADD CONSTRAINT typed_pkey PRIMARY KEY (row_id);


--
-- Name: customer_email_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX customer_email_idx ON public.customer USING btree (email);


--
-- Name: customer_exceptions_rinse_digest_rinse_run_id_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX customer_exceptions_rinse_digest_rinse_run_id_idx ON public.customer_exceptions USING btree (rinse_digest, rinse_run_id) WHERE (rinse_digest IS NOT NULL);


--
-- Name: customer_phone_city_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX customer_phone_city_idx ON public.customer USING btree (phone, city);


--
-- Name: customer_replacements_value_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX customer_replacements_value_idx ON public.customer_replacements USING hash (value);


--
-- Name: golden_members_entity_id_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX golden_members_entity_id_idx ON public.golden_members USING btree (entity_id);


--
-- Name: raw_city; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX raw_city ON public.raw USING btree (rinse.fold(city));


--
-- Name: raw_name; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX raw_name ON public.raw USING gist (name rinse.fuzzy_ops);


--
-- Name: raw_replacements_value_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX raw_replacements_value_idx ON public.raw_replacements USING hash (value);


--
-- Name: raw_snapshots_label_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX raw_snapshots_label_idx ON public.raw_snapshots USING hash (label);


--
-- Name: rinse_tables admit_references; Type: TRIGGER; Schema: crm; Owner: keeper
--

CREATE TRIGGER admit_references BEFORE INSERT OR UPDATE ON crm.rinse_tables FOR EACH ROW EXECUTE FUNCTION rinse.admit_references();


--
-- Name: customer ~rinse_guard; Type: TRIGGER; Schema: public; Owner: keeper
--

CREATE TRIGGER "~rinse_guard" BEFORE INSERT OR UPDATE ON public.customer FOR EACH ROW EXECUTE FUNCTION rinse.apply_rules();


--
-- Name: rinse_tables admit_references; Type: TRIGGER; Schema: stock_clean_flow; Owner: keeper
--

CREATE TRIGGER admit_references BEFORE INSERT OR UPDATE ON stock_clean_flow.rinse_tables FOR EACH ROW EXECUTE FUNCTION rinse.admit_references();


--
-- PostgreSQL database dump complete
--


