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
-- Name: hikes; Type: SCHEMA; Schema: -; Owner: keeper
--

CREATE SCHEMA hikes;


ALTER SCHEMA hikes OWNER TO keeper;

--
-- Name: outing_clean_flow; Type: SCHEMA; Schema: -; Owner: keeper
--

CREATE SCHEMA outing_clean_flow;


ALTER SCHEMA outing_clean_flow OWNER TO keeper;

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

--
-- Name: season; Type: TYPE; Schema: public; Owner: keeper
--

CREATE TYPE public.season AS ENUM (
    'dry',
    'wet'
);


ALTER TYPE public.season OWNER TO keeper;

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
    corrected_at timestamp with time zone DEFAULT now() NOT NULL,
    old_value text,
    record numeric,
    numbering text,
    applies boolean DEFAULT true NOT NULL
);

ALTER TABLE ONLY crm.rinse_corrections REPLICA IDENTITY FULL;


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

ALTER TABLE ONLY crm.rinse_steps REPLICA IDENTITY FULL;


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
-- Name: groups_exceptions; Type: TABLE; Schema: hikes; Owner: keeper
--

CREATE TABLE hikes.groups_exceptions (
    row_id bigint NOT NULL,
    reason text,
    sqlstate text,
    input text,
    key text,
    record jsonb
);


ALTER TABLE hikes.groups_exceptions OWNER TO keeper;

--
-- Name: TABLE groups_exceptions; Type: COMMENT; Schema: hikes; Owner: keeper
--

COMMENT ON TABLE hikes.groups_exceptions IS 'Made by the pg_rinse flow in schema hikes';


--
-- Name: rinse_labels_groups; Type: TABLE; Schema: hikes; Owner: keeper
--

CREATE TABLE hikes.rinse_labels_groups (
    row_id bigint NOT NULL,
    cluster bigint
);


ALTER TABLE hikes.rinse_labels_groups OWNER TO keeper;

--
-- Name: TABLE rinse_labels_groups; Type: COMMENT; Schema: hikes; Owner: keeper
--

COMMENT ON TABLE hikes.rinse_labels_groups IS 'Made by the pg_rinse flow in schema hikes';


--
-- Name: tidied; Type: TABLE; Schema: hikes; Owner: keeper
--

CREATE TABLE hikes.tidied (
    row_id bigint NOT NULL,
    id integer,
    name text
);


ALTER TABLE hikes.tidied OWNER TO keeper;

--
-- Name: TABLE tidied; Type: COMMENT; Schema: hikes; Owner: keeper
--

COMMENT ON TABLE hikes.tidied IS 'Made by the pg_rinse flow in schema hikes';


--
-- Name: groups; Type: VIEW; Schema: hikes; Owner: keeper
--

CREATE VIEW hikes.groups AS
 SELECT m.row_id,
    l.cluster,
    m.id,
    m.name
   FROM (hikes.tidied m
     JOIN hikes.rinse_labels_groups l USING (row_id))
UNION ALL
 SELECT m.row_id,
    m.row_id AS cluster,
    m.id,
    m.name
   FROM hikes.tidied m
  WHERE ((NOT (EXISTS ( SELECT
           FROM hikes.rinse_labels_groups l
          WHERE (l.row_id = m.row_id)))) AND (NOT (EXISTS ( SELECT
           FROM hikes.groups_exceptions e
          WHERE (e.row_id = m.row_id)))));


ALTER TABLE hikes.groups OWNER TO keeper;

--
-- Name: VIEW groups; Type: COMMENT; Schema: hikes; Owner: keeper
--

COMMENT ON VIEW hikes.groups IS 'Made by the pg_rinse flow in schema hikes';


--
-- Name: merged_exceptions; Type: TABLE; Schema: hikes; Owner: keeper
--

CREATE TABLE hikes.merged_exceptions (
    row_id bigint NOT NULL,
    reason text,
    sqlstate text,
    input text,
    key text,
    record jsonb
);


ALTER TABLE hikes.merged_exceptions OWNER TO keeper;

--
-- Name: TABLE merged_exceptions; Type: COMMENT; Schema: hikes; Owner: keeper
--

COMMENT ON TABLE hikes.merged_exceptions IS 'Made by the pg_rinse flow in schema hikes';


--
-- Name: merged; Type: VIEW; Schema: hikes; Owner: keeper
--

CREATE VIEW hikes.merged AS
 SELECT rinse_units.rinse_key AS row_id,
    rinse.sole(groups.name) AS name,
    count(*) AS trips
   FROM (( SELECT u.rinse_key,
            u.rinse_part,
            u.rinse_a1,
            u.rinse_a2,
            u.rinse_a3,
            u.rinse_a4
           FROM ( SELECT rinse_a.cluster AS rinse_key,
                    ''::text AS rinse_part,
                    rinse_a.row_id AS rinse_a1,
                    rinse_a.cluster AS rinse_a2,
                    rinse_a.id AS rinse_a3,
                    rinse_a.name AS rinse_a4
                   FROM ( SELECT t.row_id AS rinse_key,
                            t.row_id,
                            t.cluster,
                            t.id,
                            t.name
                           FROM hikes.groups t) rinse_a) u
          WHERE (NOT (EXISTS ( SELECT
                   FROM hikes.merged_exceptions e
                  WHERE (e.row_id = u.rinse_key))))) rinse_units
     CROSS JOIN LATERAL ( SELECT rinse_units.rinse_a1 AS row_id,
            rinse_units.rinse_a2 AS cluster,
            rinse_units.rinse_a3 AS id,
            rinse_units.rinse_a4 AS name) groups)
  GROUP BY rinse_units.rinse_key, groups.cluster;


ALTER TABLE hikes.merged OWNER TO keeper;

--
-- Name: VIEW merged; Type: COMMENT; Schema: hikes; Owner: keeper
--

COMMENT ON VIEW hikes.merged IS 'Made by the pg_rinse flow in schema hikes';


--
-- Name: rinse_corrections; Type: TABLE; Schema: hikes; Owner: keeper
--

CREATE TABLE hikes.rinse_corrections (
    step text NOT NULL,
    identity text NOT NULL,
    key text NOT NULL,
    column_name text NOT NULL,
    value text,
    corrected_by name NOT NULL,
    corrected_at timestamp with time zone DEFAULT now() NOT NULL,
    old_value text,
    record numeric,
    numbering text,
    applies boolean DEFAULT true NOT NULL
);

ALTER TABLE ONLY hikes.rinse_corrections REPLICA IDENTITY FULL;


ALTER TABLE hikes.rinse_corrections OWNER TO keeper;

--
-- Name: TABLE rinse_corrections; Type: COMMENT; Schema: hikes; Owner: keeper
--

COMMENT ON TABLE hikes.rinse_corrections IS 'Made by the pg_rinse flow in schema hikes';


--
-- Name: rinse_fit_groups; Type: TABLE; Schema: hikes; Owner: keeper
--

CREATE UNLOGGED TABLE hikes.rinse_fit_groups (
    given text,
    input text,
    changed bigint,
    model text
);

ALTER TABLE ONLY hikes.rinse_fit_groups REPLICA IDENTITY FULL;


ALTER TABLE hikes.rinse_fit_groups OWNER TO keeper;

--
-- Name: TABLE rinse_fit_groups; Type: COMMENT; Schema: hikes; Owner: keeper
--

COMMENT ON TABLE hikes.rinse_fit_groups IS 'Made by the pg_rinse flow in schema hikes';


--
-- Name: rinse_flow; Type: VIEW; Schema: hikes; Owner: keeper
--

CREATE VIEW hikes.rinse_flow AS
 SELECT '1'::text AS version,
    'ebdab1764cf0f0fb58515fa794a5a1ddcac88f70082bb751fcfd676f2756c81c'::text AS program_digest,
    'public'::text AS search_path,
    'ISO, MDY'::text AS date_style,
    'Etc/UTC'::text AS time_zone,
    'true'::text AS made_schema;


ALTER TABLE hikes.rinse_flow OWNER TO keeper;

--
-- Name: rinse_keys_groups; Type: TABLE; Schema: hikes; Owner: keeper
--

CREATE UNLOGGED TABLE hikes.rinse_keys_groups (
    chunk bigint,
    keys bytea
);

ALTER TABLE ONLY hikes.rinse_keys_groups REPLICA IDENTITY FULL;


ALTER TABLE hikes.rinse_keys_groups OWNER TO keeper;

--
-- Name: TABLE rinse_keys_groups; Type: COMMENT; Schema: hikes; Owner: keeper
--

COMMENT ON TABLE hikes.rinse_keys_groups IS 'Made by the pg_rinse flow in schema hikes';


--
-- Name: rinse_own_values; Type: TABLE; Schema: hikes; Owner: keeper
--

CREATE TABLE hikes.rinse_own_values (
    step text,
    column_name text,
    row_id bigint,
    record bigint,
    value text
);

ALTER TABLE ONLY hikes.rinse_own_values REPLICA IDENTITY FULL;


ALTER TABLE hikes.rinse_own_values OWNER TO keeper;

--
-- Name: TABLE rinse_own_values; Type: COMMENT; Schema: hikes; Owner: keeper
--

COMMENT ON TABLE hikes.rinse_own_values IS 'Made by the pg_rinse flow in schema hikes';


--
-- Name: rinse_program; Type: TABLE; Schema: hikes; Owner: keeper
--

CREATE TABLE hikes.rinse_program (
    program text NOT NULL,
    explanations text[]
);

ALTER TABLE ONLY hikes.rinse_program REPLICA IDENTITY FULL;


ALTER TABLE hikes.rinse_program OWNER TO keeper;

--
-- Name: TABLE rinse_program; Type: COMMENT; Schema: hikes; Owner: keeper
--

COMMENT ON TABLE hikes.rinse_program IS 'Made by the pg_rinse flow in schema hikes';


--
-- Name: rinse_seen_tidied; Type: TABLE; Schema: hikes; Owner: keeper
--

CREATE UNLOGGED TABLE hikes.rinse_seen_tidied (
    input integer,
    chunk bigint,
    total numeric,
    digests bigint[],
    keys text[] COLLATE pg_catalog."C"
);

ALTER TABLE ONLY hikes.rinse_seen_tidied REPLICA IDENTITY FULL;


ALTER TABLE hikes.rinse_seen_tidied OWNER TO keeper;

--
-- Name: TABLE rinse_seen_tidied; Type: COMMENT; Schema: hikes; Owner: keeper
--

COMMENT ON TABLE hikes.rinse_seen_tidied IS 'Made by the pg_rinse flow in schema hikes';


--
-- Name: rinse_steps; Type: TABLE; Schema: hikes; Owner: keeper
--

CREATE TABLE hikes.rinse_steps (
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

ALTER TABLE ONLY hikes.rinse_steps REPLICA IDENTITY FULL;


ALTER TABLE hikes.rinse_steps OWNER TO keeper;

--
-- Name: TABLE rinse_steps; Type: COMMENT; Schema: hikes; Owner: keeper
--

COMMENT ON TABLE hikes.rinse_steps IS 'Made by the pg_rinse flow in schema hikes';


--
-- Name: rinse_tables; Type: TABLE; Schema: hikes; Owner: keeper
--

CREATE TABLE hikes.rinse_tables (
    schema_name text,
    name text NOT NULL,
    relation rinse.reference NOT NULL,
    columns name[]
);

ALTER TABLE ONLY hikes.rinse_tables REPLICA IDENTITY FULL;


ALTER TABLE hikes.rinse_tables OWNER TO keeper;

--
-- Name: TABLE rinse_tables; Type: COMMENT; Schema: hikes; Owner: keeper
--

COMMENT ON TABLE hikes.rinse_tables IS 'Made by the pg_rinse flow in schema hikes';


--
-- Name: tidied_exceptions; Type: TABLE; Schema: hikes; Owner: keeper
--

CREATE TABLE hikes.tidied_exceptions (
    row_id bigint NOT NULL,
    reason text,
    sqlstate text,
    input text,
    key text,
    record jsonb
);


ALTER TABLE hikes.tidied_exceptions OWNER TO keeper;

--
-- Name: TABLE tidied_exceptions; Type: COMMENT; Schema: hikes; Owner: keeper
--

COMMENT ON TABLE hikes.tidied_exceptions IS 'Made by the pg_rinse flow in schema hikes';


--
-- Name: repairs; Type: TABLE; Schema: outing_clean_flow; Owner: keeper
--

CREATE TABLE outing_clean_flow.repairs (
    row_id bigint NOT NULL,
    stage integer,
    column_name text,
    method text,
    value text,
    new_value text,
    arguments text,
    basis text,
    kind text,
    reason text
);


ALTER TABLE outing_clean_flow.repairs OWNER TO keeper;

--
-- Name: TABLE repairs; Type: COMMENT; Schema: outing_clean_flow; Owner: keeper
--

COMMENT ON TABLE outing_clean_flow.repairs IS 'Made by the pg_rinse flow in schema outing_clean_flow';


--
-- Name: rinse_corrections; Type: TABLE; Schema: outing_clean_flow; Owner: keeper
--

CREATE TABLE outing_clean_flow.rinse_corrections (
    step text NOT NULL,
    identity text NOT NULL,
    key text NOT NULL,
    column_name text NOT NULL,
    value text,
    corrected_by name NOT NULL,
    corrected_at timestamp with time zone DEFAULT now() NOT NULL,
    old_value text,
    record numeric,
    numbering text,
    applies boolean DEFAULT true NOT NULL
);

ALTER TABLE ONLY outing_clean_flow.rinse_corrections REPLICA IDENTITY FULL;


ALTER TABLE outing_clean_flow.rinse_corrections OWNER TO keeper;

--
-- Name: TABLE rinse_corrections; Type: COMMENT; Schema: outing_clean_flow; Owner: keeper
--

COMMENT ON TABLE outing_clean_flow.rinse_corrections IS 'Made by the pg_rinse flow in schema outing_clean_flow';


--
-- Name: rinse_flow; Type: VIEW; Schema: outing_clean_flow; Owner: keeper
--

CREATE VIEW outing_clean_flow.rinse_flow AS
 SELECT '1'::text AS version,
    'ff26a055202f08dc0e3e750cf68489e7ad57f1abf2f7af008f33ca6c7630ea93'::text AS program_digest,
    'public'::text AS search_path,
    'ISO, MDY'::text AS date_style,
    'Etc/UTC'::text AS time_zone,
    'true'::text AS made_schema;


ALTER TABLE outing_clean_flow.rinse_flow OWNER TO keeper;

--
-- Name: rinse_ids_repairs; Type: TABLE; Schema: outing_clean_flow; Owner: keeper
--

CREATE TABLE outing_clean_flow.rinse_ids_repairs (
    row_id bigint NOT NULL,
    origin bigint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    part text NOT NULL COLLATE pg_catalog."C"
);

ALTER TABLE ONLY outing_clean_flow.rinse_ids_repairs REPLICA IDENTITY FULL;


ALTER TABLE outing_clean_flow.rinse_ids_repairs OWNER TO keeper;

--
-- Name: TABLE rinse_ids_repairs; Type: COMMENT; Schema: outing_clean_flow; Owner: keeper
--

COMMENT ON TABLE outing_clean_flow.rinse_ids_repairs IS 'Made by the pg_rinse flow in schema outing_clean_flow';


--
-- Name: rinse_program; Type: TABLE; Schema: outing_clean_flow; Owner: keeper
--

CREATE TABLE outing_clean_flow.rinse_program (
    program text NOT NULL,
    explanations text[]
);

ALTER TABLE ONLY outing_clean_flow.rinse_program REPLICA IDENTITY FULL;


ALTER TABLE outing_clean_flow.rinse_program OWNER TO keeper;

--
-- Name: TABLE rinse_program; Type: COMMENT; Schema: outing_clean_flow; Owner: keeper
--

COMMENT ON TABLE outing_clean_flow.rinse_program IS 'Made by the pg_rinse flow in schema outing_clean_flow';


--
-- Name: rinse_review; Type: TABLE; Schema: outing_clean_flow; Owner: keeper
--

CREATE TABLE outing_clean_flow.rinse_review (
    keys text[],
    column_names text[],
    old_values text[],
    suggestions text[],
    confidences double precision[],
    kinds text[],
    reasons text[]
);

ALTER TABLE ONLY outing_clean_flow.rinse_review REPLICA IDENTITY FULL;


ALTER TABLE outing_clean_flow.rinse_review OWNER TO keeper;

--
-- Name: TABLE rinse_review; Type: COMMENT; Schema: outing_clean_flow; Owner: keeper
--

COMMENT ON TABLE outing_clean_flow.rinse_review IS 'Made by the pg_rinse flow in schema outing_clean_flow';


--
-- Name: rinse_steps; Type: TABLE; Schema: outing_clean_flow; Owner: keeper
--

CREATE TABLE outing_clean_flow.rinse_steps (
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

ALTER TABLE ONLY outing_clean_flow.rinse_steps REPLICA IDENTITY FULL;


ALTER TABLE outing_clean_flow.rinse_steps OWNER TO keeper;

--
-- Name: TABLE rinse_steps; Type: COMMENT; Schema: outing_clean_flow; Owner: keeper
--

COMMENT ON TABLE outing_clean_flow.rinse_steps IS 'Made by the pg_rinse flow in schema outing_clean_flow';


--
-- Name: rinse_tables; Type: TABLE; Schema: outing_clean_flow; Owner: keeper
--

CREATE TABLE outing_clean_flow.rinse_tables (
    schema_name text,
    name text NOT NULL,
    relation rinse.reference NOT NULL,
    columns name[]
);

ALTER TABLE ONLY outing_clean_flow.rinse_tables REPLICA IDENTITY FULL;


ALTER TABLE outing_clean_flow.rinse_tables OWNER TO keeper;

--
-- Name: TABLE rinse_tables; Type: COMMENT; Schema: outing_clean_flow; Owner: keeper
--

COMMENT ON TABLE outing_clean_flow.rinse_tables IS 'Made by the pg_rinse flow in schema outing_clean_flow';


--
-- Name: tidied; Type: TABLE; Schema: outing_clean_flow; Owner: keeper
--

CREATE TABLE outing_clean_flow.tidied (
    row_id bigint NOT NULL,
    id integer,
    day text,
    note text
);


ALTER TABLE outing_clean_flow.tidied OWNER TO keeper;

--
-- Name: TABLE tidied; Type: COMMENT; Schema: outing_clean_flow; Owner: keeper
--

COMMENT ON TABLE outing_clean_flow.tidied IS 'Made by the pg_rinse flow in schema outing_clean_flow';


--
-- Name: tidied_exceptions; Type: TABLE; Schema: outing_clean_flow; Owner: keeper
--

CREATE TABLE outing_clean_flow.tidied_exceptions (
    row_id bigint NOT NULL,
    reason text,
    sqlstate text,
    input text,
    key text,
    record jsonb
);


ALTER TABLE outing_clean_flow.tidied_exceptions OWNER TO keeper;

--
-- Name: TABLE tidied_exceptions; Type: COMMENT; Schema: outing_clean_flow; Owner: keeper
--

COMMENT ON TABLE outing_clean_flow.tidied_exceptions IS 'Made by the pg_rinse flow in schema outing_clean_flow';


--
-- Name: address; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.address (
    id integer NOT NULL,
    town text,
    county text
);


ALTER TABLE public.address OWNER TO keeper;

--
-- Name: address_decisions; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.address_decisions (
    source_column rinse.reference NOT NULL,
    value text,
    given_columns rinse.reference[] NOT NULL,
    given_values text[] NOT NULL,
    accepted boolean NOT NULL,
    suggestion text,
    kind text NOT NULL,
    basis text NOT NULL,
    against text,
    decided_by name NOT NULL,
    decided_at timestamp with time zone NOT NULL
);

ALTER TABLE ONLY public.address_decisions REPLICA IDENTITY FULL;


ALTER TABLE public.address_decisions OWNER TO keeper;

--
-- Name: arrival; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.arrival (
    code integer
);


ALTER TABLE public.arrival OWNER TO keeper;

--
-- Name: arrival_changes; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.arrival_changes (
    run_id bigint NOT NULL,
    step integer NOT NULL,
    row_number bigint NOT NULL,
    key text COLLATE pg_catalog."C",
    place integer,
    old_value text,
    new_value text,
    why_left text
);

ALTER TABLE ONLY public.arrival_changes REPLICA IDENTITY FULL;


ALTER TABLE public.arrival_changes OWNER TO keeper;

--
-- Name: arrival_drift_log; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.arrival_drift_log (
    run_id bigint NOT NULL,
    loaded_at timestamp with time zone NOT NULL,
    loaded_by name NOT NULL,
    source text NOT NULL,
    file_digest text,
    digest text NOT NULL,
    status text NOT NULL,
    is_upsert boolean NOT NULL,
    rows_read bigint NOT NULL,
    inserted bigint NOT NULL,
    updated bigint NOT NULL,
    deleted bigint NOT NULL,
    rejected bigint NOT NULL,
    findings jsonb NOT NULL,
    accepted boolean NOT NULL,
    summary bytea
);

ALTER TABLE ONLY public.arrival_drift_log REPLICA IDENTITY FULL;


ALTER TABLE public.arrival_drift_log OWNER TO keeper;

--
-- Name: arrival_drift_settings; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.arrival_drift_settings (
    column_name text,
    measure text,
    mute boolean NOT NULL,
    low double precision,
    high double precision
);

ALTER TABLE ONLY public.arrival_drift_settings REPLICA IDENTITY FULL;


ALTER TABLE public.arrival_drift_settings OWNER TO keeper;

--
-- Name: arrival_exceptions; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.arrival_exceptions (
    code text,
    rinse_id bigint NOT NULL,
    rinse_comment text,
    rinse_status text DEFAULT 'open'::text NOT NULL,
    rinse_at timestamp with time zone DEFAULT now() NOT NULL,
    rinse_original jsonb,
    rinse_details jsonb,
    rinse_run_id bigint,
    rinse_digest uuid
);

ALTER TABLE ONLY public.arrival_exceptions REPLICA IDENTITY FULL;


ALTER TABLE public.arrival_exceptions OWNER TO keeper;

--
-- Name: arrival_exceptions_rinse_id_seq; Type: SEQUENCE; Schema: public; Owner: keeper
--

ALTER TABLE public.arrival_exceptions ALTER COLUMN rinse_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.arrival_exceptions_rinse_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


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
-- Name: customer_changes; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.customer_changes (
    run_id bigint NOT NULL,
    step integer NOT NULL,
    row_number bigint NOT NULL,
    key text COLLATE pg_catalog."C",
    place integer,
    old_value text,
    new_value text,
    why_left text
);

ALTER TABLE ONLY public.customer_changes REPLICA IDENTITY FULL;


ALTER TABLE public.customer_changes OWNER TO keeper;

--
-- Name: customer_drift_log; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.customer_drift_log (
    run_id bigint NOT NULL,
    loaded_at timestamp with time zone NOT NULL,
    loaded_by name NOT NULL,
    source text NOT NULL,
    file_digest text,
    digest text NOT NULL,
    status text NOT NULL,
    is_upsert boolean NOT NULL,
    rows_read bigint NOT NULL,
    inserted bigint NOT NULL,
    updated bigint NOT NULL,
    deleted bigint NOT NULL,
    rejected bigint NOT NULL,
    findings jsonb NOT NULL,
    accepted boolean NOT NULL,
    summary bytea
);

ALTER TABLE ONLY public.customer_drift_log REPLICA IDENTITY FULL;


ALTER TABLE public.customer_drift_log OWNER TO keeper;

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
-- Name: golden_events; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.golden_events (
    run_id bigint NOT NULL,
    entity_id bigint NOT NULL,
    event text NOT NULL,
    other_entity_id bigint
);

ALTER TABLE ONLY public.golden_events REPLICA IDENTITY FULL;


ALTER TABLE public.golden_events OWNER TO keeper;

--
-- Name: golden_keys; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.golden_keys (
    bucket integer NOT NULL,
    piece bigint NOT NULL,
    has_crowd boolean NOT NULL,
    entries bigint[] NOT NULL,
    tally bigint DEFAULT 0 NOT NULL
);

ALTER TABLE ONLY public.golden_keys REPLICA IDENTITY FULL;


ALTER TABLE public.golden_keys OWNER TO keeper;

--
-- Name: golden_members; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.golden_members (
    key text NOT NULL COLLATE pg_catalog."C",
    entity_id bigint NOT NULL,
    won jsonb,
    lost jsonb,
    row_digest bigint,
    record_digest bigint
);

ALTER TABLE ONLY public.golden_members REPLICA IDENTITY FULL;


ALTER TABLE public.golden_members OWNER TO keeper;

--
-- Name: golden_model; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.golden_model (
    model jsonb NOT NULL,
    arguments bigint NOT NULL,
    settings bigint NOT NULL,
    columns text[] NOT NULL,
    row_count bigint NOT NULL,
    verdicts bigint NOT NULL,
    shares double precision[] NOT NULL,
    learned_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE ONLY public.golden_model REPLICA IDENTITY FULL;


ALTER TABLE public.golden_model OWNER TO keeper;

--
-- Name: golden_statistics; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.golden_statistics (
    columns bigint NOT NULL,
    row_count bigint NOT NULL,
    terms bigint NOT NULL,
    bucket_bits integer NOT NULL,
    entries_built bigint NOT NULL,
    entries_added bigint NOT NULL,
    member_count bigint NOT NULL,
    verdicts bigint NOT NULL,
    habits text[] NOT NULL
);

ALTER TABLE ONLY public.golden_statistics REPLICA IDENTITY FULL;


ALTER TABLE public.golden_statistics OWNER TO keeper;

--
-- Name: guest; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.guest (
    id integer NOT NULL,
    name text,
    email text
);


ALTER TABLE public.guest OWNER TO keeper;

--
-- Name: guest_clusters; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.guest_clusters (
    audience text NOT NULL,
    cluster bigint NOT NULL,
    place bigint NOT NULL,
    size bigint NOT NULL,
    key text NOT NULL,
    probability double precision NOT NULL,
    taken_out_in bigint
);

ALTER TABLE ONLY public.guest_clusters REPLICA IDENTITY FULL;


ALTER TABLE public.guest_clusters OWNER TO keeper;

--
-- Name: guest_decisions; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.guest_decisions (
    source_column rinse.reference NOT NULL,
    value text,
    given_columns rinse.reference[] NOT NULL,
    given_values text[] NOT NULL,
    accepted boolean NOT NULL,
    suggestion text,
    kind text NOT NULL,
    basis text NOT NULL,
    against text,
    decided_by name NOT NULL,
    decided_at timestamp with time zone NOT NULL
);

ALTER TABLE ONLY public.guest_decisions REPLICA IDENTITY FULL;


ALTER TABLE public.guest_decisions OWNER TO keeper;

--
-- Name: guest_findings; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.guest_findings (
    work text NOT NULL,
    audience text NOT NULL,
    keyed_by rinse.reference NOT NULL,
    run_id bigint NOT NULL,
    found_at timestamp with time zone NOT NULL,
    count bigint NOT NULL,
    model text
);

ALTER TABLE ONLY public.guest_findings REPLICA IDENTITY FULL;


ALTER TABLE public.guest_findings OWNER TO keeper;

--
-- Name: guest_format_values; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.guest_format_values (
    source_column rinse.reference NOT NULL,
    style text NOT NULL,
    value_id bigint NOT NULL,
    format_digest uuid NOT NULL,
    value text NOT NULL,
    count bigint NOT NULL
);

ALTER TABLE ONLY public.guest_format_values REPLICA IDENTITY FULL;


ALTER TABLE public.guest_format_values OWNER TO keeper;

--
-- Name: guest_formats; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.guest_formats (
    source_column rinse.reference NOT NULL,
    style text NOT NULL,
    format_id bigint NOT NULL,
    format text NOT NULL,
    count bigint NOT NULL,
    share numeric NOT NULL,
    example text NOT NULL,
    has_all_values boolean NOT NULL,
    found_at timestamp with time zone NOT NULL
);

ALTER TABLE ONLY public.guest_formats REPLICA IDENTITY FULL;


ALTER TABLE public.guest_formats OWNER TO keeper;

--
-- Name: guest_pairs; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.guest_pairs (
    audience text NOT NULL,
    pair_id bigint NOT NULL,
    key_a text NOT NULL,
    key_b text NOT NULL,
    probability double precision NOT NULL,
    version text,
    weights jsonb
);

ALTER TABLE ONLY public.guest_pairs REPLICA IDENTITY FULL;


ALTER TABLE public.guest_pairs OWNER TO keeper;

--
-- Name: guest_review_log; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.guest_review_log (
    run_id bigint NOT NULL,
    action text NOT NULL,
    about rinse.reference NOT NULL,
    subjects text[] NOT NULL,
    count bigint NOT NULL,
    old_value text,
    new_value text,
    details jsonb,
    decided_by name NOT NULL,
    decided_at timestamp with time zone NOT NULL,
    taken_back_by name,
    taken_back_at timestamp with time zone
);

ALTER TABLE ONLY public.guest_review_log REPLICA IDENTITY FULL;


ALTER TABLE public.guest_review_log OWNER TO keeper;

--
-- Name: guest_suggestion_groups; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.guest_suggestion_groups (
    group_id bigint NOT NULL,
    audience text NOT NULL,
    digest uuid NOT NULL,
    source_column rinse.reference NOT NULL,
    given_columns rinse.reference[] NOT NULL,
    against text,
    other_table rinse.reference,
    kind text NOT NULL,
    basis text NOT NULL,
    has_suggestion boolean NOT NULL,
    is_uniform boolean NOT NULL,
    key text NOT NULL,
    value text,
    suggestion text,
    confidence double precision NOT NULL,
    reason text NOT NULL,
    cells bigint NOT NULL,
    open bigint NOT NULL,
    accepted bigint NOT NULL,
    rejected bigint NOT NULL,
    applied bigint NOT NULL
);

ALTER TABLE ONLY public.guest_suggestion_groups REPLICA IDENTITY FULL;


ALTER TABLE public.guest_suggestion_groups OWNER TO keeper;

--
-- Name: guest_suggestion_groups_group_id_seq; Type: SEQUENCE; Schema: public; Owner: keeper
--

ALTER TABLE public.guest_suggestion_groups ALTER COLUMN group_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.guest_suggestion_groups_group_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: guest_suggestions; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.guest_suggestions (
    suggestion_id text NOT NULL COLLATE pg_catalog."C",
    audience text NOT NULL,
    group_id bigint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    value text,
    suggestion text,
    confidence double precision NOT NULL,
    reason text NOT NULL,
    given_values text[] NOT NULL,
    has_twins boolean NOT NULL,
    status text NOT NULL,
    former_status text,
    decided_by name,
    decided_at timestamp with time zone,
    decided_in bigint,
    applied_in bigint,
    own_value text[]
);

ALTER TABLE ONLY public.guest_suggestions REPLICA IDENTITY FULL;


ALTER TABLE public.guest_suggestions OWNER TO keeper;

--
-- Name: guide; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.guide (
    code text NOT NULL,
    name text
);


ALTER TABLE public.guide OWNER TO keeper;

--
-- Name: guide_link_verdicts; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.guide_link_verdicts (
    keyed_by rinse.reference NOT NULL,
    key_a text NOT NULL COLLATE pg_catalog."C",
    key_b text NOT NULL COLLATE pg_catalog."C",
    same boolean NOT NULL,
    decided_by name NOT NULL,
    decided_at timestamp with time zone NOT NULL,
    other_keyed_by rinse.reference NOT NULL
);

ALTER TABLE ONLY public.guide_link_verdicts REPLICA IDENTITY FULL;


ALTER TABLE public.guide_link_verdicts OWNER TO keeper;

--
-- Name: harvest; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.harvest (
    plot integer,
    season public.season,
    tons numeric,
    sown date,
    crop text
);


ALTER TABLE public.harvest OWNER TO keeper;

--
-- Name: harvest_changes; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.harvest_changes (
    run_id bigint NOT NULL,
    step integer NOT NULL,
    row_number bigint NOT NULL,
    key text COLLATE pg_catalog."C",
    place integer,
    old_value text,
    new_value text,
    why_left text
);

ALTER TABLE ONLY public.harvest_changes REPLICA IDENTITY FULL;


ALTER TABLE public.harvest_changes OWNER TO keeper;

--
-- Name: harvest_drift_log; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.harvest_drift_log (
    run_id bigint NOT NULL,
    loaded_at timestamp with time zone NOT NULL,
    loaded_by name NOT NULL,
    source text NOT NULL,
    file_digest text,
    digest text NOT NULL,
    status text NOT NULL,
    is_upsert boolean NOT NULL,
    rows_read bigint NOT NULL,
    inserted bigint NOT NULL,
    updated bigint NOT NULL,
    deleted bigint NOT NULL,
    rejected bigint NOT NULL,
    findings jsonb NOT NULL,
    accepted boolean NOT NULL,
    summary bytea
);

ALTER TABLE ONLY public.harvest_drift_log REPLICA IDENTITY FULL;


ALTER TABLE public.harvest_drift_log OWNER TO keeper;

--
-- Name: harvest_exceptions; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.harvest_exceptions (
    plot text,
    season text,
    tons text,
    sown text,
    crop text,
    rinse_id bigint NOT NULL,
    rinse_comment text,
    rinse_status text DEFAULT 'open'::text NOT NULL,
    rinse_at timestamp with time zone DEFAULT now() NOT NULL,
    rinse_original jsonb,
    rinse_details jsonb,
    rinse_run_id bigint,
    rinse_digest uuid
);

ALTER TABLE ONLY public.harvest_exceptions REPLICA IDENTITY FULL;


ALTER TABLE public.harvest_exceptions OWNER TO keeper;

--
-- Name: harvest_exceptions_rinse_id_seq; Type: SEQUENCE; Schema: public; Owner: keeper
--

ALTER TABLE public.harvest_exceptions ALTER COLUMN rinse_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.harvest_exceptions_rinse_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: harvest_history; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.harvest_history (
    run_id bigint NOT NULL,
    changed_at timestamp with time zone DEFAULT now() NOT NULL,
    key text,
    column_name text NOT NULL,
    old_value text,
    new_value text
);

ALTER TABLE ONLY public.harvest_history REPLICA IDENTITY FULL;


ALTER TABLE public.harvest_history OWNER TO keeper;

--
-- Name: hiker; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.hiker (
    id integer NOT NULL,
    name text
);


ALTER TABLE public.hiker OWNER TO keeper;

--
-- Name: hikers; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.hikers (
    row_id bigint NOT NULL,
    name text,
    trips bigint,
    remark text
);


ALTER TABLE public.hikers OWNER TO keeper;

--
-- Name: TABLE hikers; Type: COMMENT; Schema: public; Owner: keeper
--

COMMENT ON TABLE public.hikers IS 'Made by the pg_rinse flow in schema hikes';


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
-- Name: judged_verdicts; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.judged_verdicts (
    keyed_by rinse.reference NOT NULL,
    key_a text NOT NULL COLLATE pg_catalog."C",
    key_b text NOT NULL COLLATE pg_catalog."C",
    same boolean NOT NULL,
    decided_by name NOT NULL,
    decided_at timestamp with time zone NOT NULL,
    marks_a integer[],
    marks_b integer[]
);

ALTER TABLE ONLY public.judged_verdicts REPLICA IDENTITY FULL;


ALTER TABLE public.judged_verdicts OWNER TO keeper;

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
-- Name: mailing_purge_model; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.mailing_purge_model (
    model jsonb NOT NULL,
    arguments bigint NOT NULL,
    settings bigint NOT NULL,
    columns text[] NOT NULL,
    row_count bigint NOT NULL,
    verdicts bigint NOT NULL,
    shares double precision[] NOT NULL,
    learned_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE ONLY public.mailing_purge_model REPLICA IDENTITY FULL;


ALTER TABLE public.mailing_purge_model OWNER TO keeper;

--
-- Name: mailing_purge_survivors; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.mailing_purge_survivors (
    terms bigint NOT NULL,
    run_id bigint NOT NULL,
    columns text[] NOT NULL,
    digests bytea NOT NULL
);

ALTER TABLE ONLY public.mailing_purge_survivors REPLICA IDENTITY FULL;


ALTER TABLE public.mailing_purge_survivors OWNER TO keeper;

--
-- Name: member; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.member (
    code text,
    joined text
);


ALTER TABLE public.member OWNER TO keeper;

--
-- Name: member_stand_ins; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.member_stand_ins (
    source_column rinse.reference NOT NULL,
    value text NOT NULL
);

ALTER TABLE ONLY public.member_stand_ins REPLICA IDENTITY FULL;


ALTER TABLE public.member_stand_ins OWNER TO keeper;

--
-- Name: outing; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.outing (
    id integer NOT NULL,
    day text,
    note text
);


ALTER TABLE public.outing OWNER TO keeper;

--
-- Name: outing_checks; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.outing_checks (
    run_id bigint,
    checked_at timestamp with time zone,
    kind text,
    name text,
    status text,
    got text
);

ALTER TABLE ONLY public.outing_checks REPLICA IDENTITY FULL;


ALTER TABLE public.outing_checks OWNER TO keeper;

--
-- Name: outing_clean; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.outing_clean (
    row_id bigint NOT NULL,
    id integer,
    day text,
    note text
);


ALTER TABLE public.outing_clean OWNER TO keeper;

--
-- Name: TABLE outing_clean; Type: COMMENT; Schema: public; Owner: keeper
--

COMMENT ON TABLE public.outing_clean IS 'Made by the pg_rinse flow in schema outing_clean_flow';


--
-- Name: parcel; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.parcel (
    code integer
);


ALTER TABLE public.parcel OWNER TO keeper;

--
-- Name: parcel_drift_log; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.parcel_drift_log (
    run_id bigint NOT NULL,
    loaded_at timestamp with time zone NOT NULL,
    loaded_by name NOT NULL,
    source text NOT NULL,
    file_digest text,
    digest text NOT NULL,
    status text NOT NULL,
    is_upsert boolean NOT NULL,
    rows_read bigint NOT NULL,
    inserted bigint NOT NULL,
    updated bigint NOT NULL,
    deleted bigint NOT NULL,
    rejected bigint NOT NULL,
    findings jsonb NOT NULL,
    accepted boolean NOT NULL,
    summary bytea
);

ALTER TABLE ONLY public.parcel_drift_log REPLICA IDENTITY FULL;


ALTER TABLE public.parcel_drift_log OWNER TO keeper;

--
-- Name: parcel_drift_settings; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.parcel_drift_settings (
    column_name text,
    measure text,
    mute boolean NOT NULL,
    low double precision,
    high double precision
);

ALTER TABLE ONLY public.parcel_drift_settings REPLICA IDENTITY FULL;


ALTER TABLE public.parcel_drift_settings OWNER TO keeper;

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
-- Name: reaped; Type: VIEW; Schema: public; Owner: keeper
--

CREATE VIEW public.reaped AS
 SELECT "*VALUES*".column1 AS plot,
    "*VALUES*".column2 AS season,
    "*VALUES*".column3 AS tons,
    "*VALUES*".column4 AS sown,
    "*VALUES*".column5 AS crop
   FROM (VALUES ('1'::text,'wet'::text,'1.5'::text,NULL::text,'rye'::text), ('3'::text,'wet'::text,'0.25'::text,'2021-03-04'::text,'råg'::text), ('4'::text,'dry'::text,'x'::text,NULL::text,''::text)) "*VALUES*";


ALTER TABLE public.reaped OWNER TO keeper;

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
-- Name: supplier; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.supplier (
    id integer NOT NULL,
    name text,
    email text,
    seat text
);


ALTER TABLE public.supplier OWNER TO keeper;

--
-- Name: suppliers; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.suppliers (
    entity_id bigint NOT NULL,
    id integer,
    name text,
    email text,
    town text,
    remark text
);


ALTER TABLE public.suppliers OWNER TO keeper;

--
-- Name: suppliers_events; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.suppliers_events (
    run_id bigint NOT NULL,
    entity_id bigint NOT NULL,
    event text NOT NULL,
    other_entity_id bigint
);

ALTER TABLE ONLY public.suppliers_events REPLICA IDENTITY FULL;


ALTER TABLE public.suppliers_events OWNER TO keeper;

--
-- Name: suppliers_keys; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.suppliers_keys (
    bucket integer NOT NULL,
    piece bigint NOT NULL,
    has_crowd boolean NOT NULL,
    entries bigint[] NOT NULL,
    tally bigint DEFAULT 0 NOT NULL
);

ALTER TABLE ONLY public.suppliers_keys REPLICA IDENTITY FULL;


ALTER TABLE public.suppliers_keys OWNER TO keeper;

--
-- Name: suppliers_members; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.suppliers_members (
    key text NOT NULL COLLATE pg_catalog."C",
    entity_id bigint NOT NULL,
    won jsonb,
    lost jsonb,
    row_digest bigint,
    record_digest bigint
);

ALTER TABLE ONLY public.suppliers_members REPLICA IDENTITY FULL;


ALTER TABLE public.suppliers_members OWNER TO keeper;

--
-- Name: suppliers_model; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.suppliers_model (
    model jsonb NOT NULL,
    arguments bigint NOT NULL,
    settings bigint NOT NULL,
    columns text[] NOT NULL,
    row_count bigint NOT NULL,
    verdicts bigint NOT NULL,
    shares double precision[] NOT NULL,
    learned_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE ONLY public.suppliers_model REPLICA IDENTITY FULL;


ALTER TABLE public.suppliers_model OWNER TO keeper;

--
-- Name: suppliers_own_values; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.suppliers_own_values (
    entity_id bigint NOT NULL,
    column_name text NOT NULL,
    value text,
    saved_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE ONLY public.suppliers_own_values REPLICA IDENTITY FULL;


ALTER TABLE public.suppliers_own_values OWNER TO keeper;

--
-- Name: suppliers_pins; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.suppliers_pins (
    entity_id bigint NOT NULL,
    column_name text NOT NULL,
    value text,
    merged_value text,
    pinned_by text NOT NULL,
    pinned_at timestamp with time zone NOT NULL
);

ALTER TABLE ONLY public.suppliers_pins REPLICA IDENTITY FULL;


ALTER TABLE public.suppliers_pins OWNER TO keeper;

--
-- Name: suppliers_statistics; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.suppliers_statistics (
    columns bigint NOT NULL,
    row_count bigint NOT NULL,
    terms bigint NOT NULL,
    bucket_bits integer NOT NULL,
    entries_built bigint NOT NULL,
    entries_added bigint NOT NULL,
    member_count bigint NOT NULL,
    verdicts bigint NOT NULL,
    habits text[] NOT NULL
);

ALTER TABLE ONLY public.suppliers_statistics REPLICA IDENTITY FULL;


ALTER TABLE public.suppliers_statistics OWNER TO keeper;

--
-- Name: town; Type: TABLE; Schema: public; Owner: keeper
--

CREATE TABLE public.town (
    name text NOT NULL
);


ALTER TABLE public.town OWNER TO keeper;

--
-- Name: repairs; Type: TABLE; Schema: stock_clean_flow; Owner: keeper
--

CREATE TABLE stock_clean_flow.repairs (
    row_id bigint NOT NULL,
    stage integer,
    column_name text,
    method text,
    value text,
    new_value text,
    arguments text,
    basis text,
    kind text,
    reason text
);


ALTER TABLE stock_clean_flow.repairs OWNER TO keeper;

--
-- Name: TABLE repairs; Type: COMMENT; Schema: stock_clean_flow; Owner: keeper
--

COMMENT ON TABLE stock_clean_flow.repairs IS 'Made by the pg_rinse flow in schema stock_clean_flow';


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
    corrected_at timestamp with time zone DEFAULT now() NOT NULL,
    old_value text,
    record numeric,
    numbering text,
    applies boolean DEFAULT true NOT NULL
);

ALTER TABLE ONLY stock_clean_flow.rinse_corrections REPLICA IDENTITY FULL;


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
    'b26bfb8bc439a42914c1e64a6699554ffe522f47437468877eaf1d96461c8eb3'::text AS program_digest,
    'public'::text AS search_path,
    'ISO, MDY'::text AS date_style,
    'Etc/UTC'::text AS time_zone,
    'true'::text AS made_schema;


ALTER TABLE stock_clean_flow.rinse_flow OWNER TO keeper;

--
-- Name: rinse_ids_repairs; Type: TABLE; Schema: stock_clean_flow; Owner: keeper
--

CREATE TABLE stock_clean_flow.rinse_ids_repairs (
    row_id bigint NOT NULL,
    origin bigint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    part text NOT NULL COLLATE pg_catalog."C"
);

ALTER TABLE ONLY stock_clean_flow.rinse_ids_repairs REPLICA IDENTITY FULL;


ALTER TABLE stock_clean_flow.rinse_ids_repairs OWNER TO keeper;

--
-- Name: TABLE rinse_ids_repairs; Type: COMMENT; Schema: stock_clean_flow; Owner: keeper
--

COMMENT ON TABLE stock_clean_flow.rinse_ids_repairs IS 'Made by the pg_rinse flow in schema stock_clean_flow';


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

ALTER TABLE ONLY stock_clean_flow.rinse_steps REPLICA IDENTITY FULL;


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

COPY crm.rinse_corrections (step, identity, key, column_name, value, corrected_by, corrected_at, old_value, record, numbering, applies) FROM stdin;
typed	public.raw id	3	name	Omar Hadad	keeper	2026-12-31 23:22:35.253946+00	Omar Haddad	\N		t
\.


--
-- Data for Name: rinse_program; Type: TABLE DATA; Schema: crm; Owner: keeper
--

COPY crm.rinse_program (program, explanations) FROM stdin;
\n  CREATE MAPPING typed FROM raw SELECT name, born::date;\n  CREATE CLUSTERING groups FROM typed BY same(name);\n  CREATE MERGING persons FROM groups SELECT sole(name) AS name, min(born) AS born;\n  PUBLISH persons AS public.person;\n	{"mapping typed from public.raw\n    CREATE TABLE typed AS\n    SELECT rinse_key::bigint AS row_id, rinse_out.*\n    FROM (SELECT rinse_key, ''::text AS rinse_part, rinse_a.id AS rinse_a1, rinse_a.name AS rinse_a2, rinse_a.email AS rinse_a3, rinse_a.born AS rinse_a4, rinse_a.phone AS rinse_a5, rinse_a.city AS rinse_a6 FROM (SELECT t.id::bigint AS rinse_key, t.id, t.name, t.email, t.born, t.phone, t.city FROM public.raw AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS id, rinse_a2 AS name, rinse_a3 AS email, rinse_a4 AS born, rinse_a5 AS phone, rinse_a6 AS city) AS raw\n      CROSS JOIN LATERAL (SELECT name, born::date) AS rinse_out;\nclustering groups from typed\n    CREATE UNLOGGED TABLE rinse_keys1 AS\n    SELECT rinse_key, rinse_out.*\n    FROM (SELECT rinse_key, ''::text AS rinse_part, rinse_a.row_id AS rinse_a1, rinse_a.name AS rinse_a2, rinse_a.born AS rinse_a3 FROM (SELECT t.row_id::bigint AS rinse_key, t.row_id, t.name, t.born FROM typed AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS row_id, rinse_a2 AS name, rinse_a3 AS born) AS typed\n      CROSS JOIN LATERAL (SELECT name as k1) AS rinse_out;\n    CREATE TABLE groups AS\n    SELECT row_id, coalesce(c.cluster, row_id) AS cluster, m.name, m.born\n    FROM (SELECT rinse_key::bigint AS row_id, rinse_out.*\n    FROM (SELECT rinse_key, ''::text AS rinse_part, rinse_a.row_id AS rinse_a1, rinse_a.name AS rinse_a2, rinse_a.born AS rinse_a3 FROM (SELECT t.row_id::bigint AS rinse_key, t.row_id, t.name, t.born FROM typed AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS row_id, rinse_a2 AS name, rinse_a3 AS born) AS member\n      CROSS JOIN LATERAL (SELECT member.name, member.born) AS rinse_out) AS m\n      LEFT JOIN (SELECT key::bigint AS row_id, min(key::bigint) OVER (PARTITION BY cluster) AS cluster\n                 FROM (SELECT rinse_key AS key, min(rinse_key) OVER (PARTITION BY k1) AS cluster FROM rinse_keys1 WHERE num_nulls(k1) = 0) AS labels) AS c USING (row_id);\nmerging persons from groups\n    CREATE TABLE persons AS\n    SELECT rinse_key::bigint AS row_id, sole(name) AS name, min(born) AS born\n    FROM (SELECT cluster AS rinse_key, ''::text AS rinse_part, rinse_a.row_id AS rinse_a1, rinse_a.cluster AS rinse_a2, rinse_a.name AS rinse_a3, rinse_a.born AS rinse_a4 FROM (SELECT t.row_id::bigint AS rinse_key, t.row_id, t.cluster, t.name, t.born FROM groups AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS row_id, rinse_a2 AS cluster, rinse_a3 AS name, rinse_a4 AS born) AS groups\n    GROUP BY rinse_key, groups.cluster;\npublish public.person from persons","mapping typed from public.raw\nclustering groups from typed\nmerging persons from groups\npublish public.person from persons","flowchart TD\n  n1[\\"typed: mapping\\"]\n  n2[(\\"public.raw\\")]\n  n2 --> n1\n  n3[\\"groups: clustering\\"]\n  n1 --> n3\n  n4[\\"persons: merging\\"]\n  n3 --> n4\n  n5[\\"publish public.person\\"]\n  n4 --> n5"}
\.


--
-- Data for Name: rinse_steps; Type: TABLE DATA; Schema: crm; Owner: keeper
--

COPY crm.rinse_steps (step, place, kind, identity, fingerprint, rows_in, rows_out, exceptions, inputs) FROM stdin;
typed	1	mapping	public.raw id	;-10586153679874357649,;271070339579299040,6463088243862237294,;	6	5	1	[{"key": ["id"], "via": "row_id", "input": "public.raw", "origin": 4495649591272080823, "is_step": false, "contents": "-10586153679874357649", "numbering": ""}]
groups	2	clustering	public.raw id	3293ddaafccd171531937f9922d341d7;271070339579299040,;11603484410032338423,,;	5	5	0	[{"key": ["row_id"], "via": "row_id", "input": "typed", "origin": 7602312700085238727, "is_step": true, "contents": "", "numbering": ""}]
persons	3	merging	public.raw id	199bc38cd7b1da882ea1afc9d1a9ae5d;11603484410032338423,;-3794615594845707877,,;	5	4	0	[{"key": ["row_id"], "via": "cluster", "input": "groups", "origin": 0, "is_step": true, "contents": "", "numbering": ""}]
publish public.person	4	publish	public.person	eb628bd824ad801a2681b90d32483ab8;-3794615594845707877,;-3794615594845707877,;	4	4	\N	[{"key": ["row_id"], "via": "row_id", "input": "persons", "origin": 0, "is_step": true, "contents": "", "numbering": ""}]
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
-- Data for Name: groups_exceptions; Type: TABLE DATA; Schema: hikes; Owner: keeper
--

COPY hikes.groups_exceptions (row_id, reason, sqlstate, input, key, record) FROM stdin;
\.


--
-- Data for Name: merged_exceptions; Type: TABLE DATA; Schema: hikes; Owner: keeper
--

COPY hikes.merged_exceptions (row_id, reason, sqlstate, input, key, record) FROM stdin;
\.


--
-- Data for Name: rinse_corrections; Type: TABLE DATA; Schema: hikes; Owner: keeper
--

COPY hikes.rinse_corrections (step, identity, key, column_name, value, corrected_by, corrected_at, old_value, record, numbering, applies) FROM stdin;
\.


--
-- Data for Name: rinse_fit_groups; Type: TABLE DATA; Schema: hikes; Owner: keeper
--

COPY hikes.rinse_fit_groups (given, input, changed, model) FROM stdin;
e5bf932ccf8cb388f8b6ed397f6f3080	121996853603246245312	0	{"blocking":{"blocking_keys":[],"exact_keys":[],"keys":[[{"cut":"whole","of":"name"}]],"largest_block":1000,"learned":true,"rare_word":80.0,"sorted_neighborhood":[],"words":["name"]},"comparisons":[{"column":"name","frequencies":{"collision":0.0,"distinct":900.0,"mean_bytes":32.0,"present":900.0,"rare_share":0.0,"records":900.0,"sampled":1.0,"stems":"1","terms":"1","values":"1"},"levels":[{"meaning":"different","similarity":0.0,"weight":0.0},{"meaning":"equal","similarity":1.0,"weight":1.0}],"method":"exact","name":"name","role":"identifier"}],"threshold":1.0,"version":2}
\.


--
-- Data for Name: rinse_keys_groups; Type: TABLE DATA; Schema: hikes; Owner: keeper
--

COPY hikes.rinse_keys_groups (chunk, keys) FROM stdin;
1	\\x7b0300000000000002968cf6d93d7649de100200000000000002058d995b76b1dc6f0a0300000000000002aefa38467c4f365f8901000000000000022c983b924f65b89b940100000000000002e5f6276184a653847903000000000000026ba9b829964086cfa70000000000000002a05871e142d304f43c0000000000000002772354d2821673dcc00300000000000002772354d2821673dc4102000000000000027511f0b537ed3ec02d0000000000000002099bfbd6ea6d47e0b10300000000000002099bfbd6ea6d47e02a01000000000000024f38d2591126aad2d200000000000000026d3a7723710a7de5bf02000000000000025dd5d914df4e47b19b0100000000000002d0dfc32a2d47b3b7120300000000000002ae8f688cb0e7bab399000000000000000236a8ca4aee4f07fdf001000000000000021015d05a81f733cffa0100000000000002c39039b68a3321df4d01000000000000025a4142018a18aa58ca0200000000000002f6c54b4f9b3d94c19f02000000000000028bbd0b55d9823c5a1e0200000000000002cc4a724d7f536584b002000000000000020486d24f44181f5a1601000000000000028b700cca437e1fdda00200000000000002bef25274255a31b6720100000000000002222bd14cac4032ff1c0100000000000002334d2a19eb0f30ed5501000000000000029d9c3c314d2203f0650200000000000002a9250209a9837810a3010000000000000201561a6e84addbd7ff0200000000000002240b358c18de46a7a001000000000000027e9d7521c4e6d5e5310200000000000002bdf73e7e40069b9c52030000000000000282ed6e00c2592b0dc2010000000000000245be8a3ccc2cb24cdf0000000000000002932048ac036173d6f800000000000000025f5ccf231e1660d8760000000000000002b275ca0921facb931a000000000000000279b05e2f07c49c529e030000000000000279b05e2f07c49c520d0100000000000002cc990e0907cad8bead02000000000000024ab75b460572d4527d0300000000000002e4382c51580d6feb060000000000000002ad3270872b80f1e98a0300000000000002ad3270872b80f1e9ac00000000000000024252ff40cdcfbee0710300000000000002a2f90d508351ccb5d301000000000000026eacf4eaf7f776fcfd020000000000000279af3529e620b449ea010000000000000241e25f1cbb53893eab02000000000000023f787f5b82e7a183e20000000000000002a320343394e956dd8c02000000000000025e28ad7c63ca93cd07000000000000000232d06916ce85ec908b030000000000000232d06916ce85ec90ca01000000000000027fb80f62b844eced510100000000000002248660061cbd668e070100000000000002b5fccb89ff8f84c6a100000000000000023b8e5f5a4b40c06402010000000000000265451d7860720ef73d0300000000000002ffd2d687ac677a8c8800000000000000027d64a3b5718fa3c9710000000000000002f8259ca7ed715bd86a0000000000000002fa5471032661d81b1b00000000000000021500cd372e1f5fdb9f03000000000000021500cd372e1f5fdb220300000000000002b76df97a67e955ef1b010000000000000209ecb10aedd73eb37c010000000000000243dfe29e78f210d1960000000000000002985a781603c6cf783d010000000000000202432760c3ba67e8250200000000000002f7c329307d1557ce2e03000000000000022a376075ab21e2a13d020000000000000278e2f88f69653bd4ef0100000000000002d462672b164009e7a60200000000000002f173e96abb34f6896500000000000000026d48413ea88c0a53d000000000000000021383ffd252043dff540300000000000002f5fe565369f959f850030000000000000247b4879622414faee601000000000000022a1264237663c4bb000200000000000002aec862362b46fa81060300000000000002d8170095eaf3489b800000000000000002b3644717337362c7cb010000000000000268fdca406d3695576e0300000000000002efac7d5a6b00d9608d000000000000000208bebb0dc844f98d7e01000000000000026014c0130b79c5a6c10100000000000002acec4950956e0e6e17000000000000000209295c4d30ff41809b030000000000000209295c4d30ff4180280200000000000002ccea994907afc0f17a0300000000000002a1ca04bca4e059f9de020000000000000282742b76258621de96020000000000000229855145c37bfb78f000000000000000022b710da6d99878b0ef0000000000000002c3897152de1e057de401000000000000024ccf060b8d9f78143202000000000000022b57108275c6b7c4aa01000000000000029984bd4330a85fe0db0000000000000002b9501d75750a9bde480100000000000002537d768e465845ac7302000000000000026d03441afe5e7abd4502000000000000022f7c484c2283f3827400000000000000022c25083aea8cd1e8cf00000000000000026fc2399aed7096d3950000000000000002969d19ab7207f1c8230300000000000002c225bbc2755b2ece95010000000000000264b2a48b4a9e38bd
2	\\x7d000000000000000281c038336669cdb2bc0100000000000002e357c10f2f89702844030000000000000229882f619b156cea050200000000000002693df11ded0b5d2d3f0300000000000002af2fec967d6b6edf8e00000000000000026fb7b218c30cdadb1e0000000000000002ca40010a38d6fa12a20300000000000002ca40010a38d6fa12cc000000000000000259f6e8460f3255699202000000000000026af7e998f90e02ec0a0000000000000002b0f6165f702b7e858e0300000000000002b0f6165f702b7e85d10200000000000002ecfbf4180dcebb4ffc010000000000000284c064c28a1009f35202000000000000027e66a09851e3cfc4c402000000000000024505fa4bc80e2271b500000000000000026b54632e8a63c18e8f0100000000000002097a2f146e7251a71102000000000000023ff47c213c841eaf870200000000000002e1e24c5d30707576050000000000000002e3790009fc5685b9890300000000000002e3790009fc5685b9f60200000000000002a2c93f123f1b0f2119020000000000000250ff2b1996c1faa5f50000000000000002468c3094d4b960995000000000000000024cff5a0183e17151d403000000000000024cff5a0183e17151c50100000000000002dc2ff004ae3cc0809e02000000000000020afc5d50243d23b72d0100000000000002044a2a01f52c5f5c990200000000000002d7d6778d65a1c2d1450300000000000002cac7f704c822c4b814000000000000000216651405619f3ca798030000000000000216651405619f3ca772020000000000000299b8d00bf07920832d03000000000000022894d797e61f0fe01501000000000000023f6b6da27108e5fb320300000000000002945ce3674eb324bc61030000000000000255ed8c83accb61dca90000000000000002e6321d5b000bf06882030000000000000225d7ab6aff489ab0ce00000000000000020547ca4aa991fdf6f9020000000000000234095b55c5ad659c930100000000000002e3587b3c5d1ef63f4a0100000000000002cf44a54bb4a815c8300000000000000002dcdcc905257fd89db40300000000000002dcdcc905257fd89d4b010000000000000283af0e2af11576c7ad0100000000000002cf70966f3b5f6ca1ba00000000000000027e71c26bfa9887c828030000000000000257ba6310486068538403000000000000022721fe880e7ce2d7d60100000000000002e65af43755384f5ee20200000000000002783fc6a0eaa392cb6b0300000000000002d273fcf0f16c9afd170300000000000002fe8af82ddbad78e5610200000000000002e34ba6c970dfeeff37000000000000000293756f5072027ec8bb030000000000000293756f5072027ec8b10100000000000002a41daa4dbb457b7b2f0200000000000002abb0f524e71775ed160200000000000002410a1cca0754cff45c03000000000000028aef5652e58e04889a0200000000000002cdee300ee4897a990f02000000000000026aea701b2dc49b8a2b0200000000000002ce7fad1f268eb3dfbd00000000000000024bde059f138515dee801000000000000028024ab00ee56d4310d000000000000000289d9a020b28b6b4691030000000000000289d9a020b28b6b462701000000000000027f30193620f3d73cc202000000000000023f52c013f0d687c2020200000000000002ecbc9663dfe49d8a4e030000000000000293cf582849b3c1e29b0000000000000002f8a4611a1cd3ad240b03000000000000026082b62ebb81dd465b0100000000000002e0ddaa3434ea40b4bb01000000000000025edc9b67f48e4fad5a010000000000000221c3b05929b5c1e15901000000000000024291c6b5626544e48600000000000000020f5d223ab1318bbecb0200000000000002e7cf51098f88319804020000000000000251fccfd6aba4bfdcae00000000000000028b35ca70d1b0fdd2800200000000000002da88b1a16992e7abc800000000000000026cba6086e5cf02ba380200000000000002a4948811c14dbec747020000000000000249173a21ed6a057dbd01000000000000026321c79f913e9ad27c030000000000000213d95a67f66855db9801000000000000023dc45d50f7f7b6e28400000000000000024b7011506d3ddeaa7002000000000000028124d884678fe7885200000000000000022cdbc722286a6963d603000000000000022cdbc722286a6963a300000000000000027e5e5aaffbf825d9a60000000000000002cd06564a7f1e4af3d902000000000000020531bc3be5c1e0dfe101000000000000021d630d3b01fe1bb3b401000000000000028d14dab5e2cdacf9d30000000000000002ceb1ba1c83983f5364030000000000000280a83200a01b40dffc0200000000000002c4b72a3c24fc2688080100000000000002b92d191615f37561da0100000000000002798f52b1abc345b31403000000000000029e3b419b48273cb1720000000000000002f8ffa8c22218d4fa6f0100000000000002f75d04e6a757cee6460000000000000002d060410c86bd9979ca0300000000000002d060410c86bd99790203000000000000028cc02f6c525236c0
4	\\x8803000000000000022bd6d4529dc7d0a00f0300000000000002cdced23b67549a48470100000000000002c8457badfa44b2d8b601000000000000021e3ec2694faa636b260300000000000002e1ab4d9434bc12a6d80200000000000002d2a450d64d2e7df222000000000000000205bfcc7da9a0ffdaa6030000000000000205bfcc7da9a0ffdaf7020000000000000278cbf65807ef896cc30000000000000002e3a1e74bccc1aeea1a0200000000000002406bc241786a868fdb0200000000000002d33f4631195e7c62e60200000000000002172d3fc6f9bed2e95503000000000000028bc97190d56db6c0660300000000000002eafb3f2ed24abb67fd000000000000000209204d2ed7b69dd74e0200000000000002e9cab657a65a5bdf010300000000000002e9e2038ccc3204ba7b0000000000000002be23ee066cffd3a93c01000000000000029d85a22e61f42bed8f02000000000000020a072c868e158bdacd02000000000000026f4e96018e2b8da4b40000000000000002498160c5e422ececd700000000000000024fa81f46ffe9a173ee010000000000000265806c296ab0edb4c7000000000000000284842b0160dd8435450100000000000002a508c3712cf9f1c57f010000000000000235bc094e146606663702000000000000027b8682175ebb03f3e30100000000000002a8f3d473f6f042b6790100000000000002d06646182278d67d6903000000000000020c58522f007581eb3c0300000000000002d9517543eae066f70f000000000000000262131a9b161b3cc993030000000000000262131a9b161b3cc9d1000000000000000256b5021d0487c869350200000000000002d1c49b981e65a7bb0702000000000000028e42ba2b3532ba915602000000000000024d19896af24f8fc43103000000000000021d00fc043f4e43135b0000000000000002fc0bf049e3721d88df0300000000000002fc0bf049e3721d88cc0100000000000002342781371ceb12546900000000000000020606e55f9f210ac4f80100000000000002095916082ec0a1cea7020000000000000237a92d61c6395cde70000000000000000290798f04ba4fc8f97c00000000000000027a5d721d58b56481da02000000000000024ad71c647d75756e630000000000000002670dd09be51e4cf5e70300000000000002670dd09be51e4cf5f90000000000000002c154860a90cb9aab3401000000000000029f99f450438b3fdbc902000000000000022769c207830851eaab000000000000000248281b53c2d19e58d70100000000000002152482422e36ddccd0010000000000000242392ea2229667d85e00000000000000024237cb909acfc0dae203000000000000024237cb909acfc0da66020000000000000204880292fa861fd84a00000000000000021e5127239acc0e3bce03000000000000021e5127239acc0e3b240300000000000002a98194946485faafea0200000000000002021dc50127cc8496510000000000000002e0b0c4793febe6b9d50300000000000002e0b0c4793febe6b9f50100000000000002ac58bd2ee8983cbc300200000000000002a8295d776cb8cfea470000000000000002d4ac6a4cbfc37550cb0300000000000002d4ac6a4cbfc37550800100000000000002f3c9eb54629999d56203000000000000021d20758dd1e908c9a50100000000000002622ebdd0561c3aea250000000000000002e2a3111a481500b2a90300000000000002e2a3111a481500b2030100000000000002ecd91e429ce0ecbdf1020000000000000259dfb80939faab4822020000000000000233c11d1265c80529fd0100000000000002156f4503d0b2d52bee00000000000000029f168929f9c473db35030000000000000296c8f2c31941d6edda0000000000000002ff661e2693c4062e3803000000000000028b91c152b343cbc57e02000000000000027eb9240ce8a025b288020000000000000259e8741a7c72d63ee50200000000000002687c001ece5067a59f01000000000000020b18d12c5e24a8ed000300000000000002c9dd3a482e1b29eaec020000000000000235fc560ffd7aa1702003000000000000028f8eb84b178eff69de0100000000000002319fbf5098caea7b5a02000000000000025cb3ca9af23fb3f89f0000000000000002a2745a384c9a8eca9d0100000000000002aa0f6956356bebf6e30000000000000002c67dc572ff8e7bd84c02000000000000029c487c1b632d15bce20100000000000002dc5986969a6874d5fe020000000000000211f08888c2e8ffac600000000000000002af97f697835d50a1e40300000000000002af97f697835d50a168020000000000000263b3d29ec2c5b0df40030000000000000281c1b3994ff09fd7570200000000000002b60ca7cf977eebe4770300000000000002ee4b1d03cb2e4aed900200000000000002c2851a705c3f29eab00000000000000002bae4b7b98f7e94c1010200000000000002145f4392500422f400010000000000000209b762757037d4cea201000000000000029c7f435a9800e9d0fe000000000000000207eabb513a81bdb4db0100000000000002abf0f96b186fc499
5	\\x92000000000000000206101986bca9ede5240100000000000002dc0ed20e801fba5c2a0300000000000002639c6cb5302f71bcec010000000000000256f5f17f37b3eacc4602000000000000024db8582be46384d7060200000000000002d04175e7a2f3f9f72e0000000000000002200fdfb3fc9dbcc6b20300000000000002200fdfb3fc9dbcc6e40000000000000002e5551250f80a1b6ded010000000000000235c9338dd48fdcfd160300000000000002ecda33336d86cbe94e01000000000000020ed43512e82e69345f01000000000000026ef2385257b0fe8c2c03000000000000021fd43e021749dddcc80200000000000002633265a503c98ac41c02000000000000021e21f503cd55a118be02000000000000020b6bee4ca911b39f5700000000000000020c5b0a5277c268f7db03000000000000020c5b0a5277c268f7f40200000000000002cc999964dd558aa838000000000000000249f1586aae1c3cb7bc030000000000000249f1586aae1c3cb71d020000000000000245c0e8a93da05eba330200000000000002dca1106232bfa6fb870000000000000002288ab5f6f19fcef958010000000000000213a96c6df1b283f2700300000000000002347b4c90c55f63e93500000000000000026ce16b851d75aba1b903000000000000026ce16b851d75aba1300300000000000002cd4eb594069249d3af01000000000000027419fbd6f4edf2ef3100000000000000022418a8799bc82293b503000000000000022418a8799bc82293900000000000000002099b889405a176b3950200000000000002f640167cd6599bf4340300000000000002ee4d720a551662b6430300000000000002f36d3465b742c4ce7203000000000000021901a3725130e8b232000000000000000216f5af618da11dadb6030000000000000216f5af618da11dad0b02000000000000023ab07a98539951fcff00000000000000029244bd777fc0b48c1b0200000000000002cecfc447ff78a08935010000000000000202f75b23b566c8aa330100000000000002b1d62a0252ba11df85000000000000000269083a229feb45946202000000000000027392ec09bbbca5a381010000000000000292798ebc469996fbf0020000000000000298512e0518cf0550680000000000000002f47e8b1d05f94e248601000000000000024e94cf80488d8c841a0300000000000002f1df2dad95a60db8940000000000000002816a149021ccc8be3400000000000000027b3d4b0f76d1cbd4b803000000000000027b3d4b0f76d1cbd4f20200000000000002b8867902a10f6640580200000000000002caef86df32af04eb190000000000000002e13d11684197f9799d0300000000000002e13d11684197f979fb00000000000000023dd8b51651863ce3490100000000000002a0c113157600d9a16100000000000000023d774244385ddb59e503000000000000023d774244385ddb592c0200000000000002956c958c5be153fc7f0200000000000002b5fb35426d9716f1b30100000000000002dec9a2b17aec47f99701000000000000020e745b11a5d5a07d3703000000000000029fc449794cdbe07ec900000000000000021d77e2c054f0e8e52602000000000000028ecba130dae86a394301000000000000022b32ca80eaa25eff6f0200000000000002c4195a207514bc50410000000000000002bd607e09f306f5cec50300000000000002bd607e09f306f5ce6a020000000000000282383dcd541937d4380100000000000002883fda1382e0fa831003000000000000021789735c3afcf39f840200000000000002d0fae7607d056a95dd010000000000000229c02d575aea5beabb0200000000000002c4c072b4d340e7f59c010000000000000217be704a14d3d5a1bf01000000000000026066df7d5f4060b0620000000000000002dd7c84e4517144e9e60300000000000002dd7c84e4517144e92e0200000000000002f923a85a0b46c4e18e0100000000000002a1267e39a86768d67d010000000000000214a33764f4a7dfc0dc0000000000000002e3f3e8520570146c6d0000000000000002a3a373719feb9f9fe800000000000000026ab58a397383406c98020000000000000257771810aea813483f010000000000000225ea226552bc0a78ca0000000000000002b089b9343179df63a701000000000000028b8afb1d8d2c15eb8a010000000000000203c63401e09e50c8b6020000000000000244cf752e142ad1e3010000000000000002b9c15972b385e2cf850300000000000002b9c15972b385e2cfae01000000000000021e0aa64ffacbf094f80200000000000002069604f2814c54fbf1010000000000000277abfe54a28e4fdf9a0100000000000002ddefdb2cf82ac4c04101000000000000026c219e67b24e8e72a202000000000000029db86c36535e3e7a1e01000000000000028e87ea0f49488521c801000000000000027c9e414fab2f6ebb5803000000000000028e8bd2d9046ae2e24a0300000000000002ddde308707d509d0210000000000000002c4fc84ee1ab10bf3a50300000000000002c4fc84ee1ab10bf3430200000000000002d2a1200c1f9d222c
6	\\x6b0000000000000002deb428118794bb60590300000000000002ab357caa24b5a4f101010000000000000222b49f32b9b4efb8fc000000000000000276c2a66fb25314ac5a030000000000000278f4825a629527aad70200000000000002dacd6e482adbb3c28b020000000000000298c9773bcd6e70e95d00000000000000023531568057a0b4e8e103000000000000023531568057a0b4e8fa0000000000000002e39277766b3a11f95c02000000000000025230b225e63626a78d0100000000000002174a3f571e2b4e579001000000000000021b60a9d2575cb6e1a90100000000000002d73f4f16772ffc2b170100000000000002d21932030d5950e4930000000000000002f1c7310eaeb82883180300000000000002c665090cc5b0f980200200000000000002d7916462a19c68ab9e0100000000000002c36d0a09c8790bc3de0000000000000002ff619f04707edaef2a02000000000000024cce7124eb9d1de043000000000000000249de89a01e0406c6c7030000000000000249de89a01e0406c66703000000000000028ab8b053e278406e30010000000000000211867005dbfe063cb200000000000000028367ef36e0a8b5a0bf00000000000000020322a87a8784bbabae0200000000000002aba695a017be50a38c01000000000000022d694cbd39df5fc8dc010000000000000264d76f1f1df7dbd3b3000000000000000284e152211c0747475c010000000000000250b60517961e46330703000000000000024dc87d50f36648ec750000000000000002b35884b7a99122c191000000000000000287eebf13e3131cd5a00000000000000002ebb8dc43a8df91c512000000000000000288b006995a0d4ee996030000000000000288b006995a0d4ee99c0200000000000002b0851c8c0748eab2270000000000000002e70160cdf38e20f1ab0300000000000002e70160cdf38e20f17f000000000000000262ff05e4f99fbbfc7e00000000000000029b587b0f8e0c284a6e02000000000000029973526cb63db98ff100000000000000028aa0343e46e6826b3201000000000000020621f48bc9d25dedcf0100000000000002cfc6ef591284a5e2040300000000000002cb5fc6202e320689d80000000000000002938372378418643f1d0000000000000002ddef3ad6a4122de1a10300000000000002ddef3ad6a4122de1850100000000000002e9720a44fef461cc4802000000000000023b4cb00f24f0eeec490200000000000002311b586e4b09d5e7d10100000000000002ecbc8ecbe662a5dc130100000000000002f406f2a5aee9e6eaa40000000000000002a2963b146ee8d63d630300000000000002e98b1c9b232bc3bd830200000000000002160f192172d8f19c780100000000000002195990c2d50a34dd39000000000000000207b9da5207ffce79bd030000000000000207b9da5207ffce79cd01000000000000025bebd324d3aa92f03b010000000000000230348a3f7431154ef30200000000000002aa457f5f227128f98a020000000000000207511a9f20eeabd7230000000000000002b699d00ad59f4091a70300000000000002b699d00ad59f4091f7000000000000000254b646550592905d250300000000000002ed6bc649e1c906e5a50000000000000002368199b20d7494fa8401000000000000024760298155c4e38b7503000000000000025a85da6822bc97c5210100000000000002ebfd3a0edd95df7f360300000000000002a9a3171fd01702969302000000000000028cf15a1895885aa1230200000000000002b9630026d1a3bb35f2010000000000000287352259636ac3f46601000000000000025453e947370ae383370100000000000002623000544aa160bfb80100000000000002823c376c95a9a0e0810300000000000002f323038c0152b7be3f0000000000000002d6ae591ee604f5a6c30300000000000002d6ae591ee604f5a64d030000000000000218d600c2e13909ca560000000000000002fef8f326481a287eda0300000000000002fef8f326481a287e910100000000000002fd3f430a7cb6fcad670000000000000002816f0d01aea718f10a020000000000000217faa912cffc69ca5e0200000000000002a398e56efc9741e3090300000000000002bd5ba891cac66ad3e70200000000000002c3f29560a04afa916401000000000000026dc34b9d733aa2f0ce020000000000000237c7004c10f48cd9ce010000000000000215b31652f9326a7c6b0100000000000002f886f540fc92babcbe00000000000000022f0014ab20dceef1e8020000000000000293151277d26ccbe00e00000000000000029a9c6242a54dc0b69203000000000000029a9c6242a54dc0b65e0300000000000002c258693c5006273d530200000000000002679c5d85c170b8e28e020000000000000213b27510f85fb9f82901000000000000027376a2c12b66dfd88701000000000000027c93095517d1708eba010000000000000287aaa83fdd0a7489af0200000000000002d0e2cea2b54808d88100000000000000027bb6e09136f0adcf0800000000000000020e71830d214256bf8c03000000000000020e71830d214256bf
7	\\xfb010000000000000218a80a2400e20fcd6a0100000000000002f1e976b7db293fcd1103000000000000029ed9b56bfd2e60bfb80200000000000002081bf09f96860cb07b0200000000000002df7be71d5465aba511000000000000000258f6a65938e298c595030000000000000258f6a65938e298c55601000000000000028e6c0db174a882d16f000000000000000296a4332fb29c80af270200000000000002500be50d87e02e2a89000000000000000265c38c8ce8a9ac99c40000000000000002614b8162b38f4a8b0c0200000000000002f4703b20587a60baeb0200000000000002822c826dffc4c1f91c0000000000000002e18d9ec5fbe187eca00300000000000002e18d9ec5fbe187ec0401000000000000026cf8d8254e5dece49d0000000000000002b7283a4ea1e87b9b51030000000000000203fe332f1efecfd4ac0100000000000002ba28841793511dcc1f0300000000000002c581b1402233ebe28c0000000000000002d67435c9b0bb21eee10200000000000002ca1b847f43e8e8f2df02000000000000023aeab0990b7ac3f23e0000000000000002e463804c0802bea5c20300000000000002e463804c0802bea5740200000000000002a7a7b507920109a4c6020000000000000260c16803aee163ebe501000000000000026aaffb901df27ebfc302000000000000029ca58700ab174e57f30000000000000002065ef86570e81ee2850200000000000002a2eaa1285876f833390300000000000002d7feb71f767f792c5900000000000000025add675242d65090dd03000000000000025add675242d65090760200000000000002f0ca0949637da7755002000000000000023e16195b23b7aff6940200000000000002d42d81a555300eb254020000000000000237f4c89ac41502bb390200000000000002d237cea95b4f73c5b00100000000000002aaec4544459072ccdc0200000000000002633d74bc747381c90e0300000000000002e0dd7f97015880b4510200000000000002b9ec12ba2d3f3cd9ba02000000000000027ba34c076ceed960260100000000000002224af3f248c1a6f502000000000000000215a5b6af94edd4de86030000000000000215a5b6af94edd4def90100000000000002f1fceca0bb312ee3440000000000000002d530f694787f0cd0c80300000000000002d530f694787f0cd075010000000000000218d9fda834168ebc6b020000000000000217fe3800bc31e2ea15020000000000000272989b0b24b2f556b40200000000000002f9c8b491d97d2be31a0100000000000002b173c39d4ac61fa94e00000000000000027a17485d19a3359ed203000000000000027a17485d19a3359e3601000000000000026be43517728827fd4c01000000000000029051d7893ceec7c4490000000000000002ba95e57c5624fecbcd0300000000000002ba95e57c5624fecbb70200000000000002e852f6105131273e180000000000000002c6c94b82b27676cb9c0300000000000002c6c94b82b27676cbe90200000000000002fa666d833f1193a31f0100000000000002a461a37e2d9fd8f5d901000000000000024bb88387c2eea5a62001000000000000028677d687b86c1ac22000000000000000026af45a397ec5f679a403000000000000026af45a397ec5f679e00200000000000002c4aa3a5ba85e92ef4c0000000000000002da5e9e37968ea7bfd00300000000000002da5e9e37968ea7bf0c000000000000000297744a43e9d7dba990030000000000000297744a43e9d7dba9dd00000000000000021d71141908f9e2cb3300000000000000024398a6a7dbfc25ffb703000000000000024398a6a7dbfc25ff7c02000000000000021c45208fa7fa57ba0501000000000000029f97a955846e3583650300000000000002fd09de84ff3883fc3b0300000000000002758778442e1859e42301000000000000028172132f603cee7eb10000000000000002cfb1b209268b575b990100000000000002c4414205c5b4557f4b0300000000000002ce9e4007e48c79d680030000000000000282dff953c026acbc7a0000000000000002d1819cbe4b21c4d4f4000000000000000293653152885ead66630100000000000002d3eb0ca5ec299fcf1001000000000000025d15977535d6a19f3e0200000000000002ceab8e0e6db734de7f03000000000000027196115de8ca08a3be0100000000000002a29bc20cdba231a0e500000000000000029e11a465e3e016b58801000000000000020d994f4168716b8b550200000000000002bbd3f7e4459667fd64020000000000000239b3708be4de11fa3d0000000000000002ba3f570fb23b21e7c10300000000000002ba3f570fb23b21e73a01000000000000028c55650c630a265aed0000000000000002d049803014834c946902000000000000021accdf13f3a2ee40ed0200000000000002af06b0a77a0bf0c4b70000000000000002dd9f1ecc42037bf5e100000000000000022638c821405d5f7f3b0200000000000002fd812735985acddfd20200000000000002b77cc5683a9e32dec90100000000000002c1f67e2d9140413acb0000000000000002834dae945a82aeae
8	\\x83010000000000000211158e017adce5612f03000000000000026754ba4614b56850a80100000000000002168b6b7418a2b7e7e90100000000000002fb20b04956a6aa897702000000000000026db5480ab3f140fef30100000000000002aaed45bbeb01b0d3c20000000000000002d0bb12487ea8abe8400200000000000002cf400b5c65d37ce94f00000000000000028372ad1736eb53efd303000000000000028372ad1736eb53efd4000000000000000263b7b878be1717f1440100000000000002536bd25dcb51ac9be40200000000000002b077f02b181be82f8f00000000000000025dd41a83d7608ff15f0000000000000002cc4a672566b0188ae30300000000000002cc4a672566b0188a7a020000000000000201acc970753cfcd1d9000000000000000251a1e996577892ceee0200000000000002e2cd0008b03d25cdaa020000000000000211baa4c220896cf36101000000000000027203f50fc500e0cd6e0000000000000002b471394e89ee3cc1180200000000000002f2f50d5dca1326acf5020000000000000238f2a75b5d368b81a102000000000000029b73187a262711c5b90200000000000002f8f5304a7f404e80770100000000000002b67f42b0d6dec7e33e0300000000000002a295fd764892a89ce30200000000000002731862043fafe1371202000000000000022c7cf2660ae927d6c40100000000000002de391b2bd466afbac001000000000000029b7151458d1510a549030000000000000249228270adf1ef856c01000000000000021f524b3140b8cea61702000000000000027a47260345fe93afcf0200000000000002eb093db6853b56fe330300000000000002f0d67776cbc4b69af600000000000000020b24a33095d21150310100000000000002b6a9b99f3bad8cd2140200000000000002c75194a76d13dcc1c002000000000000024c1c92a4c31bdbe57a0100000000000002f095743e4c85269dfb020000000000000297d92dbb33046af34202000000000000026c8bc50a7f91e41ea40200000000000002f81ffa384c7a63c6240200000000000002919da3634eca0bd7aa000000000000000213dc381449d7c1efb102000000000000023756e2ba400739fe4d02000000000000026fbdfa54f1d24e886702000000000000023d48911ea4aaf76cac020000000000000235769ba2677931d07303000000000000024c35df5e1a19caefc6010000000000000206d05e7f0e838df453010000000000000299dded2a54842a48030300000000000002645e3c66fe651b97110100000000000002c539127a8ae8e0d6600300000000000002d46ad9a25fdc9fb0d80100000000000002a10d7590187d6af0a40100000000000002f653464e0d8328e71c0300000000000002f5c4ab1d57bc5e352f0100000000000002523f4b2caa74a8725f0300000000000002330357cf91275ff4390100000000000002350cfbc3cbc9bccc4b0000000000000002a9c376a27a2d09e1cf0300000000000002a9c376a27a2d09e15c0000000000000002923b95ca484422fbe00300000000000002923b95ca484422fb480300000000000002d1f7af457bca99f21b030000000000000234d02e2ef98a57477802000000000000024f17b31f894e3bc54402000000000000026dbe33336f02c5b5480000000000000002f09c872b7c379d48cc0300000000000002f09c872b7c379d4860020000000000000296f3731744f6e0172b0100000000000002ff937c0cf8d2758ba8000000000000000225c9eb520a9d27d15a0000000000000002e4c39c87bfb174b9de0300000000000002e4c39c87bfb174b9b701000000000000026ba75d76fc98967f3a000000000000000273d508a92f9f69fbbe030000000000000273d508a92f9f69fbbc0000000000000002cbf0115d114a4387630200000000000002b772f7360b7218d021030000000000000225cef49d45b639e3d00200000000000002e442430a35c94ff95401000000000000027edecd4fa2a8d8970f0100000000000002e4a886160add0bacb80000000000000002740d0502f178674f3f02000000000000027770bbcb3e95ccf2c00000000000000002adbdf275e8e61987c10200000000000002f5af281900e16e30c5020000000000000235d436403b4682607902000000000000022e82353a68ed58deeb0100000000000002331c7d03354cca71620100000000000002c6be8fbf530d2acf8d0200000000000002a6ee8d11569391e2750200000000000002c3fcfd107473dc6d47030000000000000296f1cdd6a9aff7eb76010000000000000210be4d1c7b48ed82280000000000000002bc3dfe69147b266cac0300000000000002bc3dfe69147b266c53000000000000000238fd79bd1d015adfd7030000000000000238fd79bd1d015adf1d0100000000000002f990f9bbdf3864e7640000000000000002006bc71697bbf422e80300000000000002006bc71697bbf4226f030000000000000292ca4c5285f47dc7780300000000000002c1390a2495eb3fc1240000000000000002f0aa6a571a8e3fc1a80300000000000002f0aa6a571a8e3fc170010000000000000288020744ea571fef
9	\\x060100000000000002ba85da62e3159b9e7e030000000000000229c33066e1c859ccd600000000000000025381c924125810c84203000000000000028c9ca491e53f5fdc5e01000000000000020c571d72d78d1adec3010000000000000254751a6b25d516ce1600000000000000028b7bad41171aaabf9a03000000000000028b7bad41171aaabfd50000000000000002fb7b481b919cfe2de700000000000000024afdfb85ed519ed629020000000000000228d329d1384e1df0b20100000000000002b4cfed9db8051fb377000000000000000271c4f16482976bb6cd000000000000000201df1a05b6d1721cc100000000000000023094f9616f0396f16c030000000000000216735071c0fff8ce6d03000000000000026da88a99221997c55400000000000000020e6d7da27e32e7e9d803000000000000020e6d7da27e32e7e9a3020000000000000294cd369bafd78bfe2e0100000000000002cabce15166ea1ece5001000000000000027316d34a1d4e658a710100000000000002c41eeb215520ac3e0d0300000000000002f4612c0ba915da92790000000000000002aadf44003b83d0bdd20100000000000002f3786273e3bf90dc1d030000000000000200c55600e1800c135603000000000000027fdd46ab7e4eccdb090000000000000002b22a1e84b71530d18d0300000000000002b22a1e84b71530d1970000000000000002a3e1a916c5e8fa463b0000000000000002e99964cdcca898cfbf0300000000000002e99964cdcca898cfe0000000000000000247de9ca6e953bff0360200000000000002ab6e81b8acc13ac51000000000000000028e310a2282976fdf9403000000000000028e310a2282976fdf9a00000000000000020d370ca2be2281bd3e0100000000000002029eee7e070579f41f0200000000000002d4738c63515cfcac1500000000000000029f2c643971d1fed29903000000000000029f2c643971d1fed20a0100000000000002d7b18b4f2b92d98ca200000000000000023e969d644bb45db6600100000000000002523d51418a92a391b600000000000000021febdf8d1dcfd4e5bd0200000000000002f1c26933bd0418f25703000000000000023b9d74cf4df980dfa80200000000000002c428947500655a9f9c0000000000000002239b282b16c32676d5020000000000000253129f2d343e42fa8902000000000000029f687868221f8aa76c0200000000000002abbb87a3d4e147f6ad00000000000000029ac70666fdeb26937d0200000000000002c0a43769e6c688a697020000000000000264d823be9de781e04200000000000000025897759cf5f8b6f0c603000000000000025897759cf5f8b6f0e90000000000000002f7d476ba202199dd5b0300000000000002fe8d6527b03b86274f02000000000000029e337bc521b939d77b01000000000000023808fbde3dfc23f7d30200000000000002ab50aa05fdfd693f1801000000000000025b36b50e1244c6f76701000000000000029006f10478b2172c4001000000000000024b1892486da394b67800000000000000028a074a0c11fb564283000000000000000291bd360f278bfb4dc70100000000000002079d7602c6e6cb7974010000000000000252534035306da9e95d0100000000000002a00a9b050318bdbd030000000000000002b0b5b9418e3ef5bd870300000000000002b0b5b9418e3ef5bd41030000000000000257d795427bf11aa9220100000000000002d23f0f2bb25a5f5b19010000000000000277f45b2bdf9f214a5500000000000000023d9a996b32f272c4d903000000000000023d9a996b32f272c48a00000000000000022eddbfac1bcb12f1290300000000000002e7c82c5119f75f9d400000000000000002fcda1e317e2b964ec40300000000000002fcda1e317e2b964e8602000000000000022ad913b40fccddf7920100000000000002c1fbd86a500b96f96e010000000000000234bc93107a810e58360000000000000002443cb94bbc45c17cba0300000000000002443cb94bbc45c17cbc0200000000000002138272b5d0ea43ed2c0100000000000002c5a2549a0a1ceadf730100000000000002e050738a596affa3810200000000000002b317081903cb46330c0300000000000002e1eb9503f8b7b91757010000000000000286509f4be9ede8d8090200000000000002e474da244e40f2c12b000000000000000200d037df6720ffeaaf030000000000000200d037df6720ffea0901000000000000021c1c823b7029ed7d7300000000000000023192464485d8b8869b0200000000000002d9377616a614e5871401000000000000022a3730a9576a48f508020000000000000281ad8d60c545b7a7210200000000000002961bbf43a1ab40dfe70100000000000002356eb4ad3037f0d1e6000000000000000216ef894ef96b06e0450000000000000002b0534964d8b5f465c90300000000000002b0534964d8b5f465c600000000000000021b1aab12947ac8c52c00000000000000027a9cfe44036615d4b003000000000000027a9cfe44036615d4ec0000000000000002d0a4142823f057317603000000000000026aaa20a46bdbaba9
10	\\x2d02000000000000022ed99c35060beafa
11	\\x680300000000000002d4d558386555b4484b020000000000000258efa411d7411a9559020000000000000214789dddc34c1ff58202000000000000025d7aef1bec5df35d65010000000000000282e00209520082821f0000000000000002f8d79e61109997aca30300000000000002f8d79e61109997ac5d030000000000000257164705131926b5960100000000000002fed562dae08df8e6270300000000000002542a3939f6693348820100000000000002deded10b840c72195d02000000000000020c02072a30edd8984f03000000000000029573648e85cbdaf80b00000000000000026ff071120250fcca8f03000000000000026ff071120250fcca0e02000000000000021e6a020ded081592b50100000000000002081e337b1c62b1dcf60100000000000002f3444f0b1d4358176c00000000000000028fb56e522694808b4d00000000000000020740ee3168c7f5a2d103000000000000020740ee3168c7f5a22f000000000000000217f8d72b8d4080fcb3030000000000000217f8d72b8d4080fc0503000000000000028cca6116b3ff7a6f250100000000000002bcb32b93df0c3da374030000000000000278b33e40777dc6ab660000000000000002ea90a7b645adb1cd3c020000000000000216da802227f7428046030000000000000273ab1d23b3e24cc6290000000000000002842f5c385325febdad0300000000000002842f5c385325febd5b0200000000000002e30b0850b62fd5ea9102000000000000022f434493eb6ef2f8d60200000000000002d6035b6a14813b6bd40200000000000002c7b80c269ed8ce74190300000000000002e6a9bebd4e2472eafe010000000000000266bba3099c68344c6d02000000000000026f41f84954e9c4bd2a0000000000000002a533d21d88add2e7ae0300000000000002a533d21d88add2e7690100000000000002b00e1c534fc24497ff01000000000000026896895e750e22dea60100000000000002498f5ddf81bf89eb1300000000000000028cd2760e1e2f654d9703000000000000028cd2760e1e2f654db2020000000000000279c5e27861e6997ca10100000000000002df5fca20ee1acf39a9020000000000000249cc0c1b27ec8feccc0200000000000002047d9e6ac42e51b4120100000000000002550859701bc2bfc00d0200000000000002f6505246161ae2a9ef02000000000000025628955a83268e79280100000000000002c3844572b0c065a31e0300000000000002932fe3c15d2c27df5303000000000000020f33b4366387c08fb9010000000000000209c68c3089bade3abb0000000000000002c09354f673d6f5fd820000000000000002a1887a63d0e6b66a8b0000000000000002a9c3f3acdaabbace130200000000000002bc84f05f8c950987b50200000000000002ed27783dc629ff470c0100000000000002c720174ff86f01ded5010000000000000251a33d128d202717af000000000000000265a7d7225f066e90d4010000000000000272cb0a33f3cd58ee340200000000000002408b695e3d5852be260000000000000002c5ceb3075560ffb9aa0300000000000002c5ceb3075560ffb9b30200000000000002166f345748d31cd7ab01000000000000025b2a84bffd0a35cf3a0300000000000002d31ed22b1d7695ed9e00000000000000021765b5a4e6c3a9a79d02000000000000020f715704dece6149680100000000000002a208d9c113e789f9c500000000000000029316b883888048905f02000000000000025729ca4e0eb93356a50200000000000002a63d0b7cd2ec81b7f200000000000000020873762795d237d92b0300000000000002ed51b515a98e01398b01000000000000026e0e4c7be2b004a84a0200000000000002a570c25fff6fb1974f01000000000000020951aa2a2deb20b6e00100000000000002c51d411c4bda8376df01000000000000027c70ca0565e87a81710200000000000002d1b3d80daa2aea6e980000000000000002206024007f300c9115030000000000000201d64a9d1956cef84601000000000000023009d405306ca3c2830300000000000002857b5253799e2058520100000000000002dc147d548c48436608030000000000000299b1df36aad442c80302000000000000021999d042a77d3f846a0300000000000002987acb6565ab8a7dea00000000000000023ea96e1120a9bde96d010000000000000229a43e175df8834eb90000000000000002cefafb0a1f627aaec70200000000000002edbc5f39f1ea91be0e0100000000000002f2777d3aa8f7334c4c0300000000000002b5c40cd01f9351d73a0200000000000002b2ca5f73e59e8994f70100000000000002ea68db019d4a6264fa020000000000000211978908afa9be8e4201000000000000027153db12a097b5d4eb0000000000000002828fb524ff873c445800000000000000020d1379810e9749b7dc03000000000000020d1379810e9749b70b0100000000000002bc116d0f315b47afdd020000000000000258fe450085542c6e1303000000000000027488edbe465c7af90400000000000000022bd6d4529dc7d0a0e90300000000000002506a52248d33b180
\.


--
-- Data for Name: rinse_labels_groups; Type: TABLE DATA; Schema: hikes; Owner: keeper
--

COPY hikes.rinse_labels_groups (row_id, cluster) FROM stdin;
901	1
910	10
1000	100
911	11
912	12
913	13
914	14
915	15
916	16
917	17
918	18
919	19
902	2
920	20
921	21
922	22
923	23
924	24
925	25
926	26
927	27
928	28
929	29
903	3
930	30
931	31
932	32
933	33
934	34
935	35
936	36
937	37
938	38
939	39
904	4
940	40
941	41
942	42
943	43
944	44
945	45
946	46
947	47
948	48
949	49
905	5
950	50
951	51
952	52
953	53
954	54
955	55
956	56
957	57
958	58
959	59
906	6
960	60
961	61
962	62
963	63
964	64
965	65
966	66
967	67
968	68
969	69
907	7
970	70
971	71
972	72
973	73
974	74
975	75
976	76
977	77
978	78
979	79
908	8
980	80
981	81
982	82
983	83
984	84
985	85
986	86
987	87
988	88
989	89
909	9
990	90
991	91
992	92
993	93
994	94
995	95
996	96
997	97
998	98
999	99
\.


--
-- Data for Name: rinse_own_values; Type: TABLE DATA; Schema: hikes; Owner: keeper
--

COPY hikes.rinse_own_values (step, column_name, row_id, record, value) FROM stdin;
publish public.hikers	remark	500	-7290239878118562489	back soon
\.


--
-- Data for Name: rinse_program; Type: TABLE DATA; Schema: hikes; Owner: keeper
--

COPY hikes.rinse_program (program, explanations) FROM stdin;
\n  CREATE MAPPING tidied FROM hiker;\n  CREATE CLUSTERING groups FROM tidied BY duplicates(name, model => '{"version": 2, "blocking": {"keys": [[{"of": "name", "cut": "whole"}]], "words": ["name"], "learned": true, "rare_word": 80.0, "exact_keys": [], "blocking_keys": [], "largest_block": 1000, "sorted_neighborhood": []}, "threshold": 1.0, "comparisons": [{"name": "name", "role": "identifier", "column": "name", "levels": [{"weight": 0.0, "meaning": "different", "similarity": 0.0}, {"weight": 1.0, "meaning": "equal", "similarity": 1.0}], "method": "exact", "frequencies": {"stems": "1", "terms": "1", "values": "1", "present": 900.0, "records": 900.0, "sampled": 1.0, "distinct": 900.0, "collision": 0.0, "mean_bytes": 32.0, "rare_share": 0.0}}]}');\n  CREATE MERGING merged FROM groups SELECT sole(name) AS name, count(*) AS trips;\n  KEEP groups, merged AS VIEWS;\n  PUBLISH merged AS public.hikers	{"mapping tidied from public.hiker\n    CREATE TABLE tidied AS\n    SELECT rinse_key::bigint AS row_id, rinse_out.*\n    FROM (SELECT rinse_key, ''::text AS rinse_part, rinse_a.id AS rinse_a1, rinse_a.name AS rinse_a2 FROM (SELECT t.id::bigint AS rinse_key, t.id, t.name FROM public.hiker AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS id, rinse_a2 AS name) AS hiker\n      CROSS JOIN LATERAL (SELECT hiker.id, hiker.name) AS rinse_out;\nclustering groups from tidied\n    CREATE UNLOGGED TABLE rinse_keys1 AS\n    SELECT rinse_key, rinse_out.*\n    FROM (SELECT rinse_key, ''::text AS rinse_part, rinse_a.row_id AS rinse_a1, rinse_a.id AS rinse_a2, rinse_a.name AS rinse_a3 FROM (SELECT t.row_id::bigint AS rinse_key, t.row_id, t.id, t.name FROM tidied AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS row_id, rinse_a2 AS id, rinse_a3 AS name) AS tidied\n      CROSS JOIN LATERAL (SELECT name) AS rinse_out;\n    CREATE TABLE groups AS\n    SELECT row_id, coalesce(c.cluster, row_id) AS cluster, m.id, m.name\n    FROM (SELECT rinse_key::bigint AS row_id, rinse_out.*\n    FROM (SELECT rinse_key, ''::text AS rinse_part, rinse_a.row_id AS rinse_a1, rinse_a.id AS rinse_a2, rinse_a.name AS rinse_a3 FROM (SELECT t.row_id::bigint AS rinse_key, t.row_id, t.id, t.name FROM tidied AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS row_id, rinse_a2 AS id, rinse_a3 AS name) AS member\n      CROSS JOIN LATERAL (SELECT member.id, member.name) AS rinse_out) AS m\n      LEFT JOIN (SELECT key::bigint AS row_id, min(key::bigint) OVER (PARTITION BY cluster) AS cluster\n                 FROM (SELECT c0 AS key, c1 AS cluster FROM rinse_checking_19287.rinse_labels2 UNION SELECT cluster, cluster FROM (SELECT c0 AS key, c1 AS cluster FROM rinse_checking_19287.rinse_labels2) AS l) AS labels) AS c USING (row_id);\nmerging merged from groups\n    CREATE TABLE merged AS\n    SELECT rinse_key::bigint AS row_id, sole(name) AS name, count(*) AS trips\n    FROM (SELECT cluster AS rinse_key, ''::text AS rinse_part, rinse_a.row_id AS rinse_a1, rinse_a.cluster AS rinse_a2, rinse_a.id AS rinse_a3, rinse_a.name AS rinse_a4 FROM (SELECT t.row_id::bigint AS rinse_key, t.row_id, t.cluster, t.id, t.name FROM groups AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS row_id, rinse_a2 AS cluster, rinse_a3 AS id, rinse_a4 AS name) AS groups\n    GROUP BY rinse_key, groups.cluster;\npublish public.hikers from merged","mapping tidied from public.hiker\nclustering groups from tidied\nmerging merged from groups\npublish public.hikers from merged","flowchart TD\n  n1[\\"tidied: mapping\\"]\n  n2[(\\"public.hiker\\")]\n  n2 --> n1\n  n3[\\"groups: clustering\\"]\n  n1 --> n3\n  n4[\\"merged: merging\\"]\n  n3 --> n4\n  n5[\\"publish public.hikers\\"]\n  n4 --> n5"}
\.


--
-- Data for Name: rinse_seen_tidied; Type: TABLE DATA; Schema: hikes; Owner: keeper
--

COPY hikes.rinse_seen_tidied (input, chunk, total, digests, keys) FROM stdin;
0	11	-45993149958576961094	{-4280943402080036226,7247208369188073976,-6969232341089445791,7570446058622770561,45106258741704488,-1082412701915139341,-1692248340982612967,8432597505797752704,-2442611960477430670,3072809476949548894,-8100681871049939040,-6794910703421467137,1000540537723311295,8689810498435422368,-8080164665306039549,-8565388405434576329,5478627576828744838,-3461171087116819600,4684444114070614051,-4684362988714149057,-5564684880026468093,6571030900015101080,-5110743927329704618,-3659048812041690975,908856973755099802,465916327120276391,-8445619250956473825,-1732110150582421298,-3368443154252278183,8405610225557906105,5623889655832101991,-1625977229637222442,-6261134622357037331,-4410766907718998625,-5340759683738341173,1622808061771368809,-2616965583569394921,4244556474293376167,8487159118422743224,6865070121445891112,-8370034591270584440,-8515113905070439697,4883720268980162493,-8165656458062038541,6163713447780742495,7480641785415226277,-6862208746538229840,-3446729756544717872,7894256799205418477,5424556812063925831,-2001704434562618667,-2217138345631577612,-7713604148472597464,-8390471445410468197,-1896307441206811602,8862725977261765976,-1082666457382111166,468959696902834407,-5525611002258894333,-8786859435856946428,8496130475756143239,-8979054208103804046,2914980878930075797,-1755781309275536846}	{704,705,706,707,708,709,710,711,712,713,714,715,716,717,718,719,720,721,722,723,724,725,726,727,728,729,730,731,732,733,734,735,736,737,738,739,740,741,742,743,744,745,746,747,748,749,750,751,752,753,754,755,756,757,758,759,760,761,762,763,764,765,766,767}
0	9	6745402791293014330	{-8555611916170234147,-656550262663032784,-1439001672308503215,1195152930111594216,-2206774689795472844,2844024599962863009,-508461036309000894,1737873499808873599,9108463263068694351,-9143468347167278234,-6315238508092175351,73694680147909016,-5432863388184405744,7183892588745175222,2728041271273909894,-1605873463448299759,-3807898734862098694,-8736625007385040036,2104913252859808288,8663259462511415015,-702415853067472498,8930684522640699352,3904908196794853926,8335012448536910729,399869357949524244,-3828451869928577476,-2876762472750802188,-2718259365511060740,-520843987061981508,7349501638898819247,-5336560723349742082,4848260218733441781,3973833526561761924,-2383782110778691399,-7292815572135608692,-5785788681724261759,2247292222777622398,8308383215890528432,-6074831164586668447,6746255528839868660,-3349098071288326359,-6510383739138680694,-1968415433694401968,603368806907505965,-6675245861916949059,3922586144450380604,8798953152353753494,-4786475238178919341,-746898503489756188,-6768521163015211546,-6141807853738141569,6657415003459185493,8315103058429638915,6429957535055667782,-7917018364130450543,-1448792462472967520,2318968788985484544,2329677306725970889,-528271715546189769,1435927769581384388,-8122077172925508843,4661321683774662850,7492106244864386093,3988585277406631900}	{576,577,578,579,580,581,582,583,584,585,586,587,588,589,590,591,592,593,594,595,596,597,598,599,600,601,602,603,604,605,606,607,608,609,610,611,612,613,614,615,616,617,618,619,620,621,622,623,624,625,626,627,628,629,630,631,632,633,634,635,636,637,638,639}
0	15	-2546197323968219249	{418339428750257323,4486520507570915222,-2937408379383244058,240556574044133964,1538706270720968799,-4786136609255913878,4243193205356350134,7034750208785252192,-8369792409867310041,7676776300539124461,1547392667569328323,-2233015209120035598,5209073309881513240,-520901960308830399,6757628942466900891,-990703336186891379,-656460203876965377,-6893924342245731862,8299441496721273772,-9132871167959644335,-999440038297874862,2155643898853212143,-597338563959107903,7897895250968944614,7906069394823001957,-8153306027729632494,-6657203135935684125,-2339051042757986263,-3664176577373047052,961370181197182400,6611252960543988927,-5661144986630270333,-195561964509203945,8488899752098511468,-5459229616994364618,3636409214625608546,-4815482970354666765,-4663710387754940480,-6476769004941210578,6327160537920544897,-7779649491962676177}	{960,961,962,963,964,965,966,967,968,969,970,971,972,973,974,975,976,977,978,979,980,981,982,983,984,985,986,987,988,989,990,991,992,993,994,995,996,997,998,999,1000}
0	3	62934309741972734000	{-3712992601887581795,-7496661467249103333,-1330790958959542407,3349737670566032924,-3276917686952147532,2369305118846915054,8216531640306149203,8902914430553735840,-5537160619087521747,-1605038387653342997,6312504106796154077,4059514240148956702,6021336022742572790,5694994289433944020,-4799371437534742334,3042154051746914369,-2933348553428175678,-6165517194554489873,-8796245724553670617,1469143287107797710,-3104875298352396342,-6040807240789172998,-6128442634152448518,-102488992949698774,72814985490664707,3491154895939684722,2966703463686268861,5962776374877257842,-944224013660862987,7775897456094767758,728421726924142080,-2828538034273521717,-3596145991891339338,5463076795719832974,-7665046117496337999,-6471383451239142967,7315197526865876512,4453514922742687168,8509834176278765688,7154455002560417835,5998669671659125888,469541795182834307,-6103811187286976747,8461309694602150451,426849933925035769,6280387198522655208,3193144637717808423,6497672104541693206,9127152305906439055,-2793908830908015244,-4695442713016672031,3864334198889757994,-4217637519686220992,-4169147959453094427,6528533791928146415,6245613210199051374,2722247917142661103,1672606726066591878,2674999378651713158,5910706362821235436,1464503507269160873,-2399661993950135554,356019547079928042,-5376357814596438468}	{192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255}
0	5	-17406398825551571518	{-8708143668960581364,2453310518958269652,-3764709768857759142,-5148937955884792271,5969400842331753163,-6449966290079487142,-521673289633106121,-8905450488415357446,7902240191979077781,7123957471243971768,-2174679435693833808,-3053441396543661602,4704270202455276431,-4552130233545498809,-7401097562526764302,-5481526244128036030,-7350952240334157322,-401939840790243984,-1352665867210152819,-8944348132451157903,2036886312204916377,-109129004383868407,-1573007154758399348,-72050745934019725,576648177066145363,8248536200480951335,1170758059209667411,-1606692489628607125,-9170420327332291448,8253028207872500707,3510885826391354959,5343874587854482579,-7877180052880353792,-6870196878621837129,-2418898812010470788,-2361858195550968788,6071020019721182877,3193063587934851419,5179565687950083402,-2774583266585907927,3488334583502188759,3883843947032714458,4082892454157060829,5821312388128702763,-3228557067054617776,8307390001052489175,-1647528371707324660,-6438612262504528942,5061035895062701179,2766227674255804439,6845973835880210255,-1829027835363943072,1845694561578508860,-6651131601847449917,-957888308672653802,1869178060666959148,-7780288398616667178,1090289511825315611,-6062598054256733218,7709907880888881007,-8835064456336394256,8391291481913088018,-4250060834536853261,6419219538487799381}	{320,321,322,323,324,325,326,327,328,329,330,331,332,333,334,335,336,337,338,339,340,341,342,343,344,345,346,347,348,349,350,351,352,353,354,355,356,357,358,359,360,361,362,363,364,365,366,367,368,369,370,371,372,373,374,375,376,377,378,379,380,381,382,383}
0	4	-50509613563490886573	{-4968417065149996284,-5818904606544940415,-1593347422496374350,-3367456537223167993,4924707805893252233,5984836707055784927,2887596300515291444,2754197626372811696,-2859774357622831720,-8876449226504719331,7385895630805928886,-3338400965640653078,-5708389422087705858,8564961155738448184,-7747013711044504561,-1187227360002216208,-4742724772856785534,712356717258481978,-1972885691567309117,-4356496413015545717,8973500980016464131,4494627123181159483,-3561328381213270746,8017515419603683124,2032349694978153862,-961504626690045800,-481845673792200746,3511058466930440400,3416735708471355478,2132187133362399212,-8518757510072457822,-2324959176966791735,-8269404713347295943,3919208247388417635,-5034413438698104361,-2774974025796191097,-6300463681627060955,926846097585381409,-8474814513113905992,1862772375564862239,4605107678226380059,-4676304040741527682,-993884833676967679,-5786083841289424783,1141688921177529934,-6539382974943171004,2822883407940059960,556136010468148089,2443680310080635583,-2426574811603437319,-7943061177411683349,-3591450007172537203,-4198491233952210307,5665531361696419941,-2568385886127243647,4320246777820373767,5636188838579603877,-5303877831757480099,4355061092713079773,416767256507491145,-7448794258590064738,-4664070691885937785,513943810704440865,3892112662098395071}	{256,257,258,259,260,261,262,263,264,265,266,267,268,269,270,271,272,273,274,275,276,277,278,279,280,281,282,283,284,285,286,287,288,289,290,291,292,293,294,295,296,297,298,299,300,301,302,303,304,305,306,307,308,309,310,311,312,313,314,315,316,317,318,319}
0	0	-58763539289962524551	{2250376050555412915,-7911059840176134441,-1547422543434522170,-3233055352714092417,6395071610631206967,-2606378821044079151,-3243336789191958959,8207448949304732974,-7741956581604124616,5841838648023929901,-6842922282080050466,1569333968554675947,-6911232202334199040,-3717081497401555181,7722150372349677311,-6413162918530313243,594058109137939841,-7178844505283457477,-409617904952796163,-2771253026240068704,1875596883229629232,8155276063576026849,-992599456316897565,-8321140840733723236,5758586411855464328,-2257444695429752383,2130014159685091265,-9061284878629915183,-2047908687358431811,-2996812756244308850,-4223474983032448520,-861416125220278357,2396842545500130832,-8997803516317483872,7608945527663906865,3440512285385848761,-3047067223618454005,4752979172957536997,-6470861169317490168,977566445637690308,1362015532540026874,-1699823686224507066,5762558629942455751,-8836977031111579261,4509370116134712448,-5199745925152288684,5707184537360554363,-9106807767171407171,-2450758229285253634,-3855457928365322255,-2780572355919854067,-2957154084879724259,-5584490168326586621,4993553764886301633,-8924209811613820783,-485952039924296365,-2134045904220038665,2431406857912660331,-2092218234112617147,311313838788414282,7640513681867606948,5513355731643668798,-758057421573995316}	{1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63}
0	10	-45988701718699849450	{-6752610170746298467,4863668141422631203,-4179081567004444266,-3461567632690534451,-3476390119981192490,-7240773120669869974,-677663839148695698,3350391329975326374,-5486591195675689149,-3470007281351166134,4934363722906973850,-1925038606053725855,3189711328660328457,-5840115953105902491,-8730313112928838430,-7694376251306945521,-5008342910818393985,-9096101196668746606,7261080610754460415,-3105039667285200003,5610830179057612105,-4437069202764587477,1481497220116486896,-8638711456444156383,-1695429242960350826,-2978864506037450429,1834298684094083044,-2278512848036038887,-8181653403803019314,8168974221325248944,6155013495053474082,-3286897528830068946,-8297252739664537192,7801275000313152484,5579098861041931110,-364796662743034337,-3872503024639879314,-2051835213734459571,5539484909574403141,3069072332364890938,-4031356065411533880,-1630644767778779999,7427738379803194216,-6418971169883751194,-2919256667608686140,-1947969343152139307,5181255342860012412,3682645267402787939,-2250042430518165358,8165705717333268069,-1289195810296950575,-2067778219283763773,4183945434909663562,8529607290043285123,641565959135048475,-4379325406691221437,-3036611806232603803,-1712389557923950830,-1675188065543491833,-2977087489404115586,-3123531903314463164,-3978851729083578277,8357920362045787684,4667893378326521379}	{640,641,642,643,644,645,646,647,648,649,650,651,652,653,654,655,656,657,658,659,660,661,662,663,664,665,666,667,668,669,670,671,672,673,674,675,676,677,678,679,680,681,682,683,684,685,686,687,688,689,690,691,692,693,694,695,696,697,698,699,700,701,702,703}
0	6	-24844149122790362535	{-1803957317152560220,-8600216329565376084,6237675979681876265,-4978687054692363925,-1392175000411205702,-1670754032303167161,5534058066154042055,-2638720079291488452,848355090924710846,3499423693228252352,-6698043412279077471,-6970996032267734309,-5424168263319669670,6973828858707132197,5709718656902205604,1411185751675578624,2066414920032003111,-2456356080841259740,-5526408806566892137,-8531056790824923172,7897520917727064396,-2986933466098067678,1739568197022630633,-1890804229391810089,638645481053332184,-3386851202022025897,2117007094672669552,-7303142999905403810,-7112371222361634487,-4674558120149650276,2412169690593488855,8353522031737162836,3105447909752109485,-5220633875533479283,-3606328156300439525,668055901621793032,2219541074783217529,8660279233922839700,-5925193675324323217,-4690391142971086165,3593118806424982622,-2563412260612328921,1768400107466051963,3014815416957858038,-8777264699459047911,-8391873084280530573,967013205365280575,-2754764014886872839,3040057057457520953,6034298970198400437,-6494645637622345414,-1572662687729884746,2198372875067012384,-2946302992635898555,-2276090688036821654,8610962167724135996,4599556893182643866,7515356940750463753,591521336757787921,8367923537809011570,-214739723045052076,-5023941673941614149,-1816940890764187985,1083420654444601424}	{384,385,386,387,388,389,390,391,392,393,394,395,396,397,398,399,400,401,402,403,404,405,406,407,408,409,410,411,412,413,414,415,416,417,418,419,420,421,422,423,424,425,426,427,428,429,430,431,432,433,434,435,436,437,438,439,440,441,442,443,444,445,446,447}
0	14	30375596722890002255	{-333784701538608632,-6637716691063428560,4094870683196161843,-3657823910845703779,-850408293079017042,-384516582456639553,-7426142459472314733,-5855800729371710778,-2353725047215032565,5564481924748573897,-1101806479547747369,-6589505819096033555,8031689547617624844,5201263832013061757,-2393837423243691678,9113392541589405690,1693262158195501650,4890988827720675227,583849687786498620,4601536187217605004,5613279644999724178,8865992321898536681,1664349013859589446,-450489572094444053,-7289384453874739192,-2133004261860049482,8990779567814350497,1446501179947873131,3374946281641183561,8034495612626886360,1534412381209635138,1781032925606962027,4152242893943782461,-5661063549350171811,4772099019630489774,7994679696557164201,3636442371675621834,-5647106796333387316,-5816561132360024434,-1423273363954211069,-3664357413394210544,3492022762706267802,2343825736904033905,-1190716939576450048,-3856795489623144081,-4102724966667402853,-6831045506970458313,4017663590478634180,4625068890561419637,-6899208702195900242,1205810859798814613,-1584742605882011181,8600204635950252132,6004359850769604881,-3086623510525578402,-6893971694953315041,762308344275114472,-5123247057245100612,8650656644443843023,-994227122885767987,4534698395071658307,-5599853051202339273,-2121446391562924961,-1542699570124989379}	{896,897,898,899,900,901,902,903,904,905,906,907,908,909,910,911,912,913,914,915,916,917,918,919,920,921,922,923,924,925,926,927,928,929,930,931,932,933,934,935,936,937,938,939,940,941,942,943,944,945,946,947,948,949,950,951,952,953,954,955,956,957,958,959}
0	13	12945072876990401527	{-242619813945711129,-2438763493694660251,-3917929076664806,1383507455003574274,5995802492742660743,-4882994720194851766,-6108598576996899546,1960352822414375524,-6844242980404159415,5725665166520526082,-8132482368910870906,2638873140523095346,5862294551910358100,9075418301471190181,1681330066184390663,-2899793241609803493,-6497463448372406343,-3115359498291222287,4959441426230340126,8462572215499551062,8012592897297707194,-7122032783237580932,-1524061466716208526,-4338249196067094239,5657674926041432101,739669539405581710,3983146989328913142,-4435279730895286322,5826803973422232612,3894508874188951211,-2320559535973872040,-2673454218079804321,6413698817571007438,-454904990347719506,6850489204368717837,-7132503037383145635,-6054423454086419791,-1825200561551882042,2353493584015179229,-2314893130112437761,-4027413402454951601,5431860004688130975,3037979423804420321,2965388795228571752,-382988026347787688,5925527791655226318,-1054458802550671822,4364158291430695008,-8448602332926334667,6535238238651618982,3950315600625851343,6441081949952008866,-7010891849050148636,-6513769490736330169,2026328154709194375,-5933551276503657475,-4420589167161680123,-7519668372781632769,-6205466561390859844,4223873552444114489,5615730884550026424,6029357837978790578,-3067927147525191688,868020512509915060}	{832,833,834,835,836,837,838,839,840,841,842,843,844,845,846,847,848,849,850,851,852,853,854,855,856,857,858,859,860,861,862,863,864,865,866,867,868,869,870,871,872,873,874,875,876,877,878,879,880,881,882,883,884,885,886,887,888,889,890,891,892,893,894,895}
0	2	44911939214852054038	{6173243716499297755,6006870807024514132,-809838415022661530,-1434937208303399464,8799102471000143841,1622258921604709342,540245977016217378,-1275100592201367468,2790990444953199130,4660665750742118365,4554873450385075812,-4570997890192029164,9036241853695425069,-955294465379782091,-2778919024111893253,-1287602159813834798,34269088891836817,-7400059063618202560,1973861757379427546,8770808503558244167,-5506243936578253565,-5163077344922064024,359496399502248223,-4831588390006642450,7543439885336044462,-2183660393982235004,-2758882324329688092,6861507400799612110,6617773547544633469,-7082602094877487566,-3091080558923156950,-3297184530375873782,4831192679535984501,4655027048846652265,6596690337525837307,711920737195934399,5779039278921529524,5769820146264061198,3671469153922287533,-2219169053345696680,7386060927618512170,-8901112100953801105,2713623391350234392,-8572663778422936362,-2292486256202091582,-8413773589401517779,1383153497153211608,4388167658537799016,3237503122236901130,5347282241151980020,-1813599473939440389,-3129481545707763191,-5647099509609933027,9160375319152585967,4011184603535962690,-4441554016762215124,3194076554935071600,4948358963346489813,4260390947102149547,-3515444700414764120,-1154275798512160391,-7520610797181579556,-6176632471760677966,4745924115439270773}	{128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191}
0	12	-4768841112948452744	{-3707145103849871351,3090666788217128849,-4859021346488768151,-8273172773388584347,-4635792097283202850,1002256750751394962,4596628372203279596,1385154214464149368,-8629057107097916968,3399061021386672516,-8938180103658245966,5679573640756260765,-1766157663420306496,-6067891541919189967,-2668619322689998514,620796839339351298,-4949198204957146359,2835022517959468566,-3430486740128797299,-452205057599010761,-4240555063049605889,-7251532814953942627,1916428610782395312,6779151088868957424,7616687829985558837,-3030562289131229777,8378785336010664022,-2729728195370501152,-3698172745856848115,-6159332779328513638,5178539623026180276,4604331934403979343,6251980998727248993,-5310133314271917503,-8091113433931501893,7133141732082822086,4496574873700361788,-1320538513512063150,-8845814741033440125,9091620343972227209,2129559898445746764,3880968759951761296,-5765951246806588798,3273601130479671453,-3849462772403297925,-2710915767070980771,-6062499058053578784,6068664182174390931,1682659564821470484,1469849045774494267,8440826158250073574,-6057732325809776569,-5866087633435891431,-3906140751457253720,-3406929879461131919,1168586580461914059,6042001870693798946,5170102218046078631,-1645172198715903103,6263462371951127318,3528853535087801600,1874439181214259408,9150096510041091586,-643612050845228353}	{768,769,770,771,772,773,774,775,776,777,778,779,780,781,782,783,784,785,786,787,788,789,790,791,792,793,794,795,796,797,798,799,800,801,802,803,804,805,806,807,808,809,810,811,812,813,814,815,816,817,818,819,820,821,822,823,824,825,826,827,828,829,830,831}
0	1	13173469635199043438	{1984560057968472339,7995737223813543007,-4749004345750648625,2351675715161456832,-8582933150392250788,3092539230577795563,-4091670342461072256,565815734742246397,2687998032854798998,1295753271382643884,137377483152695817,8494003624572999540,4089954634739596136,-3673827614572181433,8312986302603140159,3043495626735683409,57578122128185187,-6212040512310997013,2619117307604985611,-701623750351390973,172207388967441814,-6266945999219947371,-1119688546168471049,1920935998678004728,5800573619092496506,8075196508964091371,-3458151978779822222,4453186244605881218,-8947007057741548166,-5510265061586266508,-8990626985815711901,2900934626993364458,-6154028922420234536,-5873492339184768863,-7289734028519935127,5540449873235997235,8875600343728033237,6574429110612446128,-8044255886705608132,-455723754495259896,258431161438236203,4704587161318303066,-5158724485598869583,-6490016649257787473,8790088093070200828,2656811569608566228,7248852010584083668,1239907571365934649,-5028345079470383052,-6560925510099242051,-3466867790032168825,-5298911476925028843,1646954310803748760,8449687832238199028,7532455172927201875,-4732572468776983688,-2673487217964917803,-4076600382759950766,-2384975378680340026,8213092776639943912,430782119190828320,-4989542966516366653,8861910267439430138,3079793188216520811}	{64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127}
0	8	31507298936737513397	{-1741400337696909115,-1667154792060577267,-2685555045517541499,-4504068552030371146,6760244846503051013,-3018616129703432736,-3019409710838310111,-6989073705487471601,381753341788417202,4235197915925568319,4422568547328989735,1786025299510148721,2256984424533482565,4112518374453675405,-4624202322664556938,6763113553742840296,8577799938005884516,-28793941589562247,8799558013052413113,-1993775718538117486,-1265987051742406556,2234896485571321814,7017898571690140406,1755550567175055734,-6957831338856955452,9220479267872939308,2942865437658163034,1380671172028018455,-4380316043119876500,5214474893584434139,-2110760730644911498,658449445613059820,256563615086565043,-6930420216640386021,-345319568071190385,4888597358936470449,5167413862802430775,-4626260961204936097,7646778243417137921,-6833053412498956577,7004312793625839813,-2233590486260930305,-3546146760974446855,-6021416486724760398,9095662328950339351,3620872536755998546,-3096752092492769808,1760793541809534711,-1482765171626359781,2833492601974025447,9121969808418341951,-4076276246223677023,-7903200368891549942,-7798957243630197175,-1505237284044945582,4695692010473619735,8237276856860056699,-8383105709712330332,6094895059286611725,-1016508800604710430,-1352451899150517913,-1371372028301330087,5066075990242349241,-8994367610394416742}	{512,513,514,515,516,517,518,519,520,521,522,523,524,525,526,527,528,529,530,531,532,533,534,535,536,537,538,539,540,541,542,543,544,545,546,547,548,549,550,551,552,553,554,555,556,557,558,559,560,561,562,563,564,565,566,567,568,569,570,571,572,573,574,575}
0	16	94551293399249621747	{-902139215224015733,3809905513832820737,1780581530831336155,8163698511560898313,6683015805403826188,4512378770446150089,676273017496511832,-899286360624109506,6874240352926415314,8664399354479376173,-6159671551404402530,-3238881585784324726,3470451944777217808,9184630506110914292,7546999774343074792,5016634537455247988,589610668015912312,426679016838487664,6169400115285706758,-6694743380323667457,4499920596853038210,-2508428528753375595,-2018285784671051296,-4638379423877884840,4386367692046208278,-3324158835702469303,-5151674698445502750,131971116775678794,4591129731509852911,7419361876252897617,-7410886105262061763,2604614037501495011,5391524232572413355,-343668426198091542,3610667049648864607,-7553280123714959262,-2967991574204431820,5184085116563832555,-3993315325843728873,5426828226292488748,1348356514100409676,2408388931126820301,-548447345724430315,5262001153863268600,-4015284413414306118,1992974814360117125,832986108723825527,6224754065795421126,8518171008744312642,5767925117461563104,3607749040848932460,-363688569703854215,6469860627706039979,-5161484286030148249,6036833464623868194,7050976731069297960,3008711848378326330,3098040037115148370,810150667994087671,675328265681366169,-6317337869111037987,-4810580677238647924,-6355670012907348184}	{448,449,450,451,452,453,454,455,456,457,458,459,460,461,462,463,464,465,466,467,468,469,470,471,472,473,474,475,476,477,478,479,480,481,482,483,484,485,486,487,488,489,490,491,492,493,494,495,496,497,498,499,501,502,503,504,505,506,507,508,509,510,511}
0	17	-5958838730722585514	{-5958838730722585514}	{1001}
\.


--
-- Data for Name: rinse_steps; Type: TABLE DATA; Schema: hikes; Owner: keeper
--

COPY hikes.rinse_steps (step, place, kind, identity, fingerprint, rows_in, rows_out, exceptions, inputs) FROM stdin;
tidied	1	mapping	public.hiker id	f3607ce4aabf622124b043bf0b1001ae;40364953672472971504,;121996853603246245312,,;	1000	1000	0	[{"key": ["id"], "via": "row_id", "input": "public.hiker", "origin": 981759909341586901, "is_step": false, "contents": "40364953672472971504", "numbering": ""}]
groups	2	clustering	public.hiker id	57ae39da72a3415edf39565a9acbe2d5;121996853603246245312,;161438832315518726064,,;	1000	1000	0	[{"key": ["row_id"], "via": "row_id", "input": "tidied", "origin": 6389752571672540033, "is_step": true, "contents": "", "numbering": ""}]
merged	3	merging	public.hiker id	6868cab754f3a9cea89a7e655bb7350a;161438832315518726064,;147066129277776346160,,;	1000	900	0	[{"key": ["row_id"], "via": "cluster", "input": "groups", "origin": 0, "is_step": true, "contents": "", "numbering": ""}]
publish public.hikers	4	publish	public.hikers	38f2a88077ec4b4e0e05fbe318f0927d;147066129277776346160,;147066129277776346160,;	900	900	\N	[{"key": ["row_id"], "via": "row_id", "input": "merged", "origin": 0, "is_step": true, "contents": "", "numbering": ""}]
\.


--
-- Data for Name: rinse_tables; Type: TABLE DATA; Schema: hikes; Owner: keeper
--

COPY hikes.rinse_tables (schema_name, name, relation, columns) FROM stdin;
\N	rinse_steps	hikes.rinse_steps	{step,place,kind,identity,fingerprint,rows_in,rows_out,exceptions,inputs}
\N	rinse_program	hikes.rinse_program	{program,explanations}
\N	rinse_corrections	hikes.rinse_corrections	{step,identity,key,column_name,value,corrected_by,corrected_at}
public	hikers	public.hikers	{row_id,name,trips}
\N	rinse_labels_groups	hikes.rinse_labels_groups	{row_id,cluster}
\N	tidied	hikes.tidied	{row_id,id,name}
\N	tidied_exceptions	hikes.tidied_exceptions	{row_id,reason,sqlstate,input,key,record}
\N	groups_exceptions	hikes.groups_exceptions	{row_id,reason,sqlstate,input,key,record}
\N	merged_exceptions	hikes.merged_exceptions	{row_id,reason,sqlstate,input,key,record}
\N	groups	hikes.groups	{row_id,cluster,id,name}
\N	merged	hikes.merged	{row_id,name,trips}
\N	rinse_seen_tidied	hikes.rinse_seen_tidied	{input,chunk,total,digests,keys}
\N	rinse_keys_groups	hikes.rinse_keys_groups	{chunk,keys}
\N	rinse_fit_groups	hikes.rinse_fit_groups	{given,input,changed,model}
\N	rinse_tables	hikes.rinse_tables	{schema_name,name,relation,columns}
\N	rinse_own_values	hikes.rinse_own_values	{step,column_name,row_id,record,value}
\.


--
-- Data for Name: tidied; Type: TABLE DATA; Schema: hikes; Owner: keeper
--

COPY hikes.tidied (row_id, id, name) FROM stdin;
1	1	c4ca4238a0b923820dcc509a6f75849b
2	2	c81e728d9d4c2f636f067f89cc14862c
3	3	eccbc87e4b5ce2fe28308fd9f2a7baf3
4	4	a87ff679a2f3e71d9181a67b7542122c
5	5	e4da3b7fbbce2345d7772b0674a318d5
6	6	1679091c5a880faf6fb5e6087eb1b2dc
7	7	8f14e45fceea167a5a36dedd4bea2543
8	8	c9f0f895fb98ab9159f51fd0297e236d
9	9	45c48cce2e2d7fbdea1afc51c7c6ad26
10	10	d3d9446802a44259755d38e6d163e820
11	11	6512bd43d9caa6e02c990b0a82652dca
12	12	c20ad4d76fe97759aa27a0c99bff6710
13	13	c51ce410c124a10e0db5e4b97fc2af39
14	14	aab3238922bcc25a6f606eb525ffdc56
15	15	9bf31c7ff062936a96d3c8bd1f8f2ff3
16	16	c74d97b01eae257e44aa9d5bade97baf
17	17	70efdf2ec9b086079795c442636b55fb
18	18	6f4922f45568161a8cdf4ad2299f6d23
19	19	1f0e3dad99908345f7439f8ffabdffc4
20	20	98f13708210194c475687be6106a3b84
21	21	3c59dc048e8850243be8079a5c74d079
22	22	b6d767d2f8ed5d21a44b0e5886680cb9
23	23	37693cfc748049e45d87b8c7d8b9aacd
24	24	1ff1de774005f8da13f42943881c655f
25	25	8e296a067a37563370ded05f5a3bf3ec
26	26	4e732ced3463d06de0ca9a15b6153677
27	27	02e74f10e0327ad868d138f2b4fdd6f0
28	28	33e75ff09dd601bbe69f351039152189
29	29	6ea9ab1baa0efb9e19094440c317e21b
30	30	34173cb38f07f89ddbebc2ac9128303f
31	31	c16a5320fa475530d9583c34fd356ef5
32	32	6364d3f0f495b6ab9dcf8d3b5c6e0b01
33	33	182be0c5cdcd5072bb1864cdee4d3d6e
34	34	e369853df766fa44e1ed0ff613f563bd
35	35	1c383cd30b7c298ab50293adfecb7b18
36	36	19ca14e7ea6328a42e0eb13d585e4c22
37	37	a5bfc9e07964f8dddeb95fc584cd965d
38	38	a5771bce93e200c36f7cd9dfd0e5deaa
39	39	d67d8ab4f4c10bf22aa353e27879133c
40	40	d645920e395fedad7bbbed0eca3fe2e0
41	41	3416a75f4cea9109507cacd8e2f2aefc
42	42	a1d0c6e83f027327d8461063f4ac58a6
43	43	17e62166fc8586dfa4d1bc0e1742c08b
44	44	f7177163c833dff4b38fc8d2872f1ec6
45	45	6c8349cc7260ae62e3b1396831a8398f
46	46	d9d4f495e875a2e075a1a4a6e1b9770f
47	47	67c6a1e7ce56d3d6fa748ab6d9af3fd7
48	48	642e92efb79421734881b53e1e1b18b6
49	49	f457c545a9ded88f18ecee47145a72c0
50	50	c0c7c76d30bd3dcaefc96f40275bdc0a
51	51	2838023a778dfaecdc212708f721b788
52	52	9a1158154dfa42caddbd0694a4e9bdc8
53	53	d82c8d1619ad8176d665453cfb2e55f0
54	54	a684eceee76fc522773286a895bc8436
55	55	b53b3a3d6ab90ce0268229151c9bde11
56	56	9f61408e3afb633e50cdf1b20de6f466
57	57	72b32a1f754ba1c09b3695e0cb6cde7f
58	58	66f041e16a60928b05a7e228a89c3799
59	59	093f65e080a295f8076b1c5722a46aa2
60	60	072b030ba126b2f4b2374f342be9ed44
61	61	7f39f8317fbdb1988ef4c628eba02591
62	62	44f683a84163b3523afe57c2e008bc8c
63	63	03afdbd66e7929b125f8597834fa83a4
64	64	ea5d2f1c4608232e07d3aa3d998e5135
65	65	fc490ca45c00b1249bbe3554a4fdf6fb
66	66	3295c76acbf4caaed33c36b1b5fc2cb1
67	67	735b90b4568125ed6c3f678819b6e058
68	68	a3f390d88e4c41f2747bfa2f1b5f87db
69	69	14bfa6bb14875e45bba028a21ed38046
70	70	7cbbc409ec990f19c78c75bd1e06f215
71	71	e2c420d928d4bf8ce0ff2ec19b371514
72	72	32bb90e8976aab5298d5da10fe66f21d
73	73	d2ddea18f00665ce8623e36bd4e3c7c5
74	74	ad61ab143223efbc24c7d2583be69251
75	75	d09bf41544a3365a46c9077ebb5e35c3
76	76	fbd7939d674997cdb4692d34de8633c4
77	77	28dd2c7955ce926456240b2ff0100bde
78	78	35f4a8d465e6e1edc05f3d8ab658c551
79	79	d1fe173d08e959397adf34b1d77e88d7
80	80	f033ab37c30201f73f142449d037028d
81	81	43ec517d68b6edd3015b3edc9a11367b
82	82	9778d5d219c5080b9a6a17bef029331c
83	83	fe9fc289c3ff0af142b6d3bead98a923
84	84	68d30a9594728bc39aa24be94b319d21
85	85	3ef815416f775098fe977004015c6193
86	86	93db85ed909c13838ff95ccfa94cebd9
87	87	c7e1249ffc03eb9ded908c236bd1996d
88	88	2a38a4a9316c49e5a833517c45d31070
89	89	7647966b7343c29048673252e490f736
90	90	8613985ec49eb8f757ae6439e879bb2a
91	91	54229abfcfa5649e7003b83dd4755294
92	92	92cc227532d17e56e07902b254dfad10
93	93	98dce83da57b0395e163467c9dae521b
94	94	f4b9ec30ad9f68f89b29639786cb62ef
95	95	812b4ba287f5ee0bc9d43bbf5bbe87fb
96	96	26657d5ff9020d2abefe558796b99584
97	97	e2ef524fbf3d9fe611d5a8e90fefdc9c
98	98	ed3d2c21991e3bef5e069713af9fa6ca
99	99	ac627ab1ccbdb62ec96e702f07f6425b
100	100	f899139df5e1059396431415e770c6dd
101	101	38b3eff8baf56627478ec76a704e9b52
102	102	ec8956637a99787bd197eacd77acce5e
103	103	6974ce5ac660610b44d9b9fed0ff9548
104	104	c9e1074f5b3f9fc8ea15d152add07294
105	105	65b9eea6e1cc6bb9f0cd2a47751a186f
106	106	f0935e4cd5920aa6c7c996a5ee53a70f
107	107	a97da629b098b75c294dffdc3e463904
108	108	a3c65c2974270fd093ee8a9bf8ae7d0b
109	109	2723d092b63885e0d7c260cc007e8b9d
110	110	5f93f983524def3dca464469d2cf9f3e
111	111	698d51a19d8a121ce581499d7b701668
112	112	7f6ffaa6bb0b408017b62254211691b5
113	113	73278a4a86960eeb576a8fd4c9ec6997
114	114	5fd0b37cd7dbbb00f97ba6ce92bf5add
115	115	2b44928ae11fb9384c4cf38708677c48
116	116	c45147dee729311ef5b5c3003946c48f
117	117	eb160de1de89d9058fcb0b968dbbbd68
118	118	5ef059938ba799aaa845e1c2e8a762bd
119	119	07e1cd7dca89a1678042477183b7ac3f
120	120	da4fb5c6e93e74d3df8527599fa62642
121	121	4c56ff4ce4aaf9573aa5dff913df997a
122	122	a0a080f42e6f13b3a2df133f073095dd
123	123	202cb962ac59075b964b07152d234b70
124	124	c8ffe9a587b126f152ed3d89a146b445
125	125	3def184ad8f4755ff269862ea77393dd
126	126	069059b7ef840f0c74a814ec9237b6ec
127	127	ec5decca5ed3d6b8079e2e7e7bacc9f2
128	128	76dc611d6ebaafc66cc0879c71b5db5c
129	129	d1f491a404d6854880943e5c3cd9ca25
130	130	9b8619251a19057cff70779273e95aa6
131	131	1afa34a7f984eeabdbb0a7d494132ee5
132	132	65ded5353c5ee48d0b7d48c591b8f430
133	133	9fc3d7152ba9336a670e36d0ed79bc43
134	134	02522a2b2726fb0a03bb19f2d8d9524d
135	135	7f1de29e6da19d22b51c68001e7e0e54
136	136	42a0e188f5033bc65bf8d78622277c4e
137	137	3988c7f88ebcb58c6ce932b957b6f332
138	138	013d407166ec4fa56eb1e1f8cbe183b9
139	139	e00da03b685a0dd18fb6a08af0923de0
140	140	1385974ed5904a438616ff7bdb3f7439
141	141	0f28b5d49b3020afeecd95b4009adf4c
142	142	a8baa56554f96369ab93e4f3bb068c22
143	143	903ce9225fca3e988c2af215d4e544d3
144	144	0a09c8844ba8f0936c20bd791130d6b6
145	145	2b24d495052a8ce66358eb576b8912c8
146	146	a5e00132373a7031000fd987a3c9f87b
147	147	8d5e957f297893487bd98fa830fa6413
148	148	47d1e990583c9c67424d369f3414728e
149	149	f2217062e9a397a1dca429e7d70bc6ca
150	150	7ef605fc8dba5425d6965fbd4c8fbe1f
151	151	a8f15eda80c50adb0e71943adc8015cf
152	152	37a749d808e46495a8da1e5352d03cae
153	153	b3e3e393c77e35a4a3f3cbd1e429b5dc
154	154	1d7f7abc18fcb43975065399b0d1e48e
155	155	2a79ea27c279e471f4d180b08d62b00a
156	156	1c9ac0159c94d8d0cbedc973445af2da
157	157	6c4b761a28b734fe93831e3fb400ce87
158	158	06409663226af2f3114485aa4e0a23b4
159	159	140f6969d5213fd0ece03148e62e461e
160	160	b73ce398c39f506af761d2277d853a92
161	161	bd4c9ab730f5513206b999ec0d90d1fb
162	162	82aa4b0af34c2313a562076992e50aa3
163	163	0777d5c17d4066b82ab86dff8a46af6f
164	164	fa7cdfad1a5aaf8370ebeda47a1ff1c3
165	165	9766527f2b5d3e95d4a733fcfb77bd7e
166	166	7e7757b1e12abcb736ab9a754ffb617a
167	167	5878a7ab84fb43402106c575658472fa
168	168	006f52e9102a8d3be2fe5614f42ba989
169	169	3636638817772e42b59d74cff571fbb3
170	170	149e9677a5989fd342ae44213df68868
171	171	a4a042cf4fd6bfb47701cbc8a1653ada
172	172	1ff8a7b5dc7a7d1f0ed65aaa29c04b1e
173	173	f7e6c85504ce6e82442c770f7c8606f0
174	174	bf8229696f7a3bb4700cfddef19fa23f
175	175	82161242827b703e6acf9c726942a1e4
176	176	38af86134b65d0f10fe33d30dd76442e
177	177	96da2f590cd7246bbde0051047b0d6f7
178	178	8f85517967795eeef66c225f7883bdcb
179	179	8f53295a73878494e9bc8dd6c3c7104f
180	180	045117b0e0a11a242b9765e79cbf113f
181	181	fc221309746013ac554571fbd180e1c8
182	182	4c5bde74a8f110656874902f07378009
183	183	cedebb6e872f539bef8c3f919874e9d7
184	184	6cdd60ea0045eb7a6ec44c54d29ed402
185	185	eecca5b6365d9607ee5a9d336962c534
186	186	9872ed9fc22fc182d371c3e9ed316094
187	187	31fefc0e570cb3860f2a6d4b38c6490d
188	188	9dcb88e0137649590b755372b040afad
189	189	a2557a7b2e94197ff767970b67041697
190	190	cfecdb276f634854f3ef915e2e980c31
191	191	0aa1883c6411f7873cb83dacb17b0afc
192	192	58a2fc6ed39fd083f55d4182bf88826d
193	193	bd686fd640be98efaae0091fa301e613
194	194	a597e50502f5ff68e3e25b9114205d4a
195	195	0336dcbab05b9d5ad24f4333c7658a0e
196	196	084b6fbb10729ed4da8c3d3f5a3ae7c9
197	197	85d8ce590ad8981ca2c8286f79f59954
198	198	0e65972dce68dad4d52d063967f0a705
199	199	84d9ee44e457ddef7f2c4f25dc8fa865
200	200	3644a684f98ea8fe223c713b77189a77
201	201	757b505cfd34c64c85ca5b5690ee5293
202	202	854d6fae5ee42911677c739ee1734486
203	203	e2c0be24560d78c5e599c2a9c9d0bbd2
204	204	274ad4786c3abca69fa097b85867d9a4
205	205	eae27d77ca20db309e056e3d2dcd7d69
206	206	7eabe3a1649ffa2b3ff8c02ebfd5659f
207	207	69adc1e107f7f7d035d7baf04342e1ca
208	208	091d584fced301b442654dd8c23b3fc9
209	209	b1d10e7bafa4421218a51b1e1f1b0ba2
210	210	6f3ef77ac0e3619e98159e9b6febf557
211	211	eb163727917cbba1eea208541a643e74
212	212	1534b76d325a8f591b52d302e7181331
213	213	979d472a84804b9f647bc185a877a8b5
214	214	ca46c1b9512a7a8315fa3c5a946e8265
215	215	3b8a614226a953a8cd9526fca6fe9ba5
216	216	45fbc6d3e05ebd93369ce542e8f2322d
217	217	63dc7ed1010d3c3b8269faf0ba7491d4
218	218	e96ed478dab8595a7dbda4cbcbee168f
219	219	c0e190d8267e36708f955d7ab048990d
220	220	ec8ce6abb3e952a85b8551ba726a1227
221	221	060ad92489947d410d897474079c1477
222	222	bcbe3365e6ac95ea2c0343a2395834dd
223	223	115f89503138416a242f40fb7d7f338e
224	224	13fe9d84310e77f13a6d184dbf1232f3
225	225	d1c38a09acc34845c6be3a127a5aacaf
226	226	9cfdf10e8fc047a44b08ed031e1f0ed1
227	227	705f2172834666788607efbfca35afb3
228	228	74db120f0a8e5646ef5a30154e9f6deb
229	229	57aeee35c98205091e18d1140e9f38cf
230	230	6da9003b743b65f4c0ccd295cc484e57
231	231	9b04d152845ec0a378394003c96da594
232	232	be83ab3ecd0db773eb2dc1b0a17836a1
233	233	e165421110ba03099a1c0393373c5b43
234	234	289dff07669d7a23de0ef88d2f7129e7
235	235	577ef1154f3240ad5b9b413aa7346a1e
236	236	01161aaa0b6d1345dd8fe4e481144d84
237	237	539fd53b59e3bb12d203f45a912eeaf2
238	238	ac1dd209cbcc5e5d1c6e28598e8cbbe8
239	239	555d6702c950ecb729a966504af0a635
240	240	335f5352088d7d9bf74191e006d8e24c
241	241	f340f1b1f65b6df5b5e3f94d95b11daf
242	242	e4a6222cdb5b34375400904f03d8e6a5
243	243	cb70ab375662576bd1ac5aaf16b3fca4
244	244	9188905e74c28e489b44e954ec0b9bca
245	245	0266e33d3f546cb5436a10798e657d97
246	246	38db3aed920cf82ab059bfccbd02be6a
247	247	3cec07e9ba5f5bb252d13f5f431e4bbb
248	248	621bf66ddb7c962aa0d22ac97d69b793
249	249	077e29b11be80ab57e1a2ecabb7da330
250	250	6c9882bbac1c7093bd25041881277658
251	251	19f3cd308f1455b3fa09a282e0d496f4
252	252	03c6b06952c750899bb03d998e631860
253	253	c24cd76e1ce41366a4bbe8a49b02a028
254	254	c52f1bd66cc19d05628bd8bf27af3ad6
255	255	fe131d7f5a6b38b23cc967316c13dae2
256	256	f718499c1c8cef6730f9fd03c8125cab
257	257	d96409bf894217686ba124d7356686c9
258	258	502e4a16930e414107ee22b6198c578f
259	259	cfa0860e83a4c3a763a7e62d825349f7
260	260	a4f23670e1833f3fdb077ca70bbd5d66
261	261	b1a59b315fc9a3002ce38bbe070ec3f5
262	262	36660e59856b4de58a219bcf4e27eba3
263	263	8c19f571e251e61cb8dd3612f26d5ecf
264	264	d6baf65e0b240ce177cf70da146c8dc8
265	265	e56954b4f6347e897f954495eab16a88
266	266	f7664060cc52bc6f3d620bcedc94a4b6
267	267	eda80a3d5b344bc40f3bc04f65b7a357
268	268	8f121ce07d74717e0b1f21d122e04521
269	269	06138bc5af6023646ede0e1f7c1eac75
270	270	39059724f73a9969845dfe4146c5660e
271	271	7f100b7b36092fb9b06dfb4fac360931
272	272	7a614fd06c325499f1680b9896beedeb
273	273	4734ba6f3de83d861c3176a6273cac6d
274	274	d947bf06a885db0d477d707121934ff8
275	275	63923f49e5241343aa7acb6a06a751e7
276	276	db8e1af0cb3aca1ae2d0018624204529
277	277	20f07591c6fcb220ffe637cda29bb3f6
278	278	07cdfd23373b17c6b337251c22b7ea57
279	279	d395771085aab05244a4fb8fd91bf4ee
280	280	92c8c96e4c37100777c7190b76d28233
281	281	e3796ae838835da0b6f6ea37bcf8bcb7
282	282	6a9aeddfc689c1d0e3b9ccc3ab651bc5
283	283	0f49c89d1e7298bb9930789c8ed59d48
284	284	46ba9f2a6976570b0353203ec4474217
285	285	0e01938fc48a2cfb5f2217fbfb00722d
286	286	16a5cdae362b8d27a1d8f8c7b78b4330
287	287	918317b57931b6b7a7d29490fe5ec9f9
288	288	48aedb8880cab8c45637abc7493ecddd
289	289	839ab46820b524afda05122893c2fe8e
290	290	f90f2aca5c640289d0a29417bcb63a37
291	291	9c838d2e45b2ad1094d42f4ef36764f6
292	292	1700002963a49da13542e0726b7bb758
293	293	53c3bce66e43be4f209556518c2fcb54
294	294	6883966fd8f918a4aa29be29d2c386fb
295	295	49182f81e6a13cf5eaa496d51fea6406
296	296	d296c101daa88a51f6ca8cfc1ac79b50
297	297	9fd81843ad7f202f26c1a174c7357585
298	298	26e359e83860db1d11b6acca57d8ea88
299	299	ef0d3930a7b6c95bd2b32ed45989c61f
300	300	94f6d7e04a4d452035300f18b984988c
301	301	34ed066df378efacc9b924ec161e7639
302	302	577bcc914f9e55d5e4e4f82f9f00e7d4
303	303	11b9842e0a271ff252c1903e7132cd68
304	304	37bc2f75bf1bcfe8450a1a41c200364c
305	305	496e05e1aea0a9c4655800e8a7b9ea28
306	306	b2eb7349035754953b57a32e2841bda5
307	307	8e98d81f8217304975ccb23337bb5761
308	308	a8c88a0055f636e4a163a5e3d16adab7
309	309	eddea82ad2755b24c4e168c5fc2ebd40
310	310	06eb61b839a0cefee4967c67ccb099dc
311	311	9dfcd5e558dfa04aaf37f137a1d9d3e5
312	312	950a4152c2b4aa3ad78bdd6b366cc179
313	313	158f3069a435b314a80bdcb024f8e422
314	314	758874998f5bd0c393da094e1967a72b
315	315	ad13a2a07ca4b7642959dc0c4c740ab6
316	316	3fe94a002317b5f9259f82690aeea4cd
317	317	5b8add2a5d98b1a652ea7fd72d942dac
318	318	432aca3a1e345e339f35a30c8f65edce
319	319	8d3bba7425e7c98c50f52ca1b52d3735
320	320	320722549d1751cf3f247855f937b982
321	321	caf1a3dfb505ffed0d024130f58c5cfa
322	322	5737c6ec2e0716f3d8a7a5c4e0de0d9a
323	323	bc6dc48b743dc5d013b1abaebd2faed2
324	324	f2fc990265c712c49d51a18a32b39f0c
325	325	89f0fd5c927d466d6ec9a21b9ac34ffa
326	326	a666587afda6e89aec274a3657558a27
327	327	b83aac23b9528732c23cc7352950e880
328	328	cd00692c3bfe59267d5ecfac5310286c
329	329	6faa8040da20ef399b63a72d0e4ab575
330	330	fe73f687e5bc5280214e0486b273a5f9
331	331	6da37dd3139aa4d9aa55b8d237ec5d4a
332	332	c042f4db68f23406c6cecf84a7ebb0fe
333	333	310dcbbf4cce62f762a2aaa148d556bd
334	334	2f2b265625d76a6704b08093c652fd79
335	335	f9b902fc3289af4dd08de5d1de54f68f
336	336	6855456e2fe46a9d49d3d3af4f57443d
337	337	357a6fdf7642bf815a88822c447d9dc4
338	338	819f46e52c25763a55cc642422644317
339	339	04025959b191f8f9de3f924f0940515f
340	340	40008b9a5380fcacce3976bf7c08af5b
341	341	3dd48ab31d016ffcbf3314df2b3cb9ce
342	342	58238e9ae2dd305d79c2ebc8c1883422
343	343	3ad7c2ebb96fcba7cda0cf54a2e802f5
344	344	b3967a0e938dc2a6340e258630febd5a
345	345	d81f9c1be2e08964bf9f24b15f0e4900
346	346	13f9896df61279c928f19721878fac41
347	347	c5ff2543b53f4cc0ad3819a36752467b
348	348	01386bd6d8e091c2ab4c7c7de644d37b
349	349	0bb4aec1710521c12ee76289d9440817
350	350	9de6d14fff9806d4bcd1ef555be766cd
351	351	efe937780e95574250dabe07151bdc23
352	352	371bce7dc83817b7893bcdeed13799b5
353	353	138bb0696595b338afbab333c555292a
354	354	8dd48d6a2e2cad213179a3992c0be53c
355	355	82cec96096d4281b7c95cd7e74623496
356	356	6c524f9d5d7027454a783c841250ba71
357	357	fb7b9ffa5462084c5f4e7e85a093e6d7
358	358	aa942ab2bfa6ebda4840e7360ce6e7ef
359	359	c058f544c737782deacefa532d9add4c
360	360	e7b24b112a44fdd9ee93bdf998c6ca0e
361	361	52720e003547c70561bf5e03b95aa99f
362	362	c3e878e27f52e2a57ace4d9a76fd9acf
363	363	00411460f7c92d2124a67ea0f4cb5f85
364	364	bac9162b47c56fc8a4d2a519803d51b3
365	365	9be40cee5b0eee1462c82c6964087ff9
366	366	5ef698cd9fe650923ea331c15af3b160
367	367	05049e90fa4f5039a8cadc6acbb4b2cc
368	368	cf004fdc76fa1a4f25f62e0eb5261ca3
369	369	0c74b7f78409a4022a2c4c5a5ca3ee19
370	370	d709f38ef758b5066ef31b18039b8ce5
371	371	41f1f19176d383480afa65d325c06ed0
372	372	24b16fede9a67c9251d3e7c7161c83ac
373	373	ffd52f3c7e12435a724a8f30fddadd9c
374	374	ad972f10e0800b49d76fed33a21f6698
375	375	f61d6947467ccd3aa5af24db320235dd
376	376	142949df56ea8ae0be8b5306971900a4
377	377	d34ab169b70c9dcd35e62896010cd9ff
378	378	8bf1211fd4b7b94528899de0a43b9fb3
379	379	a02ffd91ece5e7efeb46db8f10a74059
380	380	bca82e41ee7b0833588399b1fcd177c7
381	381	00ec53c4682d36f5c4359f4ae7bd7ba1
382	382	4f6ffe13a5d75b2d6a3923922b3922e5
383	383	beed13602b9b0e6ecb5b568ff5058f07
384	384	0584ce565c824b7b7f50282d9a19945b
385	385	dc912a253d1e9ba40e2c597ed2376640
386	386	39461a19e9eddfb385ea76b26521ea48
387	387	8efb100a295c0c690931222ff4467bb8
388	388	d9fc5b73a8d78fad3d6dffe419384e70
389	389	c86a7ee3d8ef0b551ed58e354a836f2b
390	390	a01a0380ca3c61428c26a231f0e49a09
391	391	5a4b25aaed25c2ee1b74de72dc03c14e
392	392	f73b76ce8949fe29bf2a537cfa420e8f
393	393	70c639df5e30bdee440e4cdf599fec2b
394	394	28f0b864598a1291557bed248a998d4e
395	395	1543843a4723ed2ab08e18053ae6dc5b
396	396	f8c1f23d6a8d8d7904fc0ea8e066b3bb
397	397	e46de7e1bcaaced9a54f1e9d0d2f800d
398	398	b7b16ecf8ca53723593894116071700c
399	399	352fe25daf686bdb4edca223c921acea
400	400	18d8042386b79e2c279fd162df0205c8
401	401	816b112c6105b3ebd537828a39af4818
402	402	69cb3ea317a32c4e6143e665fdb20b14
403	403	bbf94b34eb32268ada57a3be5062fe7d
404	404	4f4adcbf8c6f66dcfc8a3282ac2bf10a
405	405	bbcbff5c1f1ded46c25d28119a85c6c2
406	406	8cb22bdd0b7ba1ab13d742e22eed8da2
407	407	f4f6dce2f3a0f9dada0c2b5b66452017
408	408	0d0fd7c6e093f7b804fa0150b875b868
409	409	a96b65a721e561e1e3de768ac819ffbb
410	410	1068c6e4c8051cfd4e9ea8072e3189e2
411	411	17d63b1625c816c22647a73e1482372b
412	412	b9228e0962a78b84f3d5d92f4faa000b
413	413	0deb1c54814305ca9ad266f53bc82511
414	414	66808e327dc79d135ba18e051673d906
415	415	42e7aaa88b48137a16a1acd04ed91125
416	416	8fe0093bb30d6f8c31474bd0764e6ac0
417	417	41ae36ecb9b3eee609d05b90c14222fb
418	418	d1f255a373a3cef72e03aa9d980c7eca
419	419	7eacb532570ff6858afd2723755ff790
420	420	b6f0479ae87d244975439c6124592772
421	421	e0c641195b27425bb056ac56f8953d24
422	422	f85454e8279be180185cac7d243c5eb3
423	423	faa9afea49ef2ff029a833cccc778fd0
424	424	3c7781a36bcd6cf08c11a970fbe0e2a6
425	425	25b2822c2f5a3230abfadd476e8b04c9
426	426	6ecbdd6ec859d284dc13885a37ce8d81
427	427	18997733ec258a9fcaf239cc55d53363
428	428	8d7d8ee069cb0cbbf816bbb65d56947e
429	429	75fc093c0ee742f6dddaa13fff98f104
430	430	f74909ace68e51891440e4da0b65a70c
431	431	66368270ffd51418ec58bd793f2d9b1b
432	432	248e844336797ec98478f85e7626de4a
433	433	019d385eb67632a7e958e23f24bd07d7
434	434	a49e9411d64ff53eccfdd09ad10a15b3
435	435	ddb30680a691d157187ee1cf9e896d03
436	436	2421fcb1263b9530df88f7f002e78ea5
437	437	fccb60fb512d13df5083790d64c4d5dd
438	438	1651cf0d2f737d7adeab84d339dbabd3
439	439	eed5af6add95a9a6f1252739b1ad8c24
440	440	a8abb4bb284b5b27aa7cb790dc20f80b
441	441	15d4e891d784977cacbfcbb00c48f133
442	442	c203d8a151612acf12457e4d67635a95
443	443	13f3cf8c531952d72e5847c4183e6910
444	444	550a141f12de6341fba65b0ad0433500
445	445	67f7fb873eaf29526a11a9b7ac33bfac
446	446	1a5b1e4daae265b790965a275b53ae50
447	447	9a96876e2f8f3dc4f3cf45f02c61c0c1
448	448	9b70e8fe62e40c570a322f1b0b659098
449	449	d61e4bbd6393c9111e6526ea173a7c8b
450	450	f5f8590cd58a54e94377e6ae2eded4d9
451	451	941e1aaaba585b952b62c14a3a175a61
452	452	9431c87f273e507e6040fcb07dcb4509
453	453	49ae49a23f67c759bf4fc791ba842aa2
454	454	e44fea3bec53bcea3b7513ccef5857ac
455	455	821fa74b50ba3f7cba1e6c53e8fa6845
456	456	250cf8b51c773f3f8dc8b4be867a9a02
457	457	42998cf32d552343bc8e460416382dca
458	458	d07e70efcfab08731a97e7b91be644de
459	459	7fe1f8abaad094e0b5cb1b01d712f708
460	460	98b297950041a42470269d56260243a1
461	461	0353ab4cbed5beae847a7ff6e220b5cf
462	462	51d92be1c60d1db1d2e5e7a07da55b26
463	463	428fca9bc1921c25c5121f9da7815cde
464	464	f1b6f2857fb6d44dd73c7041e0aa0f19
465	465	68ce199ec2c5517597ce0a4d89620f55
466	466	e836d813fd184325132fca8edcdfb40e
467	467	ab817c9349cf9c4f6877e1894a1faa00
468	468	877a9ba7a98f75b90a9d49f53f15a858
469	469	dc6a6489640ca02b0d42dabeb8e46bb7
470	470	26337353b7962f533d78c762373b3318
471	471	8e6b42f1644ecb1327dc03ab345e618b
472	472	ef575e8837d065a1683c022d2077d342
473	473	2050e03ca119580f74cca14cc6e97462
474	474	25ddc0f8c9d3e22e03d3076f98d83cb2
475	475	5ef0b4eba35ab2d6180b0bca7e46b6f9
476	476	598b3e71ec378bd83e0a727608b5db01
477	477	74071a673307ca7459bcf75fbd024e09
478	478	cfee398643cbc3dc5eefc89334cacdc1
479	479	d18f655c3fce66ca401d5f38b48c89af
480	480	6ea2ef7311b482724a9b7b0bc0dd85c6
481	481	9461cce28ebe3e76fb4b931c35a169b0
482	482	f770b62bc8f42a0b66751fe636fc6eb0
483	483	e1e32e235eee1f970470a3a6658dfdd5
484	484	eba0dc302bcd9a273f8bbb72be3a687b
485	485	218a0aefd1d1a4be65601cc6ddc1520e
486	486	7d04bbbe5494ae9d2f5a76aa1c00fa2f
487	487	a516a87cfcaef229b342c437fe2b95f7
488	488	c3c59e5f8b3e9753913f4d435b53c308
489	489	854d9fca60b4bd07f9bb215d59ef5561
490	490	c410003ef13d451727aeff9082c29a5c
491	491	559cb990c9dffd8675f6bc2186971dc2
492	492	55a7cf9c71f1c9c495413f934dd1a158
493	493	2f55707d4193dc27118a0f19a1985716
494	494	1be3bc32e6564055d5ca3e5a354acbef
495	495	35051070e572e47d2c26c241ab88307f
496	496	b534ba68236ba543ae44b22bd110a1d6
497	497	7380ad8a673226ae47fce7bff88e9c33
498	498	05f971b5ec196b8c65b75d2ef8267331
499	499	3cf166c6b73f030b4f67eeaeba301103
501	501	5b69b9cb83065d403869739ae7f0995e
502	502	b5b41fac0361d157d9673ecb926af5ae
503	503	285e19f20beded7d215102b49d5c09a0
504	504	b337e84de8752b27eda3a12363109e80
505	505	e8c0653fea13f91bf3c48159f7c24f78
506	506	ff4d5fbbafdf976cfdc032e3bde78de5
507	507	2d6cc4b2d139a53512fb8cbb3086ae2e
508	508	389bc7bb1e1c2a5e7e147703232a88f6
509	509	e2230b853516e7b05d79744fbd4c9c13
510	510	087408522c31eeb1f982bc0eaf81d35f
511	511	a760880003e7ddedfef56acb3b09697f
512	512	10a7cdd970fe135cf4f7bb55c0e3b59f
513	513	3dc4876f3f08201c7c76cb71fa1da439
514	514	59b90e1005a220e2ebc542eb9d950b1e
515	515	2b8a61594b1f4c4db0902a8a395ced93
516	516	f3f27a324736617f20abbf2ffd806f6d
517	517	38913e1d6a7b94cb0f55994f679f5956
518	518	ebd9629fc3ae5e9f6611e2ee05a31cef
519	519	63538fe6ef330c13a05a3ed7e599d5f7
520	520	cf67355a3333e6e143439161adc2d82e
521	521	07563a3fe3bbe7e3ba84431ad9d055af
522	522	53fde96fcc4b4ce72d7739202324cd49
523	523	2bb232c0b13c774965ef8558f0fbd615
524	524	ba2fd310dcaa8781a9a652a31baf3c68
525	525	69421f032498c97020180038fddb8e24
526	526	85422afb467e9456013a2a51d4dff702
527	527	13f320e7b5ead1024ac95c3b208610db
528	528	f4be00279ee2e0a53eafdaa94a151e2c
529	529	37f0e884fbad9667e38940169d0a3c95
530	530	d64a340bcb633f536d56e51874281454
531	531	0fcbc61acd0479dc77e3cccc0f5ffca7
532	532	298f95e1bf9136124592c8d4825a06fc
533	533	df877f3865752637daa540ea9cbc474f
534	534	c399862d3b9d6b76c8436e924a68c45b
535	535	33e8075e9970de0cfea955afd4644bb2
536	536	65658fde58ab3c2b6e5132a39fae7cb9
537	537	5ea1649a31336092c05438df996a3e59
538	538	7bcdf75ad237b8e02e301f4091fb6bc8
539	539	5737034557ef5b8c02c0e46513b98f90
540	540	9b72e31dac81715466cd580a448cf823
541	541	16c222aa19898e5058938167c8ab6c57
542	542	7dcd340d84f762eba80aa538b0c527f7
543	543	81448138f5f163ccdba4acc69819f280
544	544	97e8527feaf77a97fc38f34216141515
545	545	647bba344396e7c8170902bcf2e15551
546	546	ed265bc903a5a097f61d3ec064d96d2e
547	547	c75b6f114c23a4d7ea11331e7c00e73c
548	548	8d34201a5b85900908db6cae92723617
549	549	ccb1d45fb76f7c5a0bf619f979c6cf36
550	550	01f78be6f7cad02658508fe4616098a9
551	551	7f24d240521d99071c93af3917215ef7
552	552	94c7bb58efc3b337800875b5d382a072
553	553	f387624df552cea2f369918c5e1e12bc
554	554	5e388103a391daabe3de1d76a6739ccd
555	555	15de21c670ae7c3f6f3f1f37029303c9
556	556	11b921ef080f7736089c757404650e40
557	557	6e2713a6efee97bacb63e52c54f0ada0
558	558	1bb91f73e9d31ea2830a5e73ce3ed328
559	559	3a0772443a0739141292a5429b952fe6
560	560	a9a6653e48976138166de32772b1bf40
561	561	58ae749f25eded36f486bc85feb3f0ab
562	562	4e4b5fbbbb602b6d35bea8460aa8f8e5
563	563	8eefcfdf5990e441f0fb6f3fad709e21
564	564	1728efbda81692282ba642aafd57be3a
565	565	cbcb58ac2e496207586df2854b17995f
566	566	db85e2590b6109813dafa101ceb2faeb
567	567	99c5e07b4d5de9d18c350cdf64c5aa3d
568	568	dd458505749b2941217ddd59394240e8
569	569	8b16ebc056e613024c057be590b542eb
570	570	a86c450b76fb8c371afead6410d55534
571	571	c9892a989183de32e976c6f04e700201
572	572	e6b4b2a746ed40e1af829d1fa82daa10
573	573	e5f6ad6ce374177eef023bf5d0c018b6
574	574	f0e52b27a7a5d6a1a87373dffa53dbe5
575	575	ffeabd223de0d4eacb9a3e6e53e5448d
576	576	a7aeed74714116f3b292a982238f83d2
577	577	fde9264cf376fffe2ee4ddf4a988880d
578	578	a8849b052492b5106526b2331e526138
579	579	258be18e31c8188555c2ff05b4d542c3
580	580	069d3bb002acd8d7dd095917f9efe4cb
581	581	c6e19e830859f2cb9f7c8f8cacb8d2a6
582	582	46922a0880a8f11f8f69cbb52b1396be
583	583	9ad6aaed513b73148b7d49f70afcfb32
584	584	f5deaeeae1538fb6c45901d524ee2f98
585	585	a9a1d5317a33ae8cef33961c34144f84
586	586	605ff764c617d3cd28dbbdd72be8f9a2
587	587	766ebcd59621e305170616ba3d3dac32
588	588	daca41214b39c5dc66674d09081940f0
589	589	30bb3825e8f631cc6075c0f87bb4978c
590	590	08b255a5d42b89b0585260b6f2360bdd
591	591	3493894fa4ea036cfc6433c3e2ee63b0
592	592	dbe272bab69f8e13f14b405e038deb64
593	593	acc3e0404646c57502b480dc052c4fe1
594	594	076a0c97d09cf1a0ec3e19c7f2529f2b
595	595	04ecb1fa28506ccb6f72b12c0245ddbc
596	596	b2eeb7362ef83deff5c7813a67e14f0a
597	597	08c5433a60135c32e34f46a71175850c
598	598	6aca97005c68f1206823815f66102863
599	599	3435c378bb76d4357324dd7e69f3cd18
600	600	d490d7b4576290fa60eb31b5fc917ad1
601	601	b2f627fff19fda463cb386442eac2b3d
602	602	c3992e9a68c5ae12bd18488bc579b30d
603	603	d86ea612dec96096c5e0fcc8dd42ab6d
604	604	9cf81d8026a9018052c429cc4e56739b
605	605	c361bc7b2c033a83d663b8d9fb4be56e
606	606	44c4c17332cace2124a1a836d9fc4b6f
607	607	dc82d632c9fcecb0778afbc7924494a6
608	608	996a7fa078cc36c46d02f9af3bef918b
609	609	d7a728a67d909e714c0774e22cb806f2
610	610	00ac8ed3b4327bdd4ebbebcb2ba10a00
611	611	8ebda540cbcc4d7336496819a46a1b68
612	612	f76a89f0cb91bc419542ce9fa43902dc
613	613	f29c21d4897f78948b91f03172341b7b
614	614	851ddf5058cf22df63d3344ad89919cf
615	615	58d4d1e7b1e97b258c9ed0b37e02d087
616	616	7750ca3559e5b8e1f44210283368fc16
617	617	5d44ee6f2c3f71b73125876103c8f6c4
618	618	eb6fdc36b281b7d5eabf33396c2683a2
619	619	cdc0d6e63aa8e41c89689f54970bb35f
620	620	b73dfe25b4b8714c029b37a6ad3006fa
621	621	85fc37b18c57097425b52fc7afbb6969
622	622	3871bd64012152bfb53fdf04b401193f
623	623	a733fa9b25f33689e2adbe72199f0e62
624	624	48ab2f9b45957ab574cf005eb8a76760
625	625	233509073ed3432027d48b1a83f5fbd2
626	626	45645a27c4f1adc8a7a835976064a86d
627	627	185c29dc24325934ee377cfda20e414c
628	628	42e77b63637ab381e8be5f8318cc28a2
629	629	051e4e127b92f5d98d3c79b195f2b291
630	630	9cc138f8dc04cbf16240daa92d8d50e2
631	631	b7bb35b9c6ca2aee2df08cf09d7016c2
632	632	abd815286ba1007abfbb8415b83ae2cf
633	633	26dd0dbc6e3f4c8043749885523d6a25
634	634	6766aa2750c19aad2fa1b32f36ed4aee
635	635	6a10bbd480e4c5573d8f3af73ae0454b
636	636	c5ab0bc60ac7929182aadd08703f1ec6
637	637	a532400ed62e772b9dc0b86f46e583ff
638	638	4c27cea8526af8cfee3be5e183ac9605
639	639	0f96613235062963ccde717b18f97592
640	640	4ffce04d92a4d6cb21c1494cdfcd6dc1
641	641	67e103b0761e60683e83c559be18d40c
642	642	291597a100aadd814d197af4f4bab3a7
643	643	9b698eb3105bd82528f23d0c92dedfc0
644	644	8c7bbbba95c1025975e548cee86dfadc
645	645	5e9f92a01c986bafcabbafd145520b13
646	646	0ff39bbbf981ac0151d340c9aa40e63e
647	647	303ed4c69846ab36c2904d3ba8573050
648	648	443cb001c138b2561a0d90720d6ce111
649	649	55b37c5c270e5d84c793e486d798c01d
650	650	884d247c6f65a96a7da4d1105d584ddd
651	651	55743cc0393b1cb4b8b37d09ae48d097
652	652	30ef30b64204a3088a26bc2e6ecf7602
653	653	eaae339c4d89fc102edd9dbdb6a28915
654	654	ab233b682ec355648e7891e66c54191b
655	655	3d2d8ccb37df977cb6d9da15b76c3f3a
656	656	26408ffa703a72e8ac0117e74ad46f33
657	657	b4288d9c0ec0a1841b3b3728321e7088
658	658	2f37d10131f2a483a8dd005b3d14b0d9
659	659	0ff8033cf9437c213ee13937b1c4c455
660	660	68264bdb65b97eeae6788aa3348e553c
661	661	3a066bda8c96b9478bb0512f0a43028c
662	662	be3159ad04564bfb90db9e32851ebf9c
663	663	8757150decbd89b0f5442ca3db4d0e0e
664	664	2291d2ec3b3048d1a6f86c2c4591b7e0
665	665	84117275be999ff55a987b9381e01f96
666	666	fae0b27c451c728867a567e8c1bb4e53
667	667	b5dc4e5d9b495d0196f61d45b26ef33e
668	668	192fc044e74dffea144f9ac5dc9f3395
669	669	5c04925674920eb58467fb52ce4ef728
670	670	17c276c8e723eb46aef576537e9d56d0
671	671	5dd9db5e033da9c6fb5ba83c7a7ebea9
672	672	2dea61eed4bceec564a00115c4d21334
673	673	9f396fe44e7c05c16873b05ec425cbad
674	674	0d7de1aca9299fe63f3e0041f02638a3
675	675	8fecb20817b3847419bb3de39a609afe
676	676	dc6a70712a252123c40d2adba6a11d84
677	677	71a3cb155f8dc89bf3d0365288219936
678	678	9fe8593a8a330607d76796b35c64c600
679	679	ca9c267dad0305d1a6308d2a0cf1c39c
680	680	fccb3cdc9acc14a6e70a12f74560c026
681	681	1595af6435015c77a7149e92a551338e
682	682	08d98638c6fcd194a4b1e6992063e944
683	683	24681928425f5a9133504de568f5f6df
684	684	556f391937dfd4398cbac35e050a2177
685	685	3328bdf9a4b9504b9398284244fe97c2
686	686	109a0ca3bc27f3e96597370d5c8cf03d
687	687	7f5d04d189dfb634e6a85bb9d9adf21e
688	688	f79921bbae40a577928b76d2fc3edc2a
689	689	07a96b1f61097ccb54be14d6a47439b0
690	690	c06d06da9666a219db15cf575aff2824
691	691	10a5ab2db37feedfdeaab192ead4ac0e
692	692	e555ebe0ce426f7f9b2bef0706315e0c
693	693	53e3a7161e428b65688f14b84d61c610
694	694	5487315b1286f907165907aa8fc96619
695	695	e4bb4c5173c2ce17fd8fcd40041c068f
696	696	0cb929eae7a499e50248a3a78f7acfc7
697	697	8a0e1141fd37fa5b98d5bb769ba1a7cc
698	698	99bcfcd754a98ce89cb86f73acc04645
699	699	afd4836712c5e77550897e25711e1d96
700	700	e5841df2166dd424a57127423d276bbe
701	701	b4a528955b84f584974e92d025a75d1f
702	702	b1eec33c726a60554bc78518d5f9b32c
703	703	d6c651ddcd97183b2e40bc464231c962
704	704	f64eac11f2cd8f0efa196f8ad173178e
705	705	4a47d2983c8bd392b120b627e0e1cab4
706	706	9c82c7143c102b71c593d98d96093fde
707	707	500e75a036dc2d7d2fec5da1b71d36cc
708	708	ae0eb3eed39d2bcef4622b2499a05fe6
709	709	1ecfb463472ec9115b10c292ef8bc986
710	710	e70611883d2760c8bbafb4acb29e3446
711	711	6081594975a764c8e3a691fa2b3a321d
712	712	19bc916108fc6938f52cb96f7e087941
713	713	07c5807d0d927dcd0980f86024e5208b
714	714	d14220ee66aeec73c49038385428ec4c
715	715	8df707a948fac1b4a0f97aa554886ec8
716	716	e7f8a7fb0b77bcb3b283af5be021448f
717	717	788d986905533aba051261497ecffcbb
718	718	50c3d7614917b24303ee6a220679dab3
719	719	2afe4567e1bf64d32a5527244d104cea
720	720	5f2c22cb4a5380af7ca75622a6426917
721	721	aba3b6fd5d186d28e06ff97135cade7f
722	722	c8ed21db4f678f3b13b9d5ee16489088
723	723	08419be897405321542838d77f855226
724	724	7f1171a78ce0780a2142a6eb7bc4f3c8
725	725	82f2b308c3b01637c607ce05f52a2fed
726	726	0d3180d672e08b4c5312dcdafdf6ef36
727	727	fb89705ae6d743bf1e848c206e16a1d7
728	728	d4c2e4a3297fe25a71d030b67eb83bfc
729	729	5751ec3e9a4feab575962e78e006250d
730	730	d5cfead94f5350c12c322b5b664544c1
731	731	59c33016884a62116be975a9bb8257e3
732	732	ba3866600c3540f67c1e9575e213be0a
733	733	6c29793a140a811d0c45ce03c1c93a28
734	734	e995f98d56967d946471af29d7bf99f1
735	735	6cd67d9b6f0150c77bda2eda01ae484c
736	736	6bc24fc1ab650b25b4114e93a98f1eba
737	737	a5cdd4aa0048b187f7182f1b9ce7a6a7
738	738	217eedd1ba8c592db97d0dbe54c7adfc
739	739	df263d996281d984952c07998dc54358
740	740	edfbe1afcf9246bb0d40eb4d8027d90f
741	741	2e65f2f2fdaf6c699b223c61b1b5ab89
742	742	e94550c93cd70fe748e6982b3439ad3b
743	743	5c572eca050594c7bc3c36e7e8ab9550
744	744	0537fb40a68c18da59a35c2bfe1ca554
745	745	5f0f5e5f33945135b874349cfbed4fb9
746	746	185e65bc40581880c4f2c82958de8cfe
747	747	8d317bdcf4aafcfc22149d77babee96d
748	748	e49b8b4053df9505e1f48c3a701c0682
749	749	b056eb1587586b71e2da9acfe4fbd19e
750	750	b137fdd1f79d56c7edf3365fea7520f2
751	751	912d2b1c7b2826caf99687388d2e8f7c
752	752	a1d33d0dfec820b41b54430b50e96b5c
753	753	6f2268bd1d3d3ebaabb04d6b5d099425
754	754	872488f88d1b2db54d55bc8bba2fad1b
755	755	ccb0989662211f61edae2e26d58ea92f
756	756	2823f4797102ce1a1aec05359cc16dd9
757	757	470e7a4f017a5476afb7eeb3f8b96f9b
758	758	bf62768ca46b6c3b5bea9515d1a1fc45
759	759	fa14d4fe2f19414de3ebd9f63d5c0169
760	760	2ca65f58e35d9ad45bf7f3ae5cfd08f1
761	761	88ae6372cfdc5df69a976e893f4d554b
762	762	06997f04a7db92466a2baa6ebc8b872d
763	763	eefc9e10ebdc4a2333b42b2dbb8f27b6
764	764	5807a685d1a9ab3b599035bc566ce2b9
765	765	d840cc5d906c3e9c84374c8919d2074e
766	766	959a557f5f6beb411fd954f3f34b21c3
767	767	f2201f5191c4e92cc5af043eebfd0946
768	768	3a835d3215755c435ef4fe9965a3f2a0
769	769	288cc0ff022877bd3df94bc9360b9c5d
770	770	4ea06fbc83cdd0a06020c35d50e1e89a
771	771	b7ee6f5f9aa5cd17ca1aea43ce848496
772	772	e57c6b956a6521b28495f2886ca0977a
773	773	86b122d4358357d834a87ce618a55de0
774	774	4e0928de075538c593fbdabb0c5ef2c3
775	775	c0f168ce8900fa56e57789e2a2f2c9d0
776	776	8c6744c9d42ec2cb9e8885b54ff744d0
777	777	f1c1592588411002af340cbaedd6fc33
778	778	e07413354875be01a996dc560274708e
779	779	67d96d458abdef21792e6d8e590244e7
780	780	a8e864d04c95572d1aece099af852d0a
781	781	7143d7fbadfa4693b9eec507d9d37443
782	782	72da7fd6d1302c0a159f6436d01e9eb0
783	783	6e0721b2c6977135b916ef286bcb49ec
784	784	fc8001f834f6a5f0561080d134d53d29
785	785	4b04a686b0ad13dce35fa99fa4161c65
786	786	61b4a64be663682e8cb037d9719ad8cd
787	787	3621f1454cacf995530ea53652ddf8fb
788	788	c15da1f2b5e5ed6e6837a3802f0d1593
789	789	68053af2923e00204c3ca7c6a3150cf7
790	790	2dace78f80bc92e6d7493423d729448e
791	791	df7f28ac89ca37bf1abd2f6c184fe1cf
792	792	96ea64f3a1aa2fd00c72faacf0cb8ac9
793	793	da8ce53cf0240070ce6c69c48cd588ee
794	794	82489c9737cc245530c7a6ebef3753ec
795	795	7c590f01490190db0ed02a5070e20f01
796	796	35cf8659cfcb13224cbd47863a34fc58
797	797	beb22fb694d513edcf5533cf006dfeae
798	798	9e3cfc48eccf81a0d57663e129aef3cb
799	799	28267ab848bcf807b2ed53c3a8f8fc8a
800	800	7a53928fa4dd31e82c6ef826f341daec
801	801	1905aedab9bf2477edc068a355bba31a
802	802	1141938ba2c2b13f5505d7c424ebae5f
803	803	1aa48fc4880bb0c9b8a3bf979d3b917e
804	804	dc5689792e08eb2e219dce49e64c885b
805	805	846c260d715e5b854ffad5f70a516c88
806	806	d58072be2820e8682c0a27c0518e805e
807	807	6e7b33fdea3adc80ebd648fffb665bb8
808	808	a8ecbabae151abacba7dbde04f761c37
809	809	32b30a250abd6331e03a2a1f16466346
810	810	b6edc1cd1f36e45daf6d7824d7bb2283
811	811	670e8a43b246801ca1eaca97b3e19189
812	812	81e74d678581a3bb7a720b019f4f1a93
813	813	e0cf1f47118daebc5b16269099ad7347
814	814	96b9bff013acedfb1d140579e2fbeb63
815	815	71ad16ad2c4d81f348082ff6c4b20768
816	816	43fa7f58b7eac7ac872209342e62e8f1
817	817	31839b036f63806cba3f47b93af8ccb5
818	818	f0adc8838f4bdedde4ec2cfad0515589
819	819	3b5dca501ee1e6d8cd7b905f4e1bf723
820	820	e2a2dcc36a08a345332c751b2f2e476c
821	821	4558dbb6f6f8bb2e16d03b85bde76e2c
822	822	afda332245e2af431fb7b672a68b659d
823	823	632cee946db83e7a52ce5e8d6f0fed35
824	824	677e09724f0e2df9b6c000b75b5da10d
825	825	d554f7bb7be44a7267068a7df88ddd20
826	826	795c7a7a5ec6b460ec00c5841019b9e9
827	827	fa3a3c407f82377f55c19c5d403335c7
828	828	c2626d850c80ea07e7511bbae4c76f4b
829	829	ce78d1da254c0843eb23951ae077ff5f
830	830	8e82ab7243b7c66d768f1b8ce1c967eb
831	831	e0ec453e28e061cc58ac43f91dc2f3f0
832	832	7250eb93b3c18cc9daa29cf58af7a004
833	833	013a006f03dbc5392effeb8f18fda755
834	834	301ad0e3bd5cb1627a2044908a42fdc2
835	835	4d5b995358e7798bc7e9d9db83c612a5
836	836	ab88b15733f543179858600245108dd8
837	837	b0b183c207f46f0cca7dc63b2604f5cc
838	838	f9028faec74be6ec9b852b0a542e2f39
839	839	8f7d807e1f53eff5f9efbe5cb81090fb
840	840	fa83a11a198d5a7f0bf77a1987bcd006
841	841	02a32ad2669e6fe298e607fe7cc0e1a0
842	842	fc3cf452d3da8402bebb765225ce8c0e
843	843	3d8e28caf901313a554cebc7d32e67e5
844	844	e97ee2054defb209c35fe4dc94599061
845	845	b86e8d03fe992d1b0e19656875ee557c
846	846	84f7e69969dea92a925508f7c1f9579a
847	847	f4552671f8909587cf485ea990207f3b
848	848	362e80d4df43b03ae6d3f8540cd63626
849	849	fe8c15fed5f808006ce95eddb7366e35
850	850	1efa39bcaec6f3900149160693694536
851	851	92fb0c6d1758261f10d052e6e2c1123c
852	852	22ac3c5a5bf0b520d281c122d1490650
853	853	aff1621254f7c1be92f64550478c56e6
854	854	f7e9050c92a851b0016442ab604b0488
855	855	addfa9b7e234254d26e9c7f2af1005cb
856	856	8c235f89a8143a28a1d6067e959dd858
857	857	847cc55b7032108eee6dd897f3bca8a5
858	858	a67f096809415ca1c9f112d96d27689b
859	859	2a084e55c87b1ebcdaad1f62fdbbac8e
860	860	fc49306d97602c8ed1be1dfbf0835ead
861	861	f9a40a4780f5e1306c46f1c8daecee3b
862	862	5ec91aac30eae62f4140325d09b9afd0
863	863	19b650660b253761af189682e03501dd
864	864	1fc214004c9481e4c8073e85323bfd4b
865	865	3b3dbaf68507998acd6a5a5254ab2d76
866	866	ca8155f4d27f205953f9d3d7974bdd70
867	867	ede7e2b6d13a41ddf9f4bdef84fdc737
868	868	dd45045f8c68db9f54e70c67048d32e8
869	869	49c9adb18e44be0711a94e827042f630
870	870	22fb0cee7e1f3bde58293de743871417
871	871	aeb3135b436aa55373822c010763dd54
872	872	43feaeeecd7b2fe2ae2e26d917b6477d
873	873	98d6f58ab0dafbb86b083a001561bb34
874	874	51ef186e18dc00c2d31982567235c559
875	875	4b0a59ddf11c58e7446c9df0da541a84
876	876	67d16d00201083a2b118dd5128dd6f59
877	877	352407221afb776e3143e8a1a0577885
878	878	dd8eb9f23fbd362da0e3f4e70b878c16
879	879	d516b13671a4179d9b7b458a6ebdeb92
880	880	1f50893f80d6830d62765ffad7721742
881	881	7504adad8bb96320eb3afdd4df6e1f60
882	882	6c3cf77d52820cd0fe646d38bc2145ca
883	883	210f760a89db30aa72ca258a3483cc7f
884	884	170c944978496731ba71f34c25826a34
885	885	0efe32849d230d7f53049ddc4a4b0c60
886	886	704afe073992cbe4813cae2f7715336f
887	887	7ce3284b743aefde80ffd9aec500e085
888	888	0a113ef6b61820daa5611c870ed8d5ee
889	889	07871915a8107172b3b5dc15a6574ad3
890	890	024d7f84fff11dd7e8d9c510137a2381
891	891	cfbce4c1d7c425baf21d6b6f2babe6be
892	892	c2aee86157b4a40b78132f1e71a9e6f1
893	893	d56b9fc4b0f1be8871f5e1c40c0067e7
894	894	4b0250793549726d5c1ea3906726ebfe
895	895	20aee3a5f4643755a79ee5f6a73050ac
896	896	061412e4a03c02f9902576ec55ebbe77
897	897	5705e1164a8394aace6018e27d20d237
898	898	a64c94baaf368e1840a1324e839230de
899	899	01882513d5fa7c329e940dda99b12147
900	900	cfcd208495d565ef66e7dff9f98764da
901	901	c4ca4238a0b923820dcc509a6f75849b
902	902	c81e728d9d4c2f636f067f89cc14862c
903	903	eccbc87e4b5ce2fe28308fd9f2a7baf3
904	904	a87ff679a2f3e71d9181a67b7542122c
905	905	e4da3b7fbbce2345d7772b0674a318d5
906	906	1679091c5a880faf6fb5e6087eb1b2dc
907	907	8f14e45fceea167a5a36dedd4bea2543
908	908	c9f0f895fb98ab9159f51fd0297e236d
909	909	45c48cce2e2d7fbdea1afc51c7c6ad26
910	910	d3d9446802a44259755d38e6d163e820
911	911	6512bd43d9caa6e02c990b0a82652dca
912	912	c20ad4d76fe97759aa27a0c99bff6710
913	913	c51ce410c124a10e0db5e4b97fc2af39
914	914	aab3238922bcc25a6f606eb525ffdc56
915	915	9bf31c7ff062936a96d3c8bd1f8f2ff3
916	916	c74d97b01eae257e44aa9d5bade97baf
917	917	70efdf2ec9b086079795c442636b55fb
918	918	6f4922f45568161a8cdf4ad2299f6d23
919	919	1f0e3dad99908345f7439f8ffabdffc4
920	920	98f13708210194c475687be6106a3b84
921	921	3c59dc048e8850243be8079a5c74d079
922	922	b6d767d2f8ed5d21a44b0e5886680cb9
923	923	37693cfc748049e45d87b8c7d8b9aacd
924	924	1ff1de774005f8da13f42943881c655f
925	925	8e296a067a37563370ded05f5a3bf3ec
926	926	4e732ced3463d06de0ca9a15b6153677
927	927	02e74f10e0327ad868d138f2b4fdd6f0
928	928	33e75ff09dd601bbe69f351039152189
929	929	6ea9ab1baa0efb9e19094440c317e21b
930	930	34173cb38f07f89ddbebc2ac9128303f
931	931	c16a5320fa475530d9583c34fd356ef5
932	932	6364d3f0f495b6ab9dcf8d3b5c6e0b01
933	933	182be0c5cdcd5072bb1864cdee4d3d6e
934	934	e369853df766fa44e1ed0ff613f563bd
935	935	1c383cd30b7c298ab50293adfecb7b18
936	936	19ca14e7ea6328a42e0eb13d585e4c22
937	937	a5bfc9e07964f8dddeb95fc584cd965d
938	938	a5771bce93e200c36f7cd9dfd0e5deaa
939	939	d67d8ab4f4c10bf22aa353e27879133c
940	940	d645920e395fedad7bbbed0eca3fe2e0
941	941	3416a75f4cea9109507cacd8e2f2aefc
942	942	a1d0c6e83f027327d8461063f4ac58a6
943	943	17e62166fc8586dfa4d1bc0e1742c08b
944	944	f7177163c833dff4b38fc8d2872f1ec6
945	945	6c8349cc7260ae62e3b1396831a8398f
946	946	d9d4f495e875a2e075a1a4a6e1b9770f
947	947	67c6a1e7ce56d3d6fa748ab6d9af3fd7
948	948	642e92efb79421734881b53e1e1b18b6
949	949	f457c545a9ded88f18ecee47145a72c0
950	950	c0c7c76d30bd3dcaefc96f40275bdc0a
951	951	2838023a778dfaecdc212708f721b788
952	952	9a1158154dfa42caddbd0694a4e9bdc8
953	953	d82c8d1619ad8176d665453cfb2e55f0
954	954	a684eceee76fc522773286a895bc8436
955	955	b53b3a3d6ab90ce0268229151c9bde11
956	956	9f61408e3afb633e50cdf1b20de6f466
957	957	72b32a1f754ba1c09b3695e0cb6cde7f
958	958	66f041e16a60928b05a7e228a89c3799
959	959	093f65e080a295f8076b1c5722a46aa2
960	960	072b030ba126b2f4b2374f342be9ed44
961	961	7f39f8317fbdb1988ef4c628eba02591
962	962	44f683a84163b3523afe57c2e008bc8c
963	963	03afdbd66e7929b125f8597834fa83a4
964	964	ea5d2f1c4608232e07d3aa3d998e5135
965	965	fc490ca45c00b1249bbe3554a4fdf6fb
966	966	3295c76acbf4caaed33c36b1b5fc2cb1
967	967	735b90b4568125ed6c3f678819b6e058
968	968	a3f390d88e4c41f2747bfa2f1b5f87db
969	969	14bfa6bb14875e45bba028a21ed38046
970	970	7cbbc409ec990f19c78c75bd1e06f215
971	971	e2c420d928d4bf8ce0ff2ec19b371514
972	972	32bb90e8976aab5298d5da10fe66f21d
973	973	d2ddea18f00665ce8623e36bd4e3c7c5
974	974	ad61ab143223efbc24c7d2583be69251
975	975	d09bf41544a3365a46c9077ebb5e35c3
976	976	fbd7939d674997cdb4692d34de8633c4
977	977	28dd2c7955ce926456240b2ff0100bde
978	978	35f4a8d465e6e1edc05f3d8ab658c551
979	979	d1fe173d08e959397adf34b1d77e88d7
980	980	f033ab37c30201f73f142449d037028d
981	981	43ec517d68b6edd3015b3edc9a11367b
982	982	9778d5d219c5080b9a6a17bef029331c
983	983	fe9fc289c3ff0af142b6d3bead98a923
984	984	68d30a9594728bc39aa24be94b319d21
985	985	3ef815416f775098fe977004015c6193
986	986	93db85ed909c13838ff95ccfa94cebd9
987	987	c7e1249ffc03eb9ded908c236bd1996d
988	988	2a38a4a9316c49e5a833517c45d31070
989	989	7647966b7343c29048673252e490f736
990	990	8613985ec49eb8f757ae6439e879bb2a
991	991	54229abfcfa5649e7003b83dd4755294
992	992	92cc227532d17e56e07902b254dfad10
993	993	98dce83da57b0395e163467c9dae521b
994	994	f4b9ec30ad9f68f89b29639786cb62ef
995	995	812b4ba287f5ee0bc9d43bbf5bbe87fb
996	996	26657d5ff9020d2abefe558796b99584
997	997	e2ef524fbf3d9fe611d5a8e90fefdc9c
998	998	ed3d2c21991e3bef5e069713af9fa6ca
999	999	ac627ab1ccbdb62ec96e702f07f6425b
1000	1000	f899139df5e1059396431415e770c6dd
1001	1001	new
\.


--
-- Data for Name: tidied_exceptions; Type: TABLE DATA; Schema: hikes; Owner: keeper
--

COPY hikes.tidied_exceptions (row_id, reason, sqlstate, input, key, record) FROM stdin;
\.


--
-- Data for Name: repairs; Type: TABLE DATA; Schema: outing_clean_flow; Owner: keeper
--

COPY outing_clean_flow.repairs (row_id, stage, column_name, method, value, new_value, arguments, basis, kind, reason) FROM stdin;
1	1	note	spacing	\N	\N	\N	form	spacing	it has stray spaces or invisible characters
\.


--
-- Data for Name: rinse_corrections; Type: TABLE DATA; Schema: outing_clean_flow; Owner: keeper
--

COPY outing_clean_flow.rinse_corrections (step, identity, key, column_name, value, corrected_by, corrected_at, old_value, record, numbering, applies) FROM stdin;
\.


--
-- Data for Name: rinse_ids_repairs; Type: TABLE DATA; Schema: outing_clean_flow; Owner: keeper
--

COPY outing_clean_flow.rinse_ids_repairs (row_id, origin, key, part) FROM stdin;
1	1622210670741801569	-6081167343103011312	1
\.


--
-- Data for Name: rinse_program; Type: TABLE DATA; Schema: outing_clean_flow; Owner: keeper
--

COPY outing_clean_flow.rinse_program (program, explanations) FROM stdin;
-- Written by rinse.suggest_flow (seal 1:e47ff14e). Edit it freely.\n-- Cleans public.outing (2 rows). Each row ends in public.outing_clean, or with a reason in a step's\n-- table of exceptions.\n\n-- Every run makes these repairs and no others. To stop one, delete its line.\nCREATE QUERY repairs AS SELECT * FROM (VALUES\n  -- 1 cell: " wet" to "wet"\n  (1, 'note', 'spacing', NULL, NULL, NULL, 'form', 'spacing', 'it has stray spaces or invisible characters')\n) AS repair (stage, column_name, method, value, new_value, arguments, basis, kind, reason);\n\n-- Make the repairs.\nCREATE MAPPING tidied FROM public.outing WITH REPAIRS repairs\n  SELECT *;\n\n-- TO DECIDE: column "day" stays text, since its dates do not settle whether "01/02/2021" has the\n-- day or the month first. Give date_order => 'dmy' or 'mdy' to rinse.set_column or rinse.clean.\n\n-- No rows are merged: none repeats another.\n\nPUBLISH tidied AS public.outing_clean;\n	{"query repairs\n    CREATE TABLE repairs AS\n    WITH rinse_numbered AS MATERIALIZED (\n      SELECT i.row_id IS NULL AS rinse_new, r.*,\n             coalesce(i.row_id, (SELECT coalesce(max(row_id), 0) FROM rinse_ids_repairs)\n               + count(*) FILTER (WHERE i.row_id IS NULL) OVER (\n                   ORDER BY rinse_place, octet_length(rinse_key), rinse_key COLLATE \\"C\\",\n                            octet_length(rinse_part), rinse_part COLLATE \\"C\\" ROWS UNBOUNDED PRECEDING)) AS row_id\n      FROM (SELECT rinse_place, '1622210670741801569'::bigint AS rinse_origin, rinse_key, rinse_part, stage, column_name, method, value, new_value, arguments, basis, kind, reason FROM (SELECT rinse_key::text, row_number() OVER (PARTITION BY rinse_key ORDER BY rinse_place)::text AS rinse_part, rinse_place, q.stage AS stage, q.column_name AS column_name, q.method AS method, q.value AS value, q.new_value AS new_value, q.arguments AS arguments, q.basis AS basis, q.kind AS kind, q.reason AS reason\n    FROM (SELECT rinse.row_digest(q.*) AS rinse_key, row_number() OVER () AS rinse_place, * FROM (SELECT * FROM (SELECT * FROM (VALUES (1, 'note', 'spacing', NULL, NULL, NULL, 'form', 'spacing', 'it has stray spaces or invisible characters') ) AS repair (stage, column_name, method, value, new_value, arguments, basis, kind, reason)) AS q OFFSET 0) AS q) AS q) AS r) AS r\n        LEFT JOIN rinse_ids_repairs AS i ON (i.origin, i.key, i.part) = (rinse_origin, rinse_key, rinse_part)),\n    rinse_kept AS (\n      INSERT INTO rinse_ids_repairs SELECT row_id, rinse_origin, rinse_key, rinse_part FROM rinse_numbered WHERE rinse_new)\n    SELECT row_id, stage, column_name, method, value, new_value, arguments, basis, kind, reason FROM rinse_numbered;\nmapping tidied from public.outing, repairs\n    CREATE TABLE tidied AS\n    SELECT rinse_key::bigint AS row_id, rinse_out.*\n    FROM (SELECT rinse_key, ''::text AS rinse_part, rinse_a.id AS rinse_a1, rinse_a.day AS rinse_a2, rinse_a.note AS rinse_a3 FROM (SELECT t.id::bigint AS rinse_key, t.id, t.day, t.note FROM public.outing AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS id, rinse_a2 AS day, rinse_a3 AS note) AS outing\n      CROSS JOIN LATERAL (SELECT outing.id, outing.day, outing.note) AS rinse_out;\npublish public.outing_clean from tidied","query repairs\nmapping tidied from public.outing, repairs\npublish public.outing_clean from tidied","flowchart TD\n  n1[\\"repairs: query\\"]\n  n2[\\"tidied: mapping\\"]\n  n3[(\\"public.outing\\")]\n  n3 --> n2\n  n1 --> n2\n  n4[\\"publish public.outing_clean\\"]\n  n2 --> n4"}
\.


--
-- Data for Name: rinse_review; Type: TABLE DATA; Schema: outing_clean_flow; Owner: keeper
--

COPY outing_clean_flow.rinse_review (keys, column_names, old_values, suggestions, confidences, kinds, reasons) FROM stdin;
{NULL}	{day}	{NULL}	{NULL}	{NULL}	{type}	{"its dates do not settle whether \\"01/02/2021\\" has the day or the month first. Give date_order => 'dmy' or 'mdy' to rinse.set_column or rinse.clean."}
\.


--
-- Data for Name: rinse_steps; Type: TABLE DATA; Schema: outing_clean_flow; Owner: keeper
--

COPY outing_clean_flow.rinse_steps (step, place, kind, identity, fingerprint, rows_in, rows_out, exceptions, inputs) FROM stdin;
repairs	1	query	repairs	932da8cfc28423efd0d55269ed2a789f;;-4749265029073877643,;	0	1	\N	[]
tidied	2	mapping	public.outing id	7a16d829624c4b33499fd353a0e965a1;4878043582204100431,;10553618520146263941,,;	2	2	0	[{"key": ["id"], "via": "row_id", "input": "public.outing", "origin": 337014475887770583, "is_step": false, "contents": "4878043582204100431", "numbering": ""}, {"key": [], "via": "table", "input": "repairs", "origin": 0, "is_step": true, "contents": "", "numbering": ""}, {"key": [], "via": "repairs", "input": "repairs", "origin": 337014475887770583, "is_step": true, "contents": "", "numbering": ""}]
publish public.outing_clean	3	publish	public.outing_clean	f5cae230eac056cfd0d7b97413fe6104;10553618520146263941,;10553618520146263941,;	2	2	\N	[{"key": ["row_id"], "via": "row_id", "input": "tidied", "origin": 0, "is_step": true, "contents": "", "numbering": ""}]
\.


--
-- Data for Name: rinse_tables; Type: TABLE DATA; Schema: outing_clean_flow; Owner: keeper
--

COPY outing_clean_flow.rinse_tables (schema_name, name, relation, columns) FROM stdin;
\N	rinse_steps	outing_clean_flow.rinse_steps	{step,place,kind,identity,fingerprint,rows_in,rows_out,exceptions,inputs}
\N	rinse_program	outing_clean_flow.rinse_program	{program,explanations}
\N	rinse_corrections	outing_clean_flow.rinse_corrections	{step,identity,key,column_name,value,corrected_by,corrected_at}
\N	rinse_tables	outing_clean_flow.rinse_tables	{schema_name,name,relation,columns}
\N	rinse_review	outing_clean_flow.rinse_review	{keys,column_names,old_values,suggestions,confidences,kinds,reasons}
\N	rinse_ids_repairs	outing_clean_flow.rinse_ids_repairs	{row_id,origin,key,part}
public	outing_clean	public.outing_clean	{row_id,id,day,note}
\N	repairs	outing_clean_flow.repairs	{row_id,stage,column_name,method,value,new_value,arguments,basis,kind,reason}
\N	tidied	outing_clean_flow.tidied	{row_id,id,day,note}
\N	tidied_exceptions	outing_clean_flow.tidied_exceptions	{row_id,reason,sqlstate,input,key,record}
\.


--
-- Data for Name: tidied; Type: TABLE DATA; Schema: outing_clean_flow; Owner: keeper
--

COPY outing_clean_flow.tidied (row_id, id, day, note) FROM stdin;
1	1	01/02/2021	wet
2	2	03/04/2021	dry
\.


--
-- Data for Name: tidied_exceptions; Type: TABLE DATA; Schema: outing_clean_flow; Owner: keeper
--

COPY outing_clean_flow.tidied_exceptions (row_id, reason, sqlstate, input, key, record) FROM stdin;
\.


--
-- Data for Name: address; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.address (id, town, county) FROM stdin;
1	Town 1	Kent
2	Town 2	Kent
3	Town 3	Avon
4	Town 4	Devon
5	Town 5	Kent
6	Town 6	Avon
7	Town 7	Devon
8	Town 8	Kent
9	Town 9	Avon
10	Town 10	Devon
11	Town 11	Kent
12	Town 12	Avon
13	Town 13	Devon
14	Town 14	Kent
15	Town 15	Avon
16	Town 16	Devon
17	Town 17	Kent
18	Town 18	Avon
19	Town 19	Devon
20	Town 20	Kent
21	Town 21	Avon
22	Town 22	Devon
23	Town 23	Kent
24	Town 24	Avon
25	Town 25	Devon
26	Town 26	Kent
27	Town 27	Avon
28	Town 28	Devon
29	Town 29	Kent
30	Town 0	Avon
31	Town 1	Devon
32	Town 2	Kent
33	Town 3	Avon
34	Town 4	Devon
35	Town 5	Kent
36	Town 6	Avon
37	Town 7	Devon
38	Town 8	Kent
39	Town 9	Avon
40	Town 10	Devon
41	Town 11	Kent
42	Town 12	Avon
43	Town 13	Devon
44	Town 14	Kent
45	Town 15	Avon
46	Town 16	Devon
47	Town 17	Kent
48	Town 18	Avon
49	Town 19	Devon
50	Town 20	Kent
51	Town 21	Avon
52	Town 22	Devon
53	Town 23	Kent
54	Town 24	Avon
55	Town 25	Devon
56	Town 26	Kent
57	Town 27	Avon
58	Town 28	Devon
59	Town 29	Kent
60	Town 0	Avon
61	Town 1	Devon
62	Town 2	Kent
63	Town 3	Avon
64	Town 4	Devon
65	Town 5	Kent
66	Town 6	Avon
67	Town 7	Devon
68	Town 8	Kent
69	Town 9	Avon
70	Town 10	Devon
71	Town 11	Kent
72	Town 12	Avon
73	Town 13	Devon
74	Town 14	Kent
75	Town 15	Avon
76	Town 16	Devon
77	Town 17	Kent
78	Town 18	Avon
79	Town 19	Devon
80	Town 20	Kent
81	Town 21	Avon
82	Town 22	Devon
83	Town 23	Kent
84	Town 24	Avon
85	Town 25	Devon
86	Town 26	Kent
87	Town 27	Avon
88	Town 28	Devon
89	Town 29	Kent
90	Town 0	Avon
91	Town 1	Devon
92	Town 2	Kent
93	Town 3	Avon
94	Town 4	Devon
95	Town 5	Kent
96	Town 6	Avon
97	Town 7	Devon
98	Town 8	Kent
99	Town 9	Avon
100	Town 10	Devon
101	Town 11	Kent
102	Town 12	Avon
103	Town 13	Devon
104	Town 14	Kent
105	Town 15	Avon
106	Town 16	Devon
107	Town 17	Kent
108	Town 18	Avon
109	Town 19	Devon
110	Town 20	Kent
111	Town 21	Avon
112	Town 22	Devon
113	Town 23	Kent
114	Town 24	Avon
115	Town 25	Devon
116	Town 26	Kent
117	Town 27	Avon
118	Town 28	Devon
119	Town 29	Kent
120	Town 0	Avon
121	Town 1	Devon
122	Town 2	Kent
123	Town 3	Avon
124	Town 4	Devon
125	Town 5	Kent
126	Town 6	Avon
127	Town 7	Devon
128	Town 8	Kent
129	Town 9	Avon
130	Town 10	Devon
131	Town 11	Kent
132	Town 12	Avon
133	Town 13	Devon
134	Town 14	Kent
135	Town 15	Avon
136	Town 16	Devon
137	Town 17	Kent
138	Town 18	Avon
139	Town 19	Devon
140	Town 20	Kent
141	Town 21	Avon
142	Town 22	Devon
143	Town 23	Kent
144	Town 24	Avon
145	Town 25	Devon
146	Town 26	Kent
147	Town 27	Avon
148	Town 28	Devon
149	Town 29	Kent
150	Town 0	Avon
151	Town 1	Devon
152	Town 2	Kent
153	Town 3	Avon
154	Town 4	Devon
155	Town 5	Kent
156	Town 6	Avon
157	Town 7	Devon
158	Town 8	Kent
159	Town 9	Avon
160	Town 10	Devon
161	Town 11	Kent
162	Town 12	Avon
163	Town 13	Devon
164	Town 14	Kent
165	Town 15	Avon
166	Town 16	Devon
167	Town 17	Kent
168	Town 18	Avon
169	Town 19	Devon
170	Town 20	Kent
171	Town 21	Avon
172	Town 22	Devon
173	Town 23	Kent
174	Town 24	Avon
175	Town 25	Devon
176	Town 26	Kent
177	Town 27	Avon
178	Town 28	Devon
179	Town 29	Kent
180	Town 0	Avon
181	Town 1	Devon
182	Town 2	Kent
183	Town 3	Avon
184	Town 4	Devon
185	Town 5	Kent
186	Town 6	Avon
187	Town 7	Devon
188	Town 8	Kent
189	Town 9	Avon
190	Town 10	Devon
191	Town 11	Kent
192	Town 12	Avon
193	Town 13	Devon
194	Town 14	Kent
195	Town 15	Avon
196	Town 16	Devon
197	Town 17	Kent
198	Town 18	Avon
199	Town 19	Devon
200	Town 20	Kent
201	Town 21	Avon
202	Town 22	Devon
203	Town 23	Kent
204	Town 24	Avon
205	Town 25	Devon
206	Town 26	Kent
207	Town 27	Avon
208	Town 28	Devon
209	Town 29	Kent
210	Town 0	Avon
211	Town 1	Devon
212	Town 2	Kent
213	Town 3	Avon
214	Town 4	Devon
215	Town 5	Kent
216	Town 6	Avon
217	Town 7	Devon
218	Town 8	Kent
219	Town 9	Avon
220	Town 10	Devon
221	Town 11	Kent
222	Town 12	Avon
223	Town 13	Devon
224	Town 14	Kent
225	Town 15	Avon
226	Town 16	Devon
227	Town 17	Kent
228	Town 18	Avon
229	Town 19	Devon
230	Town 20	Kent
231	Town 21	Avon
232	Town 22	Devon
233	Town 23	Kent
234	Town 24	Avon
235	Town 25	Devon
236	Town 26	Kent
237	Town 27	Avon
238	Town 28	Devon
239	Town 29	Kent
240	Town 0	Avon
241	Town 1	Devon
242	Town 2	Kent
243	Town 3	Avon
244	Town 4	Devon
245	Town 5	Kent
246	Town 6	Avon
247	Town 7	Devon
248	Town 8	Kent
249	Town 9	Avon
250	Town 10	Devon
251	Town 11	Kent
252	Town 12	Avon
253	Town 13	Devon
254	Town 14	Kent
255	Town 15	Avon
256	Town 16	Devon
257	Town 17	Kent
258	Town 18	Avon
259	Town 19	Devon
260	Town 20	Kent
261	Town 21	Avon
262	Town 22	Devon
263	Town 23	Kent
264	Town 24	Avon
265	Town 25	Devon
266	Town 26	Kent
267	Town 27	Avon
268	Town 28	Devon
269	Town 29	Kent
270	Town 0	Avon
271	Town 1	Devon
272	Town 2	Kent
273	Town 3	Avon
274	Town 4	Devon
275	Town 5	Kent
276	Town 6	Avon
277	Town 7	Devon
278	Town 8	Kent
279	Town 9	Avon
280	Town 10	Devon
281	Town 11	Kent
282	Town 12	Avon
283	Town 13	Devon
284	Town 14	Kent
285	Town 15	Avon
286	Town 16	Devon
287	Town 17	Kent
288	Town 18	Avon
289	Town 19	Devon
290	Town 20	Kent
291	Town 21	Avon
292	Town 22	Devon
293	Town 23	Kent
294	Town 24	Avon
295	Town 25	Devon
296	Town 26	Kent
297	Town 27	Avon
298	Town 28	Devon
299	Town 29	Kent
300	Town 0	Avon
\.


--
-- Data for Name: address_decisions; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.address_decisions (source_column, value, given_columns, given_values, accepted, suggestion, kind, basis, against, decided_by, decided_at) FROM stdin;
public.address.county	Kent	{public.address.town}	{"Town 1"}	t	Devon	dependency	guess	town	keeper	2026-12-31 23:22:35.400022+00
\.


--
-- Data for Name: arrival; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.arrival (code) FROM stdin;
17
18
\.


--
-- Data for Name: arrival_changes; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.arrival_changes (run_id, step, row_number, key, place, old_value, new_value, why_left) FROM stdin;
52	4	1	\N	0	\N	KmgA>Hd=C]9 E>iNP[7m>?0	\N
\.


--
-- Data for Name: arrival_drift_log; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.arrival_drift_log (run_id, loaded_at, loaded_by, source, file_digest, digest, status, is_upsert, rows_read, inserted, updated, deleted, rejected, findings, accepted, summary) FROM stdin;
52	2026-12-31 23:22:35.709276+00	keeper	public.member	\N	583537227caddacd	loaded	f	2	2	0	0	0	[]	f	\\x0102cddaad7c2237355800000000000000400000000000000000029351c8af0e910f2c3a89e5cc13a6252c0204636f646501000000000000f03f000000000000e03f000000000000f03f00000000000000000000000000000000000000000000000000000000000000407a7ffac16baa06400000000000000040ef39fafe422ee63f0000000000000000000000000000000000000000000000408008337ef3e406400083441cde439d3f000000000000f03f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010139000000000000f03f0100000000000000f03f066a6f696e656400
\.


--
-- Data for Name: arrival_drift_settings; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.arrival_drift_settings (column_name, measure, mute, low, high) FROM stdin;
\N	rows	f	3	\N
\.


--
-- Data for Name: arrival_exceptions; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.arrival_exceptions (code, rinse_id, rinse_comment, rinse_status, rinse_at, rinse_original, rinse_details, rinse_run_id, rinse_digest) FROM stdin;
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
-- Data for Name: customer_changes; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.customer_changes (run_id, step, row_number, key, place, old_value, new_value, why_left) FROM stdin;
8	4	1	\N	0	\N	NoQRIK1hQ27^TgfTECFln2 SW:=l1a<T>4mi2m1W28Bf4 [olilLglNl4kLfH7YmBI^6	\N
9	3	1	6	2	Ystad	Lund	\N
\.


--
-- Data for Name: customer_drift_log; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.customer_drift_log (run_id, loaded_at, loaded_by, source, file_digest, digest, status, is_upsert, rows_read, inserted, updated, deleted, rejected, findings, accepted, summary) FROM stdin;
8	2026-12-31 23:22:35.111267+00	keeper	public.raw	\N	5ab96cceaa048784	loaded	t	6	3	0	0	3	[]	f	\\x0106848704aace6cb95a00000000000018400000000000000000063eaa2795896755103bf669c1e6066d13408aa6aaf316964911a8ff590c3ad47111169daddb2551b6a99e2fa182873bc50602696401000000000000f03f555555555555c53f000000000000f03f0000000000000000000000000000000000000000000000000000000000001840ef39fafe422ef63f0000000000001840000000000000000000000000000000000000000000000000000000000000184031018a7c6f8bf13f10ec12fc675be33f356a977b24bf01400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010139000000000000f03f0100000000000000f03f046e616d6501000000000000f03f555555555555d53f0000000000000000000000000000000000000000000000000000000000000000000000000000184000000000000000000000000000001840b824348903ac0240d3386ed31aa9d03fbcb0009180adf93f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010e416e6e61204c696e647176697374555555555555d53f010161000000000000f03f0005656d61696c01000000000000f03f555555555555d53f000000000000000000000000000000000000000000000000000000000000000000000000000018400000000000000000000000000000184007c1239c2cec0540003a9eb59885a03f000000000000f03f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000110616e6e61406578616d706c652e636f6d555555555555d53f01056140612e61000000000000f03f0004626f726e01000000000000f03f555555555555d53f0000000000000000abaaaaaaaaaaea3f000000000000000000000000000000000000000000001840000000000000000000000000000018401655b5bbb16b0240000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000709d400000000000709d400000000000709d400000000000709d400000000000709d400000000000709d40010a313937352d30322d3238555555555555d53f0105392d392d39000000000000f03f000570686f6e6501000000000000f03f555555555555d53f555555555555c53f000000000000000000000000000000000000000000000000000000000000184021f742ee030f2f40000000000000184012418b181e7500404de1b9dcb17aa93fe0cccccccccc1040000000000000f03f21f742ee030f2f40000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001083535352d30313031555555555555d53f0103392d39abaaaaaaaaaaea3f00046369747901000000000000f03f555555555555d53f000000000000000000000000000000000000000000000000000000000000000000000000000018400000000000000000000000000000184062a2b0a58588f93f66b540cf4139c53f010000000000f83f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003044c756e64555555555555d53f064d616c6dc3b6555555555555d53f055973746164555555555555d53f010161000000000000f03f00
9	2026-12-31 23:22:35.133079+00	keeper	public.delta	\N	2d0673bc9d262f51	loaded	t	1	0	1	0	0	[{"got": "absent", "why": "the column is lost", "measure": "columns", "expected": "present", "severity": "stop", "column_name": "born"}, {"got": "absent", "why": "the column is lost", "measure": "columns", "expected": "present", "severity": "stop", "column_name": "email"}, {"got": "absent", "why": "the column is lost", "measure": "columns", "expected": "present", "severity": "stop", "column_name": "name"}, {"got": "absent", "why": "the column is lost", "measure": "columns", "expected": "present", "severity": "stop", "column_name": "phone"}]	f	\\x0101512f269dbc73062d000000000000f03f000000000000000001512f269dbc73062d0202696401000000000000f03f000000000000f03f000000000000f03f000000000000000000000000000000000000000000000000000000000000f03f02202afa0babfc3f000000000000f03f000000000000000000000000000000000000000000000000000000000000f03f02202afa0babfc3f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000046369747901000000000000f03f000000000000f03f0000000000000000000000000000000000000000000000000000000000000000000000000000f03f0000000000000000000000000000f03fef39fafe422ef63f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
\.


--
-- Data for Name: customer_exceptions; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.customer_exceptions (id, name, email, born, phone, city, rinse_id, rinse_comment, rinse_status, rinse_at, rinse_original, rinse_details, rinse_run_id, rinse_digest) FROM stdin;
4	Mei Chen	mei@example.net	1990-13-45	555-0103	Lund	1	born: does not fit date: the month is not from 1 to 12	open	2026-12-31 23:22:35.087025+00	{"id": "4", "born": "1990-13-45", "city": "Lund", "name": "Mei Chen", "email": "mei@example.net", "phone": "555-0103"}	{"met": {}, "origin": "load", "sought": {"id": "4"}, "source": "raw", "horizon": ["7725612599993543488", "744"], "reasons": [{"kind": "type", "reason": "does not fit date: the month is not from 1 to 12", "columns": ["born"]}], "version": "1", "upsert_on": ["id"], "source_row": "4", "conventions": {"id": "point"}}	8	3ed1392c-0898-ba8e-58d1-d1ca818e58ac
5	Ben Roy	ben@example.com	2090-01-01	555-0104	Ystad	2	born: fails born < '2020-01-01'::date (rule born)	open	2026-12-31 23:22:35.087025+00	{"id": "5", "born": "2090-01-01", "city": "Ystad", "name": "Ben Roy", "email": "ben@example.com", "phone": "555-0104"}	{"met": {}, "origin": "load", "sought": {"id": "5"}, "source": "raw", "horizon": ["7725612599993543488", "744"], "reasons": [{"kind": "rule", "rule": "born", "reason": "fails born < '2020-01-01'::date", "columns": ["born"]}], "version": "1", "upsert_on": ["id"], "source_row": "5", "conventions": {"id": "point"}}	8	b79bb6ec-8bd2-d1f6-aae0-3b29b1b6dac5
2	Anna Lindqvist	anna@example.com	1975-02-28	555-0101	Malmö	3	email: another row has the same email (rule one_email)	open	2026-12-31 23:22:35.087025+00	{"id": "2", "born": "1975-02-28", "city": "Malmö", "name": "Anna Lindqvist", "email": "anna@example.com", "phone": "555-0101"}	{"met": {}, "origin": "load", "sought": {"id": "2"}, "source": "raw", "horizon": ["7725612599993543488", "744"], "reasons": [{"kind": "rule", "rule": "one_email", "reason": "another row has the same email", "columns": ["email"]}], "version": "1", "upsert_on": ["id"], "source_row": "2", "conventions": {"id": "point"}}	8	ec36c710-6476-2679-3f84-b86347578322
\.


--
-- Data for Name: customer_history; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.customer_history (run_id, changed_at, key, column_name, old_value, new_value) FROM stdin;
9	2026-12-31 23:22:35.112858+00	6	city	Ystad	Lund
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
2	3	Omar Haddad	omar@example.org	1988-11-05	5550102	Lund
5	6	Ada Okafor	ada@example.org	1969-07-20	555-0105	Ystad
4	5	Ben Roy	ben@example.com	2090-01-01	555-0104	Ystad
1	1	Anna Lindqvist	anna@example.com	1975-02-28	555-0101	Malmö
3	4	Mei Chen	mei@example.net	1990-13-45	555-0103	Lund
\.


--
-- Data for Name: golden_events; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.golden_events (run_id, entity_id, event, other_entity_id) FROM stdin;
\.


--
-- Data for Name: golden_keys; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.golden_keys (bucket, piece, has_crowd, entries, tally) FROM stdin;
0	1	f	{842155538132238341,888249264591863813,916304403286196228,980383940952981505,980383940952981505,1228719637202468866,1323895562726014979,1756997590953492482,1869226941823844356,2744326047347507202,3103327588932648963,3113258377954721795,3897326716791554050,4147261102947827716,5526365343527731205,6530817594012729349,7327393977127141379,8223401395764592644,8688340882685952001,8688340882685952001,-8896555399637893119,-8896555399637893119,-8744339009888583676,-5525023939341844477,-5265915228163407870,-4372293749758230526,-4337278702460076027,-3416558660476731387,-2610719991409934335,-2610719991409934335,-2450998335289425917,-1961429787905884159,-1961429787905884159,-1027533198575271935,-1027533198575271935,-751945007119728636}	0
0	0	f	{}	36
\.


--
-- Data for Name: golden_members; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.golden_members (key, entity_id, won, lost, row_digest, record_digest) FROM stdin;
6	5	\N	\N	-7139532522444158903	8982936173204170022
4	3	\N	\N	8732525515809938439	-564597245473202019
3	2	\N	\N	-2580291435423411188	3287023719921798787
2	1	\N	\N	372247063470596376	\N
5	4	\N	\N	3371421992406389919	-7036823344181955978
1	1	{"id": "first row", "born": "agreed", "city": "agreed", "name": "agreed", "email": "agreed", "phone": "agreed"}	\N	3058256112770465499	-1724390059275757749
\.


--
-- Data for Name: golden_model; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.golden_model (model, arguments, settings, columns, row_count, verdicts, shares, learned_at) FROM stdin;
{"prior": -3.02, "version": 2, "blocking": {"keys": [[{"of": "email", "cut": "whole"}], [{"of": "phone", "cut": "whole"}], [{"of": "family name in name", "cut": "start"}], [{"of": "born", "cut": "end"}], [{"of": "given name in name", "cut": "end"}], [{"of": "given name in name", "cut": "start"}]], "words": [], "learned": true, "rare_word": 80.0, "exact_keys": [], "blocking_keys": [], "largest_block": 300, "sorted_neighborhood": []}, "threshold": 0.5, "lookalikes": [{"name": "acquaintances", "prior": -0.21, "differ": ["given name in name", "born"], "weights": {"city": [-0.59, 0.29, 2.9, 5.79, 5.79], "email": [-0.42, 2.29, 0.58, 4.46, 7.25], "phone": [-1.03, 2.07, 2.07, 2.07, 7.25], "family name in name": [-0.28, -0.7, 2.02, 4.93, 7.22]}}, {"name": "neighbours", "prior": -4.82, "differ": ["family name in name", "email", "born", "phone"], "weights": {"city": [-1.69, 1.27, 3.86, 6.75, 6.75], "given name in name": [-4.17, 1.58, 4.32, 7.23, 9.52]}}, {"name": "relatives", "prior": -4.65, "differ": ["given name in name", "born"], "weights": {"city": [-1.69, 1.28, 3.86, 6.75, 6.75], "email": [-2.25, 0.13, 2.81, 6.69, 9.48], "phone": [-2.46, 0.64, 0.64, 0.64, 9.55], "family name in name": [-4.17, 1.58, 4.32, 7.23, 9.52]}}, {"name": "twins", "prior": -4.88, "differ": ["given name in name"], "weights": {"born": [-3.89, -0.41, 1.0, 5.91, 12.04], "city": [-1.87, 1.32, 3.93, 6.82, 6.82], "email": [-0.13, 0.01, 0.71, 3.55, 6.25], "phone": [-2.46, 0.64, 0.64, 0.64, 9.55], "family name in name": [-4.17, 1.58, 4.32, 7.23, 9.52]}}, {"name": "parent and child", "prior": -4.88, "differ": ["email", "born"], "weights": {"city": [-1.87, 1.32, 3.93, 6.82, 6.82], "email": [-0.52, 2.19, 4.92, 6.41, 2.09], "phone": [-2.46, 0.64, 0.64, 0.64, 9.55], "given name in name": [-4.17, 1.58, 4.32, 7.23, 9.52], "family name in name": [-4.17, 1.58, 4.32, 7.23, 9.52]}}, {"name": "namesakes", "prior": -4.74, "differ": ["email", "born", "phone", "city"], "weights": {"email": [-0.52, 2.19, 4.92, 6.41, 2.09], "given name in name": [-4.17, 1.58, 4.32, 7.23, 9.52], "family name in name": [-4.17, 1.58, 4.32, 7.23, 9.52]}}], "cardinality": "one_to_one", "comparisons": [{"name": "given name in name", "role": "given", "chance": 0.00099, "levels": [{"weight": -4.17, "meaning": "different", "similarity": 0.0}, {"weight": 1.58, "meaning": "an initial, or a part of the other", "similarity": 0.3}, {"weight": 4.32, "meaning": "similar", "similarity": 0.6}, {"weight": 7.23, "meaning": "a typing error, a nickname or a swap", "similarity": 0.8}, {"weight": 9.52, "meaning": "equal", "similarity": 1.0}], "method": "given_name", "full_name": "name", "swaps_with": "family name in name", "frequencies": {"stems": "1", "terms": "1", "values": "1", "present": 5.0, "records": 5.0, "sampled": 1.0, "distinct": 5.0, "collision": 0.0, "mean_bytes": 3.0, "rare_share": 0.0}}, {"name": "family name in name", "role": "family", "chance": 0.00099, "levels": [{"weight": -4.17, "meaning": "different", "similarity": 0.0}, {"weight": 1.58, "meaning": "an initial, or a part of the other", "similarity": 0.3}, {"weight": 4.32, "meaning": "similar", "similarity": 0.6}, {"weight": 7.23, "meaning": "a typing error, a nickname or a swap", "similarity": 0.8}, {"weight": 9.52, "meaning": "equal", "similarity": 1.0}], "method": "name", "full_name": "name", "frequencies": {"stems": "1", "terms": "1", "values": "1", "present": 5.0, "records": 5.0, "sampled": 1.0, "distinct": 5.0, "collision": 0.0, "mean_bytes": 6.0, "rare_share": 0.0}}, {"name": "email", "role": "email", "chance": 0.00099, "column": "email", "levels": [{"weight": -2.57, "meaning": "different", "similarity": 0.0}, {"weight": 0.14, "meaning": "alike", "similarity": 0.3}, {"weight": 2.87, "meaning": "two typing errors, or a part of the other", "similarity": 0.6}, {"weight": 6.76, "meaning": "one typing error", "similarity": 0.8}, {"weight": 9.55, "meaning": "equal", "similarity": 1.0}], "method": "email", "frequencies": {"stems": "1", "terms": "1", "values": "1", "present": 5.0, "records": 5.0, "sampled": 1.0, "distinct": 5.0, "collision": 0.0, "mean_bytes": 13.0, "rare_share": 0.0}}, {"name": "born", "role": "birth", "chance": 0.000989, "column": "born", "levels": [{"weight": -3.89, "meaning": "different", "similarity": 0.0}, {"weight": -0.41, "meaning": "about a year apart at most", "similarity": 0.3}, {"weight": 1.0, "meaning": "two digits differ", "similarity": 0.6}, {"weight": 5.91, "meaning": "one digit, or the order of day and month", "similarity": 0.8}, {"weight": 12.04, "meaning": "equal", "similarity": 1.0}], "method": "date", "frequencies": {"stems": "1", "terms": "1", "values": "1", "present": 5.0, "records": 5.0, "sampled": 1.0, "distinct": 5.0, "collision": 0.0, "mean_bytes": 8.0, "rare_share": 0.0}}, {"name": "phone", "role": "contact", "chance": 0.00099, "column": "phone", "levels": [{"weight": -2.46, "meaning": "different", "similarity": 0.0}, {"weight": 0.64, "meaning": "alike", "similarity": 0.3}, {"weight": 0.64, "meaning": "two typing errors, or a part of the other", "similarity": 0.6}, {"weight": 0.64, "meaning": "one typing error", "similarity": 0.8}, {"weight": 9.55, "meaning": "equal", "similarity": 1.0}], "method": "phone", "frequencies": {"stems": "1", "terms": "1", "values": "1", "present": 5.0, "records": 5.0, "sampled": 1.0, "distinct": 5.0, "collision": 0.0, "mean_bytes": 7.0, "rare_share": 0.0}}, {"name": "city", "role": "detail", "chance": 0.00504, "column": "city", "levels": [{"weight": -1.87, "meaning": "different", "similarity": 0.0}, {"weight": 1.32, "meaning": "an initial, or a part of the other", "similarity": 0.3}, {"weight": 3.93, "meaning": "similar", "similarity": 0.6}, {"weight": 6.82, "meaning": "a typing error, a nickname or a swap", "similarity": 0.8}, {"weight": 6.82, "meaning": "equal", "similarity": 1.0}], "method": "name", "frequencies": {"stems": "1", "terms": "1", "values": "1", "present": 5.0, "records": 5.0, "sampled": 1.0, "distinct": 3.0, "collision": 0.2, "mean_bytes": 5.0, "rare_share": 0.4}}]}	-6576052971996385843	3244421341483603138	{id,name,email,born,phone,city}	6	0	{5,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0}	2026-12-31 23:22:35.144055+00
\.


--
-- Data for Name: golden_statistics; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.golden_statistics (columns, row_count, terms, bucket_bits, entries_built, entries_added, member_count, verdicts, habits) FROM stdin;
128579829917834285	6	-5180759527959686069	0	36	0	6	0	{0,3,1,0,0,0,0,1950,0,1,1,1,11,3,0,0,0,0,0,1950,0,1,"1 2:174bc479",1,6,3,0,0,0,0,0,1950,0,1,"1 2:1c277ba4",1,3,3,0,0,0,0,0,1927,0,1,"1 2:c2f8e7e2",1,11,3,0,0,0,0,0,1950,0,1,"1 2:785e1e05",1,13,3,0,0,0,0,0,1950,0,1,"1 2:af72df59798594724b51bc84",1,6,1,0,0,0,1,1,0,0,1,2,0,0,1,3,0,0,1,4,0,0,1,5,0,0,0,0}
\.


--
-- Data for Name: guest; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.guest (id, name, email) FROM stdin;
1	Guest 	g0@example.org
2	Guest 	g1@example.org
3	Guest	g1@example.org
4	Guest	g2@example.org
5	Guest	g2@example.org
6	Guest	g3@example.org
7	Guest	g3@example.org
8	Guest	g4@example.org
9	Guest	g4@example.org
10	Guest	g5@example.org
11	Guest	g5@example.org
12	Guest	g6@example.org
13	Guest	g6@example.org
14	Guest	g7@example.org
15	Guest	g7@example.org
16	Guest	g8@example.org
17	Guest	g8@example.org
18	Guest	g9@example.org
19	Guest	g9@example.org
20	Guest	g10@example.org
21	Guest	g10@example.org
22	Guest	g11@example.org
23	Guest	g11@example.org
24	Guest	g12@example.org
25	Guest	g12@example.org
26	Guest	g13@example.org
27	Guest	g13@example.org
28	Guest	g14@example.org
29	Guest	g14@example.org
30	Guest	g15@example.org
31	Guest	g15@example.org
32	Guest	g16@example.org
33	Guest	g16@example.org
34	Guest	g17@example.org
35	Guest	g17@example.org
36	Guest	g18@example.org
37	Guest	g18@example.org
38	Guest	g19@example.org
39	Guest	g19@example.org
40	Guest	g20@example.org
\.


--
-- Data for Name: guest_clusters; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.guest_clusters (audience, cluster, place, size, key, probability, taken_out_in) FROM stdin;
	2	1	2	2	0.9999828934669495	\N
	2	2	2	3	0.9999828934669495	\N
	3	1	2	4	0.9999828934669495	\N
	3	2	2	5	0.9999828934669495	\N
	4	1	2	6	0.9999828934669495	\N
	4	2	2	7	0.9999828934669495	\N
	5	1	2	8	0.9999828934669495	\N
	5	2	2	9	0.9999828934669495	\N
	6	1	2	10	0.9999828934669495	\N
	6	2	2	11	0.9999828934669495	\N
	7	1	2	12	0.9999828934669495	\N
	7	2	2	13	0.9999828934669495	\N
	8	1	2	14	0.9999828934669495	\N
	8	2	2	15	0.9999828934669495	\N
	9	1	2	16	0.9999828934669495	\N
	9	2	2	17	0.9999828934669495	\N
	10	1	2	18	0.9999828934669495	\N
	10	2	2	19	0.9999828934669495	\N
	11	1	2	20	0.9999828934669495	\N
	11	2	2	21	0.9999828934669495	\N
	12	1	2	22	0.9999828934669495	\N
	12	2	2	23	0.9999828934669495	\N
	13	1	2	24	0.9999828934669495	\N
	13	2	2	25	0.9999828934669495	\N
	14	1	2	26	0.9999828934669495	\N
	14	2	2	27	0.9999828934669495	\N
	15	1	2	28	0.9999828934669495	\N
	15	2	2	29	0.9999828934669495	\N
	16	1	2	30	0.9999828934669495	\N
	16	2	2	31	0.9999828934669495	\N
	17	1	2	32	0.9999828934669495	\N
	17	2	2	33	0.9999828934669495	\N
	18	1	2	34	0.9999828934669495	\N
	18	2	2	35	0.9999828934669495	\N
	19	1	2	36	0.9999828934669495	\N
	19	2	2	37	0.9999828934669495	\N
	20	1	2	38	0.9999828934669495	\N
	20	2	2	39	0.9999828934669495	\N
\.


--
-- Data for Name: guest_decisions; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.guest_decisions (source_column, value, given_columns, given_values, accepted, suggestion, kind, basis, against, decided_by, decided_at) FROM stdin;
public.guest.name	Guest 	{}	{}	t	Guest	spacing	form	\N	keeper	2026-12-31 23:22:35.786509+00
\.


--
-- Data for Name: guest_findings; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.guest_findings (work, audience, keyed_by, run_id, found_at, count, model) FROM stdin;
repairs		public.guest	55	2026-12-31 23:22:35.744249+00	2	\N
pairs		public.guest	56	2026-12-31 23:22:35.744249+00	19	{"blocking":{"blocking_keys":[],"exact_keys":[],"keys":[[{"cut":"whole","of":"email"}],[{"cut":"end","of":"name"}],[{"cut":"start","of":"name"}]],"largest_block":300,"learned":true,"rare_word":80.0,"sorted_neighborhood":[],"words":[]},"cardinality":"one_to_one","comparisons":[{"chance":0.00674,"column":"name","frequencies":{"collision":1.0,"distinct":1.0,"mean_bytes":5.0,"present":21.0,"rare_share":0.0,"records":21.0,"sampled":1.0,"stems":"1","terms":"1","values":"1 21:cbc334e8"},"levels":[{"meaning":"different","similarity":0.0,"weight":-1.63},{"meaning":"an initial, or a part of the other","similarity":0.3,"weight":1.45},{"meaning":"similar","similarity":0.6,"weight":4.06},{"meaning":"a typing error, a nickname or a swap","similarity":0.8,"weight":6.95},{"meaning":"equal","similarity":1.0,"weight":6.95}],"method":"name","name":"name","role":"detail"},{"chance":0.000825,"column":"email","frequencies":{"collision":0.0,"distinct":21.0,"mean_bytes":13.0,"present":21.0,"rare_share":0.0,"records":21.0,"sampled":1.0,"stems":"1","terms":"1","values":"1"},"levels":[{"meaning":"different","similarity":0.0,"weight":-3.0},{"meaning":"alike","similarity":0.3,"weight":-3.0},{"meaning":"two typing errors, or a part of the other","similarity":0.6,"weight":-3.0},{"meaning":"one typing error","similarity":0.8,"weight":-3.0},{"meaning":"equal","similarity":1.0,"weight":11.41}],"method":"email","name":"email","role":"email"}],"prior":-3.32,"threshold":0.5,"version":2}
\.


--
-- Data for Name: guest_format_values; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.guest_format_values (source_column, style, value_id, format_digest, value, count) FROM stdin;
public.guest.email	exact	1	0cdf6e05-0c44-df8f-a364-6cfd72108289	g10@example.org	2
public.guest.email	exact	2	0cdf6e05-0c44-df8f-a364-6cfd72108289	g11@example.org	2
public.guest.email	exact	3	0cdf6e05-0c44-df8f-a364-6cfd72108289	g12@example.org	2
public.guest.email	exact	4	0cdf6e05-0c44-df8f-a364-6cfd72108289	g13@example.org	2
public.guest.email	exact	5	0cdf6e05-0c44-df8f-a364-6cfd72108289	g14@example.org	2
public.guest.email	exact	6	0cdf6e05-0c44-df8f-a364-6cfd72108289	g15@example.org	2
public.guest.email	exact	7	0cdf6e05-0c44-df8f-a364-6cfd72108289	g16@example.org	2
public.guest.email	exact	8	0cdf6e05-0c44-df8f-a364-6cfd72108289	g17@example.org	2
public.guest.email	exact	9	0cdf6e05-0c44-df8f-a364-6cfd72108289	g18@example.org	2
public.guest.email	exact	10	0cdf6e05-0c44-df8f-a364-6cfd72108289	g19@example.org	2
public.guest.email	exact	11	98d3c1d3-bb43-2b27-bc83-1c7a19dd05c0	g1@example.org	2
public.guest.email	exact	12	98d3c1d3-bb43-2b27-bc83-1c7a19dd05c0	g2@example.org	2
public.guest.email	exact	13	98d3c1d3-bb43-2b27-bc83-1c7a19dd05c0	g3@example.org	2
public.guest.email	exact	14	98d3c1d3-bb43-2b27-bc83-1c7a19dd05c0	g4@example.org	2
public.guest.email	exact	15	98d3c1d3-bb43-2b27-bc83-1c7a19dd05c0	g5@example.org	2
public.guest.email	exact	16	98d3c1d3-bb43-2b27-bc83-1c7a19dd05c0	g6@example.org	2
public.guest.email	exact	17	98d3c1d3-bb43-2b27-bc83-1c7a19dd05c0	g7@example.org	2
public.guest.email	exact	18	98d3c1d3-bb43-2b27-bc83-1c7a19dd05c0	g8@example.org	2
public.guest.email	exact	19	98d3c1d3-bb43-2b27-bc83-1c7a19dd05c0	g9@example.org	2
public.guest.email	exact	20	98d3c1d3-bb43-2b27-bc83-1c7a19dd05c0	g0@example.org	1
public.guest.email	exact	21	0cdf6e05-0c44-df8f-a364-6cfd72108289	g20@example.org	1
public.guest.name	exact	1	b905c76f-7803-b1dc-84a3-d8952b7ac0ea	Guest	38
public.guest.name	exact	2	53636379-bed5-642c-a3ba-3028134fef3b	Guest 	2
\.


--
-- Data for Name: guest_formats; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.guest_formats (source_column, style, format_id, format, count, share, example, has_all_values, found_at) FROM stdin;
public.guest.email	exact	1	a99@aaaaaaa.aaa	21	0.5250	g10@example.org	t	2026-12-31 23:22:35.744249+00
public.guest.email	exact	2	a9@aaaaaaa.aaa	19	0.4750	g0@example.org	t	2026-12-31 23:22:35.744249+00
public.guest.name	exact	1	Aaaaa	38	0.9500	Guest	t	2026-12-31 23:22:35.744249+00
public.guest.name	exact	2	Aaaaa 	2	0.0500	Guest 	t	2026-12-31 23:22:35.744249+00
\.


--
-- Data for Name: guest_pairs; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.guest_pairs (audience, pair_id, key_a, key_b, probability, version, weights) FROM stdin;
	1	8	18	0.012252154127624348	f8cbf62bc8b51220ff7cceeb201ebdbe	[{"why": "before any column is seen, 1 in 11 pairs match", "weight": "-3.32", "comparison": "(prior)", "probability": "0.0910"}, {"why": "equal, which chance would give for 1 in 1", "weight": "-0.01", "value_a": "Guest", "value_b": "Guest", "comparison": "name", "similarity": "1.00", "probability": "0.0903"}, {"why": "one typing error", "weight": "-3.00", "value_a": "g4@example.org", "value_b": "g9@example.org", "comparison": "email", "similarity": "0.80", "probability": "0.0123"}]
	2	24	34	0.012252154127624348	f3b65bae595174eef6c8696ea1635e11	[{"why": "before any column is seen, 1 in 11 pairs match", "weight": "-3.32", "comparison": "(prior)", "probability": "0.0910"}, {"why": "equal, which chance would give for 1 in 1", "weight": "-0.01", "value_a": "Guest", "value_b": "Guest", "comparison": "name", "similarity": "1.00", "probability": "0.0903"}, {"why": "one typing error", "weight": "-3.00", "value_a": "g12@example.org", "value_b": "g17@example.org", "comparison": "email", "similarity": "0.80", "probability": "0.0123"}]
	3	14	30	0.012252154127624348	f54e1dbd1cfb5328fd69808826d321c0	[{"why": "before any column is seen, 1 in 11 pairs match", "weight": "-3.32", "comparison": "(prior)", "probability": "0.0910"}, {"why": "equal, which chance would give for 1 in 1", "weight": "-0.01", "value_a": "Guest", "value_b": "Guest", "comparison": "name", "similarity": "1.00", "probability": "0.0903"}, {"why": "two typing errors, or a part of the other", "weight": "-3.00", "value_a": "g7@example.org", "value_b": "g15@example.org", "comparison": "email", "similarity": "0.60", "probability": "0.0123"}]
	4	4	12	0.012252154127624348	f239a4964f03f322fc716c0b0571ef5c	[{"why": "before any column is seen, 1 in 11 pairs match", "weight": "-3.32", "comparison": "(prior)", "probability": "0.0910"}, {"why": "equal, which chance would give for 1 in 1", "weight": "-0.01", "value_a": "Guest", "value_b": "Guest", "comparison": "name", "similarity": "1.00", "probability": "0.0903"}, {"why": "one typing error", "weight": "-3.00", "value_a": "g2@example.org", "value_b": "g6@example.org", "comparison": "email", "similarity": "0.80", "probability": "0.0123"}]
	5	20	22	0.012252154127624348	f18b4a0f0a533cd2f86574c36c435d5e	[{"why": "before any column is seen, 1 in 11 pairs match", "weight": "-3.32", "comparison": "(prior)", "probability": "0.0910"}, {"why": "equal, which chance would give for 1 in 1", "weight": "-0.01", "value_a": "Guest", "value_b": "Guest", "comparison": "name", "similarity": "1.00", "probability": "0.0903"}, {"why": "one typing error", "weight": "-3.00", "value_a": "g10@example.org", "value_b": "g11@example.org", "comparison": "email", "similarity": "0.80", "probability": "0.0123"}]
	6	28	36	0.012252154127624348	f1cc62ed79d0d95efe381fe24d7f386b	[{"why": "before any column is seen, 1 in 11 pairs match", "weight": "-3.32", "comparison": "(prior)", "probability": "0.0910"}, {"why": "equal, which chance would give for 1 in 1", "weight": "-0.01", "value_a": "Guest", "value_b": "Guest", "comparison": "name", "similarity": "1.00", "probability": "0.0903"}, {"why": "one typing error", "weight": "-3.00", "value_a": "g14@example.org", "value_b": "g18@example.org", "comparison": "email", "similarity": "0.80", "probability": "0.0123"}]
	7	1	10	0.012252154127624348	f63feaf739daff13fc174594d09bed44	[{"why": "before any column is seen, 1 in 11 pairs match", "weight": "-3.32", "comparison": "(prior)", "probability": "0.0910"}, {"why": "equal, which chance would give for 1 in 1", "weight": "-0.01", "value_a": "Guest ", "value_b": "Guest", "comparison": "name", "similarity": "1.00", "probability": "0.0903"}, {"why": "one typing error", "weight": "-3.00", "value_a": "g0@example.org", "value_b": "g5@example.org", "comparison": "email", "similarity": "0.80", "probability": "0.0123"}]
	8	6	38	0.012252154127624348	f501512757ce0682f92984e126cc408a	[{"why": "before any column is seen, 1 in 11 pairs match", "weight": "-3.32", "comparison": "(prior)", "probability": "0.0910"}, {"why": "equal, which chance would give for 1 in 1", "weight": "-0.01", "value_a": "Guest", "value_b": "Guest", "comparison": "name", "similarity": "1.00", "probability": "0.0903"}, {"why": "two typing errors, or a part of the other", "weight": "-3.00", "value_a": "g3@example.org", "value_b": "g19@example.org", "comparison": "email", "similarity": "0.60", "probability": "0.0123"}]
	9	32	40	0.012252154127624348	f7c0fcc1b567ba6af92c6d2571aeb445	[{"why": "before any column is seen, 1 in 11 pairs match", "weight": "-3.32", "comparison": "(prior)", "probability": "0.0910"}, {"why": "equal, which chance would give for 1 in 1", "weight": "-0.01", "value_a": "Guest", "value_b": "Guest", "comparison": "name", "similarity": "1.00", "probability": "0.0903"}, {"why": "two typing errors, or a part of the other", "weight": "-3.00", "value_a": "g16@example.org", "value_b": "g20@example.org", "comparison": "email", "similarity": "0.60", "probability": "0.0123"}]
	10	2	16	0.012252154127624348	f41fbda6988474d2f839c60e8d37e935	[{"why": "before any column is seen, 1 in 11 pairs match", "weight": "-3.32", "comparison": "(prior)", "probability": "0.0910"}, {"why": "equal, which chance would give for 1 in 1", "weight": "-0.01", "value_a": "Guest ", "value_b": "Guest", "comparison": "name", "similarity": "1.00", "probability": "0.0903"}, {"why": "one typing error", "weight": "-3.00", "value_a": "g1@example.org", "value_b": "g8@example.org", "comparison": "email", "similarity": "0.80", "probability": "0.0123"}]
\.


--
-- Data for Name: guest_review_log; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.guest_review_log (run_id, action, about, subjects, count, old_value, new_value, details, decided_by, decided_at, taken_back_by, taken_back_at) FROM stdin;
59	accept_repairs	public.guest.name	{1}	2	Guest 	Guest	{"time": "2026-12-31T23:22:35.786509+00:00", "former": []}	keeper	2026-12-31 23:22:35.790666+00	\N	\N
\.


--
-- Data for Name: guest_suggestion_groups; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.guest_suggestion_groups (group_id, audience, digest, source_column, given_columns, against, other_table, kind, basis, has_suggestion, is_uniform, key, value, suggestion, confidence, reason, cells, open, accepted, rejected, applied) FROM stdin;
1		78a0630d-cd80-eb84-b255-ee905a009c67	public.guest.name	{}	\N	\N	spacing	form	t	t	1	Guest 	Guest	1	it has stray spaces or invisible characters	2	0	2	0	0
\.


--
-- Data for Name: guest_suggestions; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.guest_suggestions (suggestion_id, audience, group_id, key, value, suggestion, confidence, reason, given_values, has_twins, status, former_status, decided_by, decided_at, decided_in, applied_in, own_value) FROM stdin;
s8a95d95c51c68f22		1	1	Guest 	Guest	1	it has stray spaces or invisible characters	{}	t	accepted	open	keeper	2026-12-31 23:22:35.786509+00	59	\N	\N
saea2a3dfaea73bcf		1	2	Guest 	Guest	1	it has stray spaces or invisible characters	{}	t	accepted	open	keeper	2026-12-31 23:22:35.786509+00	59	\N	\N
\.


--
-- Data for Name: guide; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.guide (code, name) FROM stdin;
a	d490d7b4576290fa60eb31b5fc917ad1
b	nobody
\.


--
-- Data for Name: guide_link_verdicts; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.guide_link_verdicts (keyed_by, key_a, key_b, same, decided_by, decided_at, other_keyed_by) FROM stdin;
public.guide.code	a	600	f	keeper	2026-12-31 23:22:35.690505+00	public.hiker.id
public.guide.code	b	700	t	keeper	2026-12-31 23:22:35.690505+00	public.hiker.id
\.


--
-- Data for Name: harvest; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.harvest (plot, season, tons, sown, crop) FROM stdin;
3	wet	0.25	2021-03-04	råg
1	wet	1.5	\N	rye
\.


--
-- Data for Name: harvest_changes; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.harvest_changes (run_id, step, row_number, key, place, old_value, new_value, why_left) FROM stdin;
53	4	1	\N	0	\N	j3^?3o5RcL5mi2m1W28Bf4	\N
53	3	1	1	2	dry	wet	\N
53	2	1	2	\N	{2,dry,2.5,NULL,oats}	\N	\N
\.


--
-- Data for Name: harvest_drift_log; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.harvest_drift_log (run_id, loaded_at, loaded_by, source, file_digest, digest, status, is_upsert, rows_read, inserted, updated, deleted, rejected, findings, accepted, summary) FROM stdin;
53	2026-12-31 23:22:35.735215+00	keeper	public.reaped	\N	ba30a29f9cf43023	loaded	t	3	1	1	1	1	[]	f	\\x01032330f49c9fa230ba0000000000000840000000000000000003ff2a89333f83d472abf5ae06b784448c790fbc62a99a17bb0504706c6f7401000000000000f03f555555555555d53f000000000000f03f00000000000000000000000000000000000000000000000000000000000008400b03ad7aea93f13f00000000000008400000000000000000000000000000000000000000000000000000000000000840fc7d6fa67381ea3f81173f1d8d1de33f000000000000f83f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010139000000000000f03f0100000000000000f03f06736561736f6e01000000000000f03f555555555555e53f00000000000000000000000000000000000000000000000000000000000000000000000000000840000000000000000000000000000008400b03ad7aea93f13f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000103776574555555555555e53f010161000000000000f03f0004746f6e7301000000000000f03f555555555555d53f555555555555e53f0000000000000000000000000000000000000000000000000000000000000840ef39fafe422ef6bf0000000000000840fc7d6fa67381ea3f81173f1d8d1de33ffffffffffffff73f0000000000000040b8a79407f462dfbf02202afa0babec3f000000000000f03f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000103392e39555555555555e53f0100000000000000f03f04736f776e01555555555555d53f000000000000f03f0000000000000000000000000000f03f00000000000000000000000000000000000000000000f03f0000000000000000000000000000f03f1655b5bbb16b024000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000008040d240000000008040d240000000008040d240000000008040d240000000008040d240000000008040d2400000000463726f7001555555555555e53f000000000000e03f00000000000000000000000000000000000000000000000000000000000000000000000000000040000000000000000000000000000000407d9ed3bc16e1f33f90db34116269c23f000000000000f03f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010161000000000000f03f00
\.


--
-- Data for Name: harvest_exceptions; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.harvest_exceptions (plot, season, tons, sown, crop, rinse_id, rinse_comment, rinse_status, rinse_at, rinse_original, rinse_details, rinse_run_id, rinse_digest) FROM stdin;
4	dry	x	\N		1	tons: does not fit numeric: it is not written as a number	open	2026-12-31 23:22:35.716012+00	{"crop": "", "plot": "4", "sown": null, "tons": "x", "season": "dry"}	{"met": {}, "origin": "load", "sought": {"plot": "4"}, "source": "reaped", "horizon": ["7725612599993543488", "837"], "reasons": [{"kind": "type", "reason": "does not fit numeric: it is not written as a number", "columns": ["tons"]}], "version": "1", "upsert_on": ["plot"], "source_row": "3", "conventions": {"tons": "point"}}	53	3a94567a-2c1a-29c1-b856-cb2ca548b448
\.


--
-- Data for Name: harvest_history; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.harvest_history (run_id, changed_at, key, column_name, old_value, new_value) FROM stdin;
53	2026-12-31 23:22:35.716012+00	1	season	dry	wet
\.


--
-- Data for Name: hiker; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.hiker (id, name) FROM stdin;
1	c4ca4238a0b923820dcc509a6f75849b
2	c81e728d9d4c2f636f067f89cc14862c
3	eccbc87e4b5ce2fe28308fd9f2a7baf3
4	a87ff679a2f3e71d9181a67b7542122c
5	e4da3b7fbbce2345d7772b0674a318d5
6	1679091c5a880faf6fb5e6087eb1b2dc
7	8f14e45fceea167a5a36dedd4bea2543
8	c9f0f895fb98ab9159f51fd0297e236d
9	45c48cce2e2d7fbdea1afc51c7c6ad26
10	d3d9446802a44259755d38e6d163e820
11	6512bd43d9caa6e02c990b0a82652dca
12	c20ad4d76fe97759aa27a0c99bff6710
13	c51ce410c124a10e0db5e4b97fc2af39
14	aab3238922bcc25a6f606eb525ffdc56
15	9bf31c7ff062936a96d3c8bd1f8f2ff3
16	c74d97b01eae257e44aa9d5bade97baf
17	70efdf2ec9b086079795c442636b55fb
18	6f4922f45568161a8cdf4ad2299f6d23
19	1f0e3dad99908345f7439f8ffabdffc4
20	98f13708210194c475687be6106a3b84
21	3c59dc048e8850243be8079a5c74d079
22	b6d767d2f8ed5d21a44b0e5886680cb9
23	37693cfc748049e45d87b8c7d8b9aacd
24	1ff1de774005f8da13f42943881c655f
25	8e296a067a37563370ded05f5a3bf3ec
26	4e732ced3463d06de0ca9a15b6153677
27	02e74f10e0327ad868d138f2b4fdd6f0
28	33e75ff09dd601bbe69f351039152189
29	6ea9ab1baa0efb9e19094440c317e21b
30	34173cb38f07f89ddbebc2ac9128303f
31	c16a5320fa475530d9583c34fd356ef5
32	6364d3f0f495b6ab9dcf8d3b5c6e0b01
33	182be0c5cdcd5072bb1864cdee4d3d6e
34	e369853df766fa44e1ed0ff613f563bd
35	1c383cd30b7c298ab50293adfecb7b18
36	19ca14e7ea6328a42e0eb13d585e4c22
37	a5bfc9e07964f8dddeb95fc584cd965d
38	a5771bce93e200c36f7cd9dfd0e5deaa
39	d67d8ab4f4c10bf22aa353e27879133c
40	d645920e395fedad7bbbed0eca3fe2e0
41	3416a75f4cea9109507cacd8e2f2aefc
42	a1d0c6e83f027327d8461063f4ac58a6
43	17e62166fc8586dfa4d1bc0e1742c08b
44	f7177163c833dff4b38fc8d2872f1ec6
45	6c8349cc7260ae62e3b1396831a8398f
46	d9d4f495e875a2e075a1a4a6e1b9770f
47	67c6a1e7ce56d3d6fa748ab6d9af3fd7
48	642e92efb79421734881b53e1e1b18b6
49	f457c545a9ded88f18ecee47145a72c0
50	c0c7c76d30bd3dcaefc96f40275bdc0a
51	2838023a778dfaecdc212708f721b788
52	9a1158154dfa42caddbd0694a4e9bdc8
53	d82c8d1619ad8176d665453cfb2e55f0
54	a684eceee76fc522773286a895bc8436
55	b53b3a3d6ab90ce0268229151c9bde11
56	9f61408e3afb633e50cdf1b20de6f466
57	72b32a1f754ba1c09b3695e0cb6cde7f
58	66f041e16a60928b05a7e228a89c3799
59	093f65e080a295f8076b1c5722a46aa2
60	072b030ba126b2f4b2374f342be9ed44
61	7f39f8317fbdb1988ef4c628eba02591
62	44f683a84163b3523afe57c2e008bc8c
63	03afdbd66e7929b125f8597834fa83a4
64	ea5d2f1c4608232e07d3aa3d998e5135
65	fc490ca45c00b1249bbe3554a4fdf6fb
66	3295c76acbf4caaed33c36b1b5fc2cb1
67	735b90b4568125ed6c3f678819b6e058
68	a3f390d88e4c41f2747bfa2f1b5f87db
69	14bfa6bb14875e45bba028a21ed38046
70	7cbbc409ec990f19c78c75bd1e06f215
71	e2c420d928d4bf8ce0ff2ec19b371514
72	32bb90e8976aab5298d5da10fe66f21d
73	d2ddea18f00665ce8623e36bd4e3c7c5
74	ad61ab143223efbc24c7d2583be69251
75	d09bf41544a3365a46c9077ebb5e35c3
76	fbd7939d674997cdb4692d34de8633c4
77	28dd2c7955ce926456240b2ff0100bde
78	35f4a8d465e6e1edc05f3d8ab658c551
79	d1fe173d08e959397adf34b1d77e88d7
80	f033ab37c30201f73f142449d037028d
81	43ec517d68b6edd3015b3edc9a11367b
82	9778d5d219c5080b9a6a17bef029331c
83	fe9fc289c3ff0af142b6d3bead98a923
84	68d30a9594728bc39aa24be94b319d21
85	3ef815416f775098fe977004015c6193
86	93db85ed909c13838ff95ccfa94cebd9
87	c7e1249ffc03eb9ded908c236bd1996d
88	2a38a4a9316c49e5a833517c45d31070
89	7647966b7343c29048673252e490f736
90	8613985ec49eb8f757ae6439e879bb2a
91	54229abfcfa5649e7003b83dd4755294
92	92cc227532d17e56e07902b254dfad10
93	98dce83da57b0395e163467c9dae521b
94	f4b9ec30ad9f68f89b29639786cb62ef
95	812b4ba287f5ee0bc9d43bbf5bbe87fb
96	26657d5ff9020d2abefe558796b99584
97	e2ef524fbf3d9fe611d5a8e90fefdc9c
98	ed3d2c21991e3bef5e069713af9fa6ca
99	ac627ab1ccbdb62ec96e702f07f6425b
100	f899139df5e1059396431415e770c6dd
101	38b3eff8baf56627478ec76a704e9b52
102	ec8956637a99787bd197eacd77acce5e
103	6974ce5ac660610b44d9b9fed0ff9548
104	c9e1074f5b3f9fc8ea15d152add07294
105	65b9eea6e1cc6bb9f0cd2a47751a186f
106	f0935e4cd5920aa6c7c996a5ee53a70f
107	a97da629b098b75c294dffdc3e463904
108	a3c65c2974270fd093ee8a9bf8ae7d0b
109	2723d092b63885e0d7c260cc007e8b9d
110	5f93f983524def3dca464469d2cf9f3e
111	698d51a19d8a121ce581499d7b701668
112	7f6ffaa6bb0b408017b62254211691b5
113	73278a4a86960eeb576a8fd4c9ec6997
114	5fd0b37cd7dbbb00f97ba6ce92bf5add
115	2b44928ae11fb9384c4cf38708677c48
116	c45147dee729311ef5b5c3003946c48f
117	eb160de1de89d9058fcb0b968dbbbd68
118	5ef059938ba799aaa845e1c2e8a762bd
119	07e1cd7dca89a1678042477183b7ac3f
120	da4fb5c6e93e74d3df8527599fa62642
121	4c56ff4ce4aaf9573aa5dff913df997a
122	a0a080f42e6f13b3a2df133f073095dd
123	202cb962ac59075b964b07152d234b70
124	c8ffe9a587b126f152ed3d89a146b445
125	3def184ad8f4755ff269862ea77393dd
126	069059b7ef840f0c74a814ec9237b6ec
127	ec5decca5ed3d6b8079e2e7e7bacc9f2
128	76dc611d6ebaafc66cc0879c71b5db5c
129	d1f491a404d6854880943e5c3cd9ca25
130	9b8619251a19057cff70779273e95aa6
131	1afa34a7f984eeabdbb0a7d494132ee5
132	65ded5353c5ee48d0b7d48c591b8f430
133	9fc3d7152ba9336a670e36d0ed79bc43
134	02522a2b2726fb0a03bb19f2d8d9524d
135	7f1de29e6da19d22b51c68001e7e0e54
136	42a0e188f5033bc65bf8d78622277c4e
137	3988c7f88ebcb58c6ce932b957b6f332
138	013d407166ec4fa56eb1e1f8cbe183b9
139	e00da03b685a0dd18fb6a08af0923de0
140	1385974ed5904a438616ff7bdb3f7439
141	0f28b5d49b3020afeecd95b4009adf4c
142	a8baa56554f96369ab93e4f3bb068c22
143	903ce9225fca3e988c2af215d4e544d3
144	0a09c8844ba8f0936c20bd791130d6b6
145	2b24d495052a8ce66358eb576b8912c8
146	a5e00132373a7031000fd987a3c9f87b
147	8d5e957f297893487bd98fa830fa6413
148	47d1e990583c9c67424d369f3414728e
149	f2217062e9a397a1dca429e7d70bc6ca
150	7ef605fc8dba5425d6965fbd4c8fbe1f
151	a8f15eda80c50adb0e71943adc8015cf
152	37a749d808e46495a8da1e5352d03cae
153	b3e3e393c77e35a4a3f3cbd1e429b5dc
154	1d7f7abc18fcb43975065399b0d1e48e
155	2a79ea27c279e471f4d180b08d62b00a
156	1c9ac0159c94d8d0cbedc973445af2da
157	6c4b761a28b734fe93831e3fb400ce87
158	06409663226af2f3114485aa4e0a23b4
159	140f6969d5213fd0ece03148e62e461e
160	b73ce398c39f506af761d2277d853a92
161	bd4c9ab730f5513206b999ec0d90d1fb
162	82aa4b0af34c2313a562076992e50aa3
163	0777d5c17d4066b82ab86dff8a46af6f
164	fa7cdfad1a5aaf8370ebeda47a1ff1c3
165	9766527f2b5d3e95d4a733fcfb77bd7e
166	7e7757b1e12abcb736ab9a754ffb617a
167	5878a7ab84fb43402106c575658472fa
168	006f52e9102a8d3be2fe5614f42ba989
169	3636638817772e42b59d74cff571fbb3
170	149e9677a5989fd342ae44213df68868
171	a4a042cf4fd6bfb47701cbc8a1653ada
172	1ff8a7b5dc7a7d1f0ed65aaa29c04b1e
173	f7e6c85504ce6e82442c770f7c8606f0
174	bf8229696f7a3bb4700cfddef19fa23f
175	82161242827b703e6acf9c726942a1e4
176	38af86134b65d0f10fe33d30dd76442e
177	96da2f590cd7246bbde0051047b0d6f7
178	8f85517967795eeef66c225f7883bdcb
179	8f53295a73878494e9bc8dd6c3c7104f
180	045117b0e0a11a242b9765e79cbf113f
181	fc221309746013ac554571fbd180e1c8
182	4c5bde74a8f110656874902f07378009
183	cedebb6e872f539bef8c3f919874e9d7
184	6cdd60ea0045eb7a6ec44c54d29ed402
185	eecca5b6365d9607ee5a9d336962c534
186	9872ed9fc22fc182d371c3e9ed316094
187	31fefc0e570cb3860f2a6d4b38c6490d
188	9dcb88e0137649590b755372b040afad
189	a2557a7b2e94197ff767970b67041697
190	cfecdb276f634854f3ef915e2e980c31
191	0aa1883c6411f7873cb83dacb17b0afc
192	58a2fc6ed39fd083f55d4182bf88826d
193	bd686fd640be98efaae0091fa301e613
194	a597e50502f5ff68e3e25b9114205d4a
195	0336dcbab05b9d5ad24f4333c7658a0e
196	084b6fbb10729ed4da8c3d3f5a3ae7c9
197	85d8ce590ad8981ca2c8286f79f59954
198	0e65972dce68dad4d52d063967f0a705
199	84d9ee44e457ddef7f2c4f25dc8fa865
200	3644a684f98ea8fe223c713b77189a77
201	757b505cfd34c64c85ca5b5690ee5293
202	854d6fae5ee42911677c739ee1734486
203	e2c0be24560d78c5e599c2a9c9d0bbd2
204	274ad4786c3abca69fa097b85867d9a4
205	eae27d77ca20db309e056e3d2dcd7d69
206	7eabe3a1649ffa2b3ff8c02ebfd5659f
207	69adc1e107f7f7d035d7baf04342e1ca
208	091d584fced301b442654dd8c23b3fc9
209	b1d10e7bafa4421218a51b1e1f1b0ba2
210	6f3ef77ac0e3619e98159e9b6febf557
211	eb163727917cbba1eea208541a643e74
212	1534b76d325a8f591b52d302e7181331
213	979d472a84804b9f647bc185a877a8b5
214	ca46c1b9512a7a8315fa3c5a946e8265
215	3b8a614226a953a8cd9526fca6fe9ba5
216	45fbc6d3e05ebd93369ce542e8f2322d
217	63dc7ed1010d3c3b8269faf0ba7491d4
218	e96ed478dab8595a7dbda4cbcbee168f
219	c0e190d8267e36708f955d7ab048990d
220	ec8ce6abb3e952a85b8551ba726a1227
221	060ad92489947d410d897474079c1477
222	bcbe3365e6ac95ea2c0343a2395834dd
223	115f89503138416a242f40fb7d7f338e
224	13fe9d84310e77f13a6d184dbf1232f3
225	d1c38a09acc34845c6be3a127a5aacaf
226	9cfdf10e8fc047a44b08ed031e1f0ed1
227	705f2172834666788607efbfca35afb3
228	74db120f0a8e5646ef5a30154e9f6deb
229	57aeee35c98205091e18d1140e9f38cf
230	6da9003b743b65f4c0ccd295cc484e57
231	9b04d152845ec0a378394003c96da594
232	be83ab3ecd0db773eb2dc1b0a17836a1
233	e165421110ba03099a1c0393373c5b43
234	289dff07669d7a23de0ef88d2f7129e7
235	577ef1154f3240ad5b9b413aa7346a1e
236	01161aaa0b6d1345dd8fe4e481144d84
237	539fd53b59e3bb12d203f45a912eeaf2
238	ac1dd209cbcc5e5d1c6e28598e8cbbe8
239	555d6702c950ecb729a966504af0a635
240	335f5352088d7d9bf74191e006d8e24c
241	f340f1b1f65b6df5b5e3f94d95b11daf
242	e4a6222cdb5b34375400904f03d8e6a5
243	cb70ab375662576bd1ac5aaf16b3fca4
244	9188905e74c28e489b44e954ec0b9bca
245	0266e33d3f546cb5436a10798e657d97
246	38db3aed920cf82ab059bfccbd02be6a
247	3cec07e9ba5f5bb252d13f5f431e4bbb
248	621bf66ddb7c962aa0d22ac97d69b793
249	077e29b11be80ab57e1a2ecabb7da330
250	6c9882bbac1c7093bd25041881277658
251	19f3cd308f1455b3fa09a282e0d496f4
252	03c6b06952c750899bb03d998e631860
253	c24cd76e1ce41366a4bbe8a49b02a028
254	c52f1bd66cc19d05628bd8bf27af3ad6
255	fe131d7f5a6b38b23cc967316c13dae2
256	f718499c1c8cef6730f9fd03c8125cab
257	d96409bf894217686ba124d7356686c9
258	502e4a16930e414107ee22b6198c578f
259	cfa0860e83a4c3a763a7e62d825349f7
260	a4f23670e1833f3fdb077ca70bbd5d66
261	b1a59b315fc9a3002ce38bbe070ec3f5
262	36660e59856b4de58a219bcf4e27eba3
263	8c19f571e251e61cb8dd3612f26d5ecf
264	d6baf65e0b240ce177cf70da146c8dc8
265	e56954b4f6347e897f954495eab16a88
266	f7664060cc52bc6f3d620bcedc94a4b6
267	eda80a3d5b344bc40f3bc04f65b7a357
268	8f121ce07d74717e0b1f21d122e04521
269	06138bc5af6023646ede0e1f7c1eac75
270	39059724f73a9969845dfe4146c5660e
271	7f100b7b36092fb9b06dfb4fac360931
272	7a614fd06c325499f1680b9896beedeb
273	4734ba6f3de83d861c3176a6273cac6d
274	d947bf06a885db0d477d707121934ff8
275	63923f49e5241343aa7acb6a06a751e7
276	db8e1af0cb3aca1ae2d0018624204529
277	20f07591c6fcb220ffe637cda29bb3f6
278	07cdfd23373b17c6b337251c22b7ea57
279	d395771085aab05244a4fb8fd91bf4ee
280	92c8c96e4c37100777c7190b76d28233
281	e3796ae838835da0b6f6ea37bcf8bcb7
282	6a9aeddfc689c1d0e3b9ccc3ab651bc5
283	0f49c89d1e7298bb9930789c8ed59d48
284	46ba9f2a6976570b0353203ec4474217
285	0e01938fc48a2cfb5f2217fbfb00722d
286	16a5cdae362b8d27a1d8f8c7b78b4330
287	918317b57931b6b7a7d29490fe5ec9f9
288	48aedb8880cab8c45637abc7493ecddd
289	839ab46820b524afda05122893c2fe8e
290	f90f2aca5c640289d0a29417bcb63a37
291	9c838d2e45b2ad1094d42f4ef36764f6
292	1700002963a49da13542e0726b7bb758
293	53c3bce66e43be4f209556518c2fcb54
294	6883966fd8f918a4aa29be29d2c386fb
295	49182f81e6a13cf5eaa496d51fea6406
296	d296c101daa88a51f6ca8cfc1ac79b50
297	9fd81843ad7f202f26c1a174c7357585
298	26e359e83860db1d11b6acca57d8ea88
299	ef0d3930a7b6c95bd2b32ed45989c61f
300	94f6d7e04a4d452035300f18b984988c
301	34ed066df378efacc9b924ec161e7639
302	577bcc914f9e55d5e4e4f82f9f00e7d4
303	11b9842e0a271ff252c1903e7132cd68
304	37bc2f75bf1bcfe8450a1a41c200364c
305	496e05e1aea0a9c4655800e8a7b9ea28
306	b2eb7349035754953b57a32e2841bda5
307	8e98d81f8217304975ccb23337bb5761
308	a8c88a0055f636e4a163a5e3d16adab7
309	eddea82ad2755b24c4e168c5fc2ebd40
310	06eb61b839a0cefee4967c67ccb099dc
311	9dfcd5e558dfa04aaf37f137a1d9d3e5
312	950a4152c2b4aa3ad78bdd6b366cc179
313	158f3069a435b314a80bdcb024f8e422
314	758874998f5bd0c393da094e1967a72b
315	ad13a2a07ca4b7642959dc0c4c740ab6
316	3fe94a002317b5f9259f82690aeea4cd
317	5b8add2a5d98b1a652ea7fd72d942dac
318	432aca3a1e345e339f35a30c8f65edce
319	8d3bba7425e7c98c50f52ca1b52d3735
320	320722549d1751cf3f247855f937b982
321	caf1a3dfb505ffed0d024130f58c5cfa
322	5737c6ec2e0716f3d8a7a5c4e0de0d9a
323	bc6dc48b743dc5d013b1abaebd2faed2
324	f2fc990265c712c49d51a18a32b39f0c
325	89f0fd5c927d466d6ec9a21b9ac34ffa
326	a666587afda6e89aec274a3657558a27
327	b83aac23b9528732c23cc7352950e880
328	cd00692c3bfe59267d5ecfac5310286c
329	6faa8040da20ef399b63a72d0e4ab575
330	fe73f687e5bc5280214e0486b273a5f9
331	6da37dd3139aa4d9aa55b8d237ec5d4a
332	c042f4db68f23406c6cecf84a7ebb0fe
333	310dcbbf4cce62f762a2aaa148d556bd
334	2f2b265625d76a6704b08093c652fd79
335	f9b902fc3289af4dd08de5d1de54f68f
336	6855456e2fe46a9d49d3d3af4f57443d
337	357a6fdf7642bf815a88822c447d9dc4
338	819f46e52c25763a55cc642422644317
339	04025959b191f8f9de3f924f0940515f
340	40008b9a5380fcacce3976bf7c08af5b
341	3dd48ab31d016ffcbf3314df2b3cb9ce
342	58238e9ae2dd305d79c2ebc8c1883422
343	3ad7c2ebb96fcba7cda0cf54a2e802f5
344	b3967a0e938dc2a6340e258630febd5a
345	d81f9c1be2e08964bf9f24b15f0e4900
346	13f9896df61279c928f19721878fac41
347	c5ff2543b53f4cc0ad3819a36752467b
348	01386bd6d8e091c2ab4c7c7de644d37b
349	0bb4aec1710521c12ee76289d9440817
350	9de6d14fff9806d4bcd1ef555be766cd
351	efe937780e95574250dabe07151bdc23
352	371bce7dc83817b7893bcdeed13799b5
353	138bb0696595b338afbab333c555292a
354	8dd48d6a2e2cad213179a3992c0be53c
355	82cec96096d4281b7c95cd7e74623496
356	6c524f9d5d7027454a783c841250ba71
357	fb7b9ffa5462084c5f4e7e85a093e6d7
358	aa942ab2bfa6ebda4840e7360ce6e7ef
359	c058f544c737782deacefa532d9add4c
360	e7b24b112a44fdd9ee93bdf998c6ca0e
361	52720e003547c70561bf5e03b95aa99f
362	c3e878e27f52e2a57ace4d9a76fd9acf
363	00411460f7c92d2124a67ea0f4cb5f85
364	bac9162b47c56fc8a4d2a519803d51b3
365	9be40cee5b0eee1462c82c6964087ff9
366	5ef698cd9fe650923ea331c15af3b160
367	05049e90fa4f5039a8cadc6acbb4b2cc
368	cf004fdc76fa1a4f25f62e0eb5261ca3
369	0c74b7f78409a4022a2c4c5a5ca3ee19
370	d709f38ef758b5066ef31b18039b8ce5
371	41f1f19176d383480afa65d325c06ed0
372	24b16fede9a67c9251d3e7c7161c83ac
373	ffd52f3c7e12435a724a8f30fddadd9c
374	ad972f10e0800b49d76fed33a21f6698
375	f61d6947467ccd3aa5af24db320235dd
376	142949df56ea8ae0be8b5306971900a4
377	d34ab169b70c9dcd35e62896010cd9ff
378	8bf1211fd4b7b94528899de0a43b9fb3
379	a02ffd91ece5e7efeb46db8f10a74059
380	bca82e41ee7b0833588399b1fcd177c7
381	00ec53c4682d36f5c4359f4ae7bd7ba1
382	4f6ffe13a5d75b2d6a3923922b3922e5
383	beed13602b9b0e6ecb5b568ff5058f07
384	0584ce565c824b7b7f50282d9a19945b
385	dc912a253d1e9ba40e2c597ed2376640
386	39461a19e9eddfb385ea76b26521ea48
387	8efb100a295c0c690931222ff4467bb8
388	d9fc5b73a8d78fad3d6dffe419384e70
389	c86a7ee3d8ef0b551ed58e354a836f2b
390	a01a0380ca3c61428c26a231f0e49a09
391	5a4b25aaed25c2ee1b74de72dc03c14e
392	f73b76ce8949fe29bf2a537cfa420e8f
393	70c639df5e30bdee440e4cdf599fec2b
394	28f0b864598a1291557bed248a998d4e
395	1543843a4723ed2ab08e18053ae6dc5b
396	f8c1f23d6a8d8d7904fc0ea8e066b3bb
397	e46de7e1bcaaced9a54f1e9d0d2f800d
398	b7b16ecf8ca53723593894116071700c
399	352fe25daf686bdb4edca223c921acea
400	18d8042386b79e2c279fd162df0205c8
401	816b112c6105b3ebd537828a39af4818
402	69cb3ea317a32c4e6143e665fdb20b14
403	bbf94b34eb32268ada57a3be5062fe7d
404	4f4adcbf8c6f66dcfc8a3282ac2bf10a
405	bbcbff5c1f1ded46c25d28119a85c6c2
406	8cb22bdd0b7ba1ab13d742e22eed8da2
407	f4f6dce2f3a0f9dada0c2b5b66452017
408	0d0fd7c6e093f7b804fa0150b875b868
409	a96b65a721e561e1e3de768ac819ffbb
410	1068c6e4c8051cfd4e9ea8072e3189e2
411	17d63b1625c816c22647a73e1482372b
412	b9228e0962a78b84f3d5d92f4faa000b
413	0deb1c54814305ca9ad266f53bc82511
414	66808e327dc79d135ba18e051673d906
415	42e7aaa88b48137a16a1acd04ed91125
416	8fe0093bb30d6f8c31474bd0764e6ac0
417	41ae36ecb9b3eee609d05b90c14222fb
418	d1f255a373a3cef72e03aa9d980c7eca
419	7eacb532570ff6858afd2723755ff790
420	b6f0479ae87d244975439c6124592772
421	e0c641195b27425bb056ac56f8953d24
422	f85454e8279be180185cac7d243c5eb3
423	faa9afea49ef2ff029a833cccc778fd0
424	3c7781a36bcd6cf08c11a970fbe0e2a6
425	25b2822c2f5a3230abfadd476e8b04c9
426	6ecbdd6ec859d284dc13885a37ce8d81
427	18997733ec258a9fcaf239cc55d53363
428	8d7d8ee069cb0cbbf816bbb65d56947e
429	75fc093c0ee742f6dddaa13fff98f104
430	f74909ace68e51891440e4da0b65a70c
431	66368270ffd51418ec58bd793f2d9b1b
432	248e844336797ec98478f85e7626de4a
433	019d385eb67632a7e958e23f24bd07d7
434	a49e9411d64ff53eccfdd09ad10a15b3
435	ddb30680a691d157187ee1cf9e896d03
436	2421fcb1263b9530df88f7f002e78ea5
437	fccb60fb512d13df5083790d64c4d5dd
438	1651cf0d2f737d7adeab84d339dbabd3
439	eed5af6add95a9a6f1252739b1ad8c24
440	a8abb4bb284b5b27aa7cb790dc20f80b
441	15d4e891d784977cacbfcbb00c48f133
442	c203d8a151612acf12457e4d67635a95
443	13f3cf8c531952d72e5847c4183e6910
444	550a141f12de6341fba65b0ad0433500
445	67f7fb873eaf29526a11a9b7ac33bfac
446	1a5b1e4daae265b790965a275b53ae50
447	9a96876e2f8f3dc4f3cf45f02c61c0c1
448	9b70e8fe62e40c570a322f1b0b659098
449	d61e4bbd6393c9111e6526ea173a7c8b
450	f5f8590cd58a54e94377e6ae2eded4d9
451	941e1aaaba585b952b62c14a3a175a61
452	9431c87f273e507e6040fcb07dcb4509
453	49ae49a23f67c759bf4fc791ba842aa2
454	e44fea3bec53bcea3b7513ccef5857ac
455	821fa74b50ba3f7cba1e6c53e8fa6845
456	250cf8b51c773f3f8dc8b4be867a9a02
457	42998cf32d552343bc8e460416382dca
458	d07e70efcfab08731a97e7b91be644de
459	7fe1f8abaad094e0b5cb1b01d712f708
460	98b297950041a42470269d56260243a1
461	0353ab4cbed5beae847a7ff6e220b5cf
462	51d92be1c60d1db1d2e5e7a07da55b26
463	428fca9bc1921c25c5121f9da7815cde
464	f1b6f2857fb6d44dd73c7041e0aa0f19
465	68ce199ec2c5517597ce0a4d89620f55
466	e836d813fd184325132fca8edcdfb40e
467	ab817c9349cf9c4f6877e1894a1faa00
468	877a9ba7a98f75b90a9d49f53f15a858
469	dc6a6489640ca02b0d42dabeb8e46bb7
470	26337353b7962f533d78c762373b3318
471	8e6b42f1644ecb1327dc03ab345e618b
472	ef575e8837d065a1683c022d2077d342
473	2050e03ca119580f74cca14cc6e97462
474	25ddc0f8c9d3e22e03d3076f98d83cb2
475	5ef0b4eba35ab2d6180b0bca7e46b6f9
476	598b3e71ec378bd83e0a727608b5db01
477	74071a673307ca7459bcf75fbd024e09
478	cfee398643cbc3dc5eefc89334cacdc1
479	d18f655c3fce66ca401d5f38b48c89af
480	6ea2ef7311b482724a9b7b0bc0dd85c6
481	9461cce28ebe3e76fb4b931c35a169b0
482	f770b62bc8f42a0b66751fe636fc6eb0
483	e1e32e235eee1f970470a3a6658dfdd5
484	eba0dc302bcd9a273f8bbb72be3a687b
485	218a0aefd1d1a4be65601cc6ddc1520e
486	7d04bbbe5494ae9d2f5a76aa1c00fa2f
487	a516a87cfcaef229b342c437fe2b95f7
488	c3c59e5f8b3e9753913f4d435b53c308
489	854d9fca60b4bd07f9bb215d59ef5561
490	c410003ef13d451727aeff9082c29a5c
491	559cb990c9dffd8675f6bc2186971dc2
492	55a7cf9c71f1c9c495413f934dd1a158
493	2f55707d4193dc27118a0f19a1985716
494	1be3bc32e6564055d5ca3e5a354acbef
495	35051070e572e47d2c26c241ab88307f
496	b534ba68236ba543ae44b22bd110a1d6
497	7380ad8a673226ae47fce7bff88e9c33
498	05f971b5ec196b8c65b75d2ef8267331
499	3cf166c6b73f030b4f67eeaeba301103
501	5b69b9cb83065d403869739ae7f0995e
502	b5b41fac0361d157d9673ecb926af5ae
503	285e19f20beded7d215102b49d5c09a0
504	b337e84de8752b27eda3a12363109e80
505	e8c0653fea13f91bf3c48159f7c24f78
506	ff4d5fbbafdf976cfdc032e3bde78de5
507	2d6cc4b2d139a53512fb8cbb3086ae2e
508	389bc7bb1e1c2a5e7e147703232a88f6
509	e2230b853516e7b05d79744fbd4c9c13
510	087408522c31eeb1f982bc0eaf81d35f
511	a760880003e7ddedfef56acb3b09697f
512	10a7cdd970fe135cf4f7bb55c0e3b59f
513	3dc4876f3f08201c7c76cb71fa1da439
514	59b90e1005a220e2ebc542eb9d950b1e
515	2b8a61594b1f4c4db0902a8a395ced93
516	f3f27a324736617f20abbf2ffd806f6d
517	38913e1d6a7b94cb0f55994f679f5956
518	ebd9629fc3ae5e9f6611e2ee05a31cef
519	63538fe6ef330c13a05a3ed7e599d5f7
520	cf67355a3333e6e143439161adc2d82e
521	07563a3fe3bbe7e3ba84431ad9d055af
522	53fde96fcc4b4ce72d7739202324cd49
523	2bb232c0b13c774965ef8558f0fbd615
524	ba2fd310dcaa8781a9a652a31baf3c68
525	69421f032498c97020180038fddb8e24
526	85422afb467e9456013a2a51d4dff702
527	13f320e7b5ead1024ac95c3b208610db
528	f4be00279ee2e0a53eafdaa94a151e2c
529	37f0e884fbad9667e38940169d0a3c95
530	d64a340bcb633f536d56e51874281454
531	0fcbc61acd0479dc77e3cccc0f5ffca7
532	298f95e1bf9136124592c8d4825a06fc
533	df877f3865752637daa540ea9cbc474f
534	c399862d3b9d6b76c8436e924a68c45b
535	33e8075e9970de0cfea955afd4644bb2
536	65658fde58ab3c2b6e5132a39fae7cb9
537	5ea1649a31336092c05438df996a3e59
538	7bcdf75ad237b8e02e301f4091fb6bc8
539	5737034557ef5b8c02c0e46513b98f90
540	9b72e31dac81715466cd580a448cf823
541	16c222aa19898e5058938167c8ab6c57
542	7dcd340d84f762eba80aa538b0c527f7
543	81448138f5f163ccdba4acc69819f280
544	97e8527feaf77a97fc38f34216141515
545	647bba344396e7c8170902bcf2e15551
546	ed265bc903a5a097f61d3ec064d96d2e
547	c75b6f114c23a4d7ea11331e7c00e73c
548	8d34201a5b85900908db6cae92723617
549	ccb1d45fb76f7c5a0bf619f979c6cf36
550	01f78be6f7cad02658508fe4616098a9
551	7f24d240521d99071c93af3917215ef7
552	94c7bb58efc3b337800875b5d382a072
553	f387624df552cea2f369918c5e1e12bc
554	5e388103a391daabe3de1d76a6739ccd
555	15de21c670ae7c3f6f3f1f37029303c9
556	11b921ef080f7736089c757404650e40
557	6e2713a6efee97bacb63e52c54f0ada0
558	1bb91f73e9d31ea2830a5e73ce3ed328
559	3a0772443a0739141292a5429b952fe6
560	a9a6653e48976138166de32772b1bf40
561	58ae749f25eded36f486bc85feb3f0ab
562	4e4b5fbbbb602b6d35bea8460aa8f8e5
563	8eefcfdf5990e441f0fb6f3fad709e21
564	1728efbda81692282ba642aafd57be3a
565	cbcb58ac2e496207586df2854b17995f
566	db85e2590b6109813dafa101ceb2faeb
567	99c5e07b4d5de9d18c350cdf64c5aa3d
568	dd458505749b2941217ddd59394240e8
569	8b16ebc056e613024c057be590b542eb
570	a86c450b76fb8c371afead6410d55534
571	c9892a989183de32e976c6f04e700201
572	e6b4b2a746ed40e1af829d1fa82daa10
573	e5f6ad6ce374177eef023bf5d0c018b6
574	f0e52b27a7a5d6a1a87373dffa53dbe5
575	ffeabd223de0d4eacb9a3e6e53e5448d
576	a7aeed74714116f3b292a982238f83d2
577	fde9264cf376fffe2ee4ddf4a988880d
578	a8849b052492b5106526b2331e526138
579	258be18e31c8188555c2ff05b4d542c3
580	069d3bb002acd8d7dd095917f9efe4cb
581	c6e19e830859f2cb9f7c8f8cacb8d2a6
582	46922a0880a8f11f8f69cbb52b1396be
583	9ad6aaed513b73148b7d49f70afcfb32
584	f5deaeeae1538fb6c45901d524ee2f98
585	a9a1d5317a33ae8cef33961c34144f84
586	605ff764c617d3cd28dbbdd72be8f9a2
587	766ebcd59621e305170616ba3d3dac32
588	daca41214b39c5dc66674d09081940f0
589	30bb3825e8f631cc6075c0f87bb4978c
590	08b255a5d42b89b0585260b6f2360bdd
591	3493894fa4ea036cfc6433c3e2ee63b0
592	dbe272bab69f8e13f14b405e038deb64
593	acc3e0404646c57502b480dc052c4fe1
594	076a0c97d09cf1a0ec3e19c7f2529f2b
595	04ecb1fa28506ccb6f72b12c0245ddbc
596	b2eeb7362ef83deff5c7813a67e14f0a
597	08c5433a60135c32e34f46a71175850c
598	6aca97005c68f1206823815f66102863
599	3435c378bb76d4357324dd7e69f3cd18
600	d490d7b4576290fa60eb31b5fc917ad1
601	b2f627fff19fda463cb386442eac2b3d
602	c3992e9a68c5ae12bd18488bc579b30d
603	d86ea612dec96096c5e0fcc8dd42ab6d
604	9cf81d8026a9018052c429cc4e56739b
605	c361bc7b2c033a83d663b8d9fb4be56e
606	44c4c17332cace2124a1a836d9fc4b6f
607	dc82d632c9fcecb0778afbc7924494a6
608	996a7fa078cc36c46d02f9af3bef918b
609	d7a728a67d909e714c0774e22cb806f2
610	00ac8ed3b4327bdd4ebbebcb2ba10a00
611	8ebda540cbcc4d7336496819a46a1b68
612	f76a89f0cb91bc419542ce9fa43902dc
613	f29c21d4897f78948b91f03172341b7b
614	851ddf5058cf22df63d3344ad89919cf
615	58d4d1e7b1e97b258c9ed0b37e02d087
616	7750ca3559e5b8e1f44210283368fc16
617	5d44ee6f2c3f71b73125876103c8f6c4
618	eb6fdc36b281b7d5eabf33396c2683a2
619	cdc0d6e63aa8e41c89689f54970bb35f
620	b73dfe25b4b8714c029b37a6ad3006fa
621	85fc37b18c57097425b52fc7afbb6969
622	3871bd64012152bfb53fdf04b401193f
623	a733fa9b25f33689e2adbe72199f0e62
624	48ab2f9b45957ab574cf005eb8a76760
625	233509073ed3432027d48b1a83f5fbd2
626	45645a27c4f1adc8a7a835976064a86d
627	185c29dc24325934ee377cfda20e414c
628	42e77b63637ab381e8be5f8318cc28a2
629	051e4e127b92f5d98d3c79b195f2b291
630	9cc138f8dc04cbf16240daa92d8d50e2
631	b7bb35b9c6ca2aee2df08cf09d7016c2
632	abd815286ba1007abfbb8415b83ae2cf
633	26dd0dbc6e3f4c8043749885523d6a25
634	6766aa2750c19aad2fa1b32f36ed4aee
635	6a10bbd480e4c5573d8f3af73ae0454b
636	c5ab0bc60ac7929182aadd08703f1ec6
637	a532400ed62e772b9dc0b86f46e583ff
638	4c27cea8526af8cfee3be5e183ac9605
639	0f96613235062963ccde717b18f97592
640	4ffce04d92a4d6cb21c1494cdfcd6dc1
641	67e103b0761e60683e83c559be18d40c
642	291597a100aadd814d197af4f4bab3a7
643	9b698eb3105bd82528f23d0c92dedfc0
644	8c7bbbba95c1025975e548cee86dfadc
645	5e9f92a01c986bafcabbafd145520b13
646	0ff39bbbf981ac0151d340c9aa40e63e
647	303ed4c69846ab36c2904d3ba8573050
648	443cb001c138b2561a0d90720d6ce111
649	55b37c5c270e5d84c793e486d798c01d
650	884d247c6f65a96a7da4d1105d584ddd
651	55743cc0393b1cb4b8b37d09ae48d097
652	30ef30b64204a3088a26bc2e6ecf7602
653	eaae339c4d89fc102edd9dbdb6a28915
654	ab233b682ec355648e7891e66c54191b
655	3d2d8ccb37df977cb6d9da15b76c3f3a
656	26408ffa703a72e8ac0117e74ad46f33
657	b4288d9c0ec0a1841b3b3728321e7088
658	2f37d10131f2a483a8dd005b3d14b0d9
659	0ff8033cf9437c213ee13937b1c4c455
660	68264bdb65b97eeae6788aa3348e553c
661	3a066bda8c96b9478bb0512f0a43028c
662	be3159ad04564bfb90db9e32851ebf9c
663	8757150decbd89b0f5442ca3db4d0e0e
664	2291d2ec3b3048d1a6f86c2c4591b7e0
665	84117275be999ff55a987b9381e01f96
666	fae0b27c451c728867a567e8c1bb4e53
667	b5dc4e5d9b495d0196f61d45b26ef33e
668	192fc044e74dffea144f9ac5dc9f3395
669	5c04925674920eb58467fb52ce4ef728
670	17c276c8e723eb46aef576537e9d56d0
671	5dd9db5e033da9c6fb5ba83c7a7ebea9
672	2dea61eed4bceec564a00115c4d21334
673	9f396fe44e7c05c16873b05ec425cbad
674	0d7de1aca9299fe63f3e0041f02638a3
675	8fecb20817b3847419bb3de39a609afe
676	dc6a70712a252123c40d2adba6a11d84
677	71a3cb155f8dc89bf3d0365288219936
678	9fe8593a8a330607d76796b35c64c600
679	ca9c267dad0305d1a6308d2a0cf1c39c
680	fccb3cdc9acc14a6e70a12f74560c026
681	1595af6435015c77a7149e92a551338e
682	08d98638c6fcd194a4b1e6992063e944
683	24681928425f5a9133504de568f5f6df
684	556f391937dfd4398cbac35e050a2177
685	3328bdf9a4b9504b9398284244fe97c2
686	109a0ca3bc27f3e96597370d5c8cf03d
687	7f5d04d189dfb634e6a85bb9d9adf21e
688	f79921bbae40a577928b76d2fc3edc2a
689	07a96b1f61097ccb54be14d6a47439b0
690	c06d06da9666a219db15cf575aff2824
691	10a5ab2db37feedfdeaab192ead4ac0e
692	e555ebe0ce426f7f9b2bef0706315e0c
693	53e3a7161e428b65688f14b84d61c610
694	5487315b1286f907165907aa8fc96619
695	e4bb4c5173c2ce17fd8fcd40041c068f
696	0cb929eae7a499e50248a3a78f7acfc7
697	8a0e1141fd37fa5b98d5bb769ba1a7cc
698	99bcfcd754a98ce89cb86f73acc04645
699	afd4836712c5e77550897e25711e1d96
700	e5841df2166dd424a57127423d276bbe
701	b4a528955b84f584974e92d025a75d1f
702	b1eec33c726a60554bc78518d5f9b32c
703	d6c651ddcd97183b2e40bc464231c962
704	f64eac11f2cd8f0efa196f8ad173178e
705	4a47d2983c8bd392b120b627e0e1cab4
706	9c82c7143c102b71c593d98d96093fde
707	500e75a036dc2d7d2fec5da1b71d36cc
708	ae0eb3eed39d2bcef4622b2499a05fe6
709	1ecfb463472ec9115b10c292ef8bc986
710	e70611883d2760c8bbafb4acb29e3446
711	6081594975a764c8e3a691fa2b3a321d
712	19bc916108fc6938f52cb96f7e087941
713	07c5807d0d927dcd0980f86024e5208b
714	d14220ee66aeec73c49038385428ec4c
715	8df707a948fac1b4a0f97aa554886ec8
716	e7f8a7fb0b77bcb3b283af5be021448f
717	788d986905533aba051261497ecffcbb
718	50c3d7614917b24303ee6a220679dab3
719	2afe4567e1bf64d32a5527244d104cea
720	5f2c22cb4a5380af7ca75622a6426917
721	aba3b6fd5d186d28e06ff97135cade7f
722	c8ed21db4f678f3b13b9d5ee16489088
723	08419be897405321542838d77f855226
724	7f1171a78ce0780a2142a6eb7bc4f3c8
725	82f2b308c3b01637c607ce05f52a2fed
726	0d3180d672e08b4c5312dcdafdf6ef36
727	fb89705ae6d743bf1e848c206e16a1d7
728	d4c2e4a3297fe25a71d030b67eb83bfc
729	5751ec3e9a4feab575962e78e006250d
730	d5cfead94f5350c12c322b5b664544c1
731	59c33016884a62116be975a9bb8257e3
732	ba3866600c3540f67c1e9575e213be0a
733	6c29793a140a811d0c45ce03c1c93a28
734	e995f98d56967d946471af29d7bf99f1
735	6cd67d9b6f0150c77bda2eda01ae484c
736	6bc24fc1ab650b25b4114e93a98f1eba
737	a5cdd4aa0048b187f7182f1b9ce7a6a7
738	217eedd1ba8c592db97d0dbe54c7adfc
739	df263d996281d984952c07998dc54358
740	edfbe1afcf9246bb0d40eb4d8027d90f
741	2e65f2f2fdaf6c699b223c61b1b5ab89
742	e94550c93cd70fe748e6982b3439ad3b
743	5c572eca050594c7bc3c36e7e8ab9550
744	0537fb40a68c18da59a35c2bfe1ca554
745	5f0f5e5f33945135b874349cfbed4fb9
746	185e65bc40581880c4f2c82958de8cfe
747	8d317bdcf4aafcfc22149d77babee96d
748	e49b8b4053df9505e1f48c3a701c0682
749	b056eb1587586b71e2da9acfe4fbd19e
750	b137fdd1f79d56c7edf3365fea7520f2
751	912d2b1c7b2826caf99687388d2e8f7c
752	a1d33d0dfec820b41b54430b50e96b5c
753	6f2268bd1d3d3ebaabb04d6b5d099425
754	872488f88d1b2db54d55bc8bba2fad1b
755	ccb0989662211f61edae2e26d58ea92f
756	2823f4797102ce1a1aec05359cc16dd9
757	470e7a4f017a5476afb7eeb3f8b96f9b
758	bf62768ca46b6c3b5bea9515d1a1fc45
759	fa14d4fe2f19414de3ebd9f63d5c0169
760	2ca65f58e35d9ad45bf7f3ae5cfd08f1
761	88ae6372cfdc5df69a976e893f4d554b
762	06997f04a7db92466a2baa6ebc8b872d
763	eefc9e10ebdc4a2333b42b2dbb8f27b6
764	5807a685d1a9ab3b599035bc566ce2b9
765	d840cc5d906c3e9c84374c8919d2074e
766	959a557f5f6beb411fd954f3f34b21c3
767	f2201f5191c4e92cc5af043eebfd0946
768	3a835d3215755c435ef4fe9965a3f2a0
769	288cc0ff022877bd3df94bc9360b9c5d
770	4ea06fbc83cdd0a06020c35d50e1e89a
771	b7ee6f5f9aa5cd17ca1aea43ce848496
772	e57c6b956a6521b28495f2886ca0977a
773	86b122d4358357d834a87ce618a55de0
774	4e0928de075538c593fbdabb0c5ef2c3
775	c0f168ce8900fa56e57789e2a2f2c9d0
776	8c6744c9d42ec2cb9e8885b54ff744d0
777	f1c1592588411002af340cbaedd6fc33
778	e07413354875be01a996dc560274708e
779	67d96d458abdef21792e6d8e590244e7
780	a8e864d04c95572d1aece099af852d0a
781	7143d7fbadfa4693b9eec507d9d37443
782	72da7fd6d1302c0a159f6436d01e9eb0
783	6e0721b2c6977135b916ef286bcb49ec
784	fc8001f834f6a5f0561080d134d53d29
785	4b04a686b0ad13dce35fa99fa4161c65
786	61b4a64be663682e8cb037d9719ad8cd
787	3621f1454cacf995530ea53652ddf8fb
788	c15da1f2b5e5ed6e6837a3802f0d1593
789	68053af2923e00204c3ca7c6a3150cf7
790	2dace78f80bc92e6d7493423d729448e
791	df7f28ac89ca37bf1abd2f6c184fe1cf
792	96ea64f3a1aa2fd00c72faacf0cb8ac9
793	da8ce53cf0240070ce6c69c48cd588ee
794	82489c9737cc245530c7a6ebef3753ec
795	7c590f01490190db0ed02a5070e20f01
796	35cf8659cfcb13224cbd47863a34fc58
797	beb22fb694d513edcf5533cf006dfeae
798	9e3cfc48eccf81a0d57663e129aef3cb
799	28267ab848bcf807b2ed53c3a8f8fc8a
800	7a53928fa4dd31e82c6ef826f341daec
801	1905aedab9bf2477edc068a355bba31a
802	1141938ba2c2b13f5505d7c424ebae5f
803	1aa48fc4880bb0c9b8a3bf979d3b917e
804	dc5689792e08eb2e219dce49e64c885b
805	846c260d715e5b854ffad5f70a516c88
806	d58072be2820e8682c0a27c0518e805e
807	6e7b33fdea3adc80ebd648fffb665bb8
808	a8ecbabae151abacba7dbde04f761c37
809	32b30a250abd6331e03a2a1f16466346
810	b6edc1cd1f36e45daf6d7824d7bb2283
811	670e8a43b246801ca1eaca97b3e19189
812	81e74d678581a3bb7a720b019f4f1a93
813	e0cf1f47118daebc5b16269099ad7347
814	96b9bff013acedfb1d140579e2fbeb63
815	71ad16ad2c4d81f348082ff6c4b20768
816	43fa7f58b7eac7ac872209342e62e8f1
817	31839b036f63806cba3f47b93af8ccb5
818	f0adc8838f4bdedde4ec2cfad0515589
819	3b5dca501ee1e6d8cd7b905f4e1bf723
820	e2a2dcc36a08a345332c751b2f2e476c
821	4558dbb6f6f8bb2e16d03b85bde76e2c
822	afda332245e2af431fb7b672a68b659d
823	632cee946db83e7a52ce5e8d6f0fed35
824	677e09724f0e2df9b6c000b75b5da10d
825	d554f7bb7be44a7267068a7df88ddd20
826	795c7a7a5ec6b460ec00c5841019b9e9
827	fa3a3c407f82377f55c19c5d403335c7
828	c2626d850c80ea07e7511bbae4c76f4b
829	ce78d1da254c0843eb23951ae077ff5f
830	8e82ab7243b7c66d768f1b8ce1c967eb
831	e0ec453e28e061cc58ac43f91dc2f3f0
832	7250eb93b3c18cc9daa29cf58af7a004
833	013a006f03dbc5392effeb8f18fda755
834	301ad0e3bd5cb1627a2044908a42fdc2
835	4d5b995358e7798bc7e9d9db83c612a5
836	ab88b15733f543179858600245108dd8
837	b0b183c207f46f0cca7dc63b2604f5cc
838	f9028faec74be6ec9b852b0a542e2f39
839	8f7d807e1f53eff5f9efbe5cb81090fb
840	fa83a11a198d5a7f0bf77a1987bcd006
841	02a32ad2669e6fe298e607fe7cc0e1a0
842	fc3cf452d3da8402bebb765225ce8c0e
843	3d8e28caf901313a554cebc7d32e67e5
844	e97ee2054defb209c35fe4dc94599061
845	b86e8d03fe992d1b0e19656875ee557c
846	84f7e69969dea92a925508f7c1f9579a
847	f4552671f8909587cf485ea990207f3b
848	362e80d4df43b03ae6d3f8540cd63626
849	fe8c15fed5f808006ce95eddb7366e35
850	1efa39bcaec6f3900149160693694536
851	92fb0c6d1758261f10d052e6e2c1123c
852	22ac3c5a5bf0b520d281c122d1490650
853	aff1621254f7c1be92f64550478c56e6
854	f7e9050c92a851b0016442ab604b0488
855	addfa9b7e234254d26e9c7f2af1005cb
856	8c235f89a8143a28a1d6067e959dd858
857	847cc55b7032108eee6dd897f3bca8a5
858	a67f096809415ca1c9f112d96d27689b
859	2a084e55c87b1ebcdaad1f62fdbbac8e
860	fc49306d97602c8ed1be1dfbf0835ead
861	f9a40a4780f5e1306c46f1c8daecee3b
862	5ec91aac30eae62f4140325d09b9afd0
863	19b650660b253761af189682e03501dd
864	1fc214004c9481e4c8073e85323bfd4b
865	3b3dbaf68507998acd6a5a5254ab2d76
866	ca8155f4d27f205953f9d3d7974bdd70
867	ede7e2b6d13a41ddf9f4bdef84fdc737
868	dd45045f8c68db9f54e70c67048d32e8
869	49c9adb18e44be0711a94e827042f630
870	22fb0cee7e1f3bde58293de743871417
871	aeb3135b436aa55373822c010763dd54
872	43feaeeecd7b2fe2ae2e26d917b6477d
873	98d6f58ab0dafbb86b083a001561bb34
874	51ef186e18dc00c2d31982567235c559
875	4b0a59ddf11c58e7446c9df0da541a84
876	67d16d00201083a2b118dd5128dd6f59
877	352407221afb776e3143e8a1a0577885
878	dd8eb9f23fbd362da0e3f4e70b878c16
879	d516b13671a4179d9b7b458a6ebdeb92
880	1f50893f80d6830d62765ffad7721742
881	7504adad8bb96320eb3afdd4df6e1f60
882	6c3cf77d52820cd0fe646d38bc2145ca
883	210f760a89db30aa72ca258a3483cc7f
884	170c944978496731ba71f34c25826a34
885	0efe32849d230d7f53049ddc4a4b0c60
886	704afe073992cbe4813cae2f7715336f
887	7ce3284b743aefde80ffd9aec500e085
888	0a113ef6b61820daa5611c870ed8d5ee
889	07871915a8107172b3b5dc15a6574ad3
890	024d7f84fff11dd7e8d9c510137a2381
891	cfbce4c1d7c425baf21d6b6f2babe6be
892	c2aee86157b4a40b78132f1e71a9e6f1
893	d56b9fc4b0f1be8871f5e1c40c0067e7
894	4b0250793549726d5c1ea3906726ebfe
895	20aee3a5f4643755a79ee5f6a73050ac
896	061412e4a03c02f9902576ec55ebbe77
897	5705e1164a8394aace6018e27d20d237
898	a64c94baaf368e1840a1324e839230de
899	01882513d5fa7c329e940dda99b12147
900	cfcd208495d565ef66e7dff9f98764da
901	c4ca4238a0b923820dcc509a6f75849b
902	c81e728d9d4c2f636f067f89cc14862c
903	eccbc87e4b5ce2fe28308fd9f2a7baf3
904	a87ff679a2f3e71d9181a67b7542122c
905	e4da3b7fbbce2345d7772b0674a318d5
906	1679091c5a880faf6fb5e6087eb1b2dc
907	8f14e45fceea167a5a36dedd4bea2543
908	c9f0f895fb98ab9159f51fd0297e236d
909	45c48cce2e2d7fbdea1afc51c7c6ad26
910	d3d9446802a44259755d38e6d163e820
911	6512bd43d9caa6e02c990b0a82652dca
912	c20ad4d76fe97759aa27a0c99bff6710
913	c51ce410c124a10e0db5e4b97fc2af39
914	aab3238922bcc25a6f606eb525ffdc56
915	9bf31c7ff062936a96d3c8bd1f8f2ff3
916	c74d97b01eae257e44aa9d5bade97baf
917	70efdf2ec9b086079795c442636b55fb
918	6f4922f45568161a8cdf4ad2299f6d23
919	1f0e3dad99908345f7439f8ffabdffc4
920	98f13708210194c475687be6106a3b84
921	3c59dc048e8850243be8079a5c74d079
922	b6d767d2f8ed5d21a44b0e5886680cb9
923	37693cfc748049e45d87b8c7d8b9aacd
924	1ff1de774005f8da13f42943881c655f
925	8e296a067a37563370ded05f5a3bf3ec
926	4e732ced3463d06de0ca9a15b6153677
927	02e74f10e0327ad868d138f2b4fdd6f0
928	33e75ff09dd601bbe69f351039152189
929	6ea9ab1baa0efb9e19094440c317e21b
930	34173cb38f07f89ddbebc2ac9128303f
931	c16a5320fa475530d9583c34fd356ef5
932	6364d3f0f495b6ab9dcf8d3b5c6e0b01
933	182be0c5cdcd5072bb1864cdee4d3d6e
934	e369853df766fa44e1ed0ff613f563bd
935	1c383cd30b7c298ab50293adfecb7b18
936	19ca14e7ea6328a42e0eb13d585e4c22
937	a5bfc9e07964f8dddeb95fc584cd965d
938	a5771bce93e200c36f7cd9dfd0e5deaa
939	d67d8ab4f4c10bf22aa353e27879133c
940	d645920e395fedad7bbbed0eca3fe2e0
941	3416a75f4cea9109507cacd8e2f2aefc
942	a1d0c6e83f027327d8461063f4ac58a6
943	17e62166fc8586dfa4d1bc0e1742c08b
944	f7177163c833dff4b38fc8d2872f1ec6
945	6c8349cc7260ae62e3b1396831a8398f
946	d9d4f495e875a2e075a1a4a6e1b9770f
947	67c6a1e7ce56d3d6fa748ab6d9af3fd7
948	642e92efb79421734881b53e1e1b18b6
949	f457c545a9ded88f18ecee47145a72c0
950	c0c7c76d30bd3dcaefc96f40275bdc0a
951	2838023a778dfaecdc212708f721b788
952	9a1158154dfa42caddbd0694a4e9bdc8
953	d82c8d1619ad8176d665453cfb2e55f0
954	a684eceee76fc522773286a895bc8436
955	b53b3a3d6ab90ce0268229151c9bde11
956	9f61408e3afb633e50cdf1b20de6f466
957	72b32a1f754ba1c09b3695e0cb6cde7f
958	66f041e16a60928b05a7e228a89c3799
959	093f65e080a295f8076b1c5722a46aa2
960	072b030ba126b2f4b2374f342be9ed44
961	7f39f8317fbdb1988ef4c628eba02591
962	44f683a84163b3523afe57c2e008bc8c
963	03afdbd66e7929b125f8597834fa83a4
964	ea5d2f1c4608232e07d3aa3d998e5135
965	fc490ca45c00b1249bbe3554a4fdf6fb
966	3295c76acbf4caaed33c36b1b5fc2cb1
967	735b90b4568125ed6c3f678819b6e058
968	a3f390d88e4c41f2747bfa2f1b5f87db
969	14bfa6bb14875e45bba028a21ed38046
970	7cbbc409ec990f19c78c75bd1e06f215
971	e2c420d928d4bf8ce0ff2ec19b371514
972	32bb90e8976aab5298d5da10fe66f21d
973	d2ddea18f00665ce8623e36bd4e3c7c5
974	ad61ab143223efbc24c7d2583be69251
975	d09bf41544a3365a46c9077ebb5e35c3
976	fbd7939d674997cdb4692d34de8633c4
977	28dd2c7955ce926456240b2ff0100bde
978	35f4a8d465e6e1edc05f3d8ab658c551
979	d1fe173d08e959397adf34b1d77e88d7
980	f033ab37c30201f73f142449d037028d
981	43ec517d68b6edd3015b3edc9a11367b
982	9778d5d219c5080b9a6a17bef029331c
983	fe9fc289c3ff0af142b6d3bead98a923
984	68d30a9594728bc39aa24be94b319d21
985	3ef815416f775098fe977004015c6193
986	93db85ed909c13838ff95ccfa94cebd9
987	c7e1249ffc03eb9ded908c236bd1996d
988	2a38a4a9316c49e5a833517c45d31070
989	7647966b7343c29048673252e490f736
990	8613985ec49eb8f757ae6439e879bb2a
991	54229abfcfa5649e7003b83dd4755294
992	92cc227532d17e56e07902b254dfad10
993	98dce83da57b0395e163467c9dae521b
994	f4b9ec30ad9f68f89b29639786cb62ef
995	812b4ba287f5ee0bc9d43bbf5bbe87fb
996	26657d5ff9020d2abefe558796b99584
997	e2ef524fbf3d9fe611d5a8e90fefdc9c
998	ed3d2c21991e3bef5e069713af9fa6ca
999	ac627ab1ccbdb62ec96e702f07f6425b
1000	f899139df5e1059396431415e770c6dd
1001	new
\.


--
-- Data for Name: hikers; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.hikers (row_id, name, trips, remark) FROM stdin;
126	069059b7ef840f0c74a814ec9237b6ec	1	\N
703	d6c651ddcd97183b2e40bc464231c962	1	\N
393	70c639df5e30bdee440e4cdf599fec2b	1	\N
203	e2c0be24560d78c5e599c2a9c9d0bbd2	1	\N
809	32b30a250abd6331e03a2a1f16466346	1	\N
546	ed265bc903a5a097f61d3ec064d96d2e	1	\N
314	758874998f5bd0c393da094e1967a72b	1	\N
710	e70611883d2760c8bbafb4acb29e3446	1	\N
367	05049e90fa4f5039a8cadc6acbb4b2cc	1	\N
276	db8e1af0cb3aca1ae2d0018624204529	1	\N
205	eae27d77ca20db309e056e3d2dcd7d69	1	\N
204	274ad4786c3abca69fa097b85867d9a4	1	\N
15	9bf31c7ff062936a96d3c8bd1f8f2ff3	2	\N
222	bcbe3365e6ac95ea2c0343a2395834dd	1	\N
44	f7177163c833dff4b38fc8d2872f1ec6	2	\N
887	7ce3284b743aefde80ffd9aec500e085	1	\N
503	285e19f20beded7d215102b49d5c09a0	1	\N
439	eed5af6add95a9a6f1252739b1ad8c24	1	\N
840	fa83a11a198d5a7f0bf77a1987bcd006	1	\N
535	33e8075e9970de0cfea955afd4644bb2	1	\N
246	38db3aed920cf82ab059bfccbd02be6a	1	\N
266	f7664060cc52bc6f3d620bcedc94a4b6	1	\N
801	1905aedab9bf2477edc068a355bba31a	1	\N
427	18997733ec258a9fcaf239cc55d53363	1	\N
383	beed13602b9b0e6ecb5b568ff5058f07	1	\N
897	5705e1164a8394aace6018e27d20d237	1	\N
339	04025959b191f8f9de3f924f0940515f	1	\N
772	e57c6b956a6521b28495f2886ca0977a	1	\N
392	f73b76ce8949fe29bf2a537cfa420e8f	1	\N
187	31fefc0e570cb3860f2a6d4b38c6490d	1	\N
173	f7e6c85504ce6e82442c770f7c8606f0	1	\N
697	8a0e1141fd37fa5b98d5bb769ba1a7cc	1	\N
284	46ba9f2a6976570b0353203ec4474217	1	\N
137	3988c7f88ebcb58c6ce932b957b6f332	1	\N
888	0a113ef6b61820daa5611c870ed8d5ee	1	\N
298	26e359e83860db1d11b6acca57d8ea88	1	\N
678	9fe8593a8a330607d76796b35c64c600	1	\N
581	c6e19e830859f2cb9f7c8f8cacb8d2a6	1	\N
463	428fca9bc1921c25c5121f9da7815cde	1	\N
590	08b255a5d42b89b0585260b6f2360bdd	1	\N
563	8eefcfdf5990e441f0fb6f3fad709e21	1	\N
706	9c82c7143c102b71c593d98d96093fde	1	\N
591	3493894fa4ea036cfc6433c3e2ee63b0	1	\N
288	48aedb8880cab8c45637abc7493ecddd	1	\N
601	b2f627fff19fda463cb386442eac2b3d	1	\N
289	839ab46820b524afda05122893c2fe8e	1	\N
878	dd8eb9f23fbd362da0e3f4e70b878c16	1	\N
562	4e4b5fbbbb602b6d35bea8460aa8f8e5	1	\N
558	1bb91f73e9d31ea2830a5e73ce3ed328	1	\N
280	92c8c96e4c37100777c7190b76d28233	1	\N
704	f64eac11f2cd8f0efa196f8ad173178e	1	\N
1	c4ca4238a0b923820dcc509a6f75849b	2	\N
248	621bf66ddb7c962aa0d22ac97d69b793	1	\N
286	16a5cdae362b8d27a1d8f8c7b78b4330	1	\N
693	53e3a7161e428b65688f14b84d61c610	1	\N
352	371bce7dc83817b7893bcdeed13799b5	1	\N
819	3b5dca501ee1e6d8cd7b905f4e1bf723	1	\N
261	b1a59b315fc9a3002ce38bbe070ec3f5	1	\N
84	68d30a9594728bc39aa24be94b319d21	2	\N
616	7750ca3559e5b8e1f44210283368fc16	1	\N
394	28f0b864598a1291557bed248a998d4e	1	\N
486	7d04bbbe5494ae9d2f5a76aa1c00fa2f	1	\N
160	b73ce398c39f506af761d2277d853a92	1	\N
56	9f61408e3afb633e50cdf1b20de6f466	2	\N
641	67e103b0761e60683e83c559be18d40c	1	\N
429	75fc093c0ee742f6dddaa13fff98f104	1	\N
692	e555ebe0ce426f7f9b2bef0706315e0c	1	\N
631	b7bb35b9c6ca2aee2df08cf09d7016c2	1	\N
198	0e65972dce68dad4d52d063967f0a705	1	\N
214	ca46c1b9512a7a8315fa3c5a946e8265	1	\N
599	3435c378bb76d4357324dd7e69f3cd18	1	\N
774	4e0928de075538c593fbdabb0c5ef2c3	1	\N
122	a0a080f42e6f13b3a2df133f073095dd	1	\N
300	94f6d7e04a4d452035300f18b984988c	1	\N
475	5ef0b4eba35ab2d6180b0bca7e46b6f9	1	\N
510	087408522c31eeb1f982bc0eaf81d35f	1	\N
583	9ad6aaed513b73148b7d49f70afcfb32	1	\N
470	26337353b7962f533d78c762373b3318	1	\N
398	b7b16ecf8ca53723593894116071700c	1	\N
167	5878a7ab84fb43402106c575658472fa	1	\N
515	2b8a61594b1f4c4db0902a8a395ced93	1	\N
501	5b69b9cb83065d403869739ae7f0995e	1	\N
805	846c260d715e5b854ffad5f70a516c88	1	\N
438	1651cf0d2f737d7adeab84d339dbabd3	1	\N
53	d82c8d1619ad8176d665453cfb2e55f0	2	\N
335	f9b902fc3289af4dd08de5d1de54f68f	1	\N
605	c361bc7b2c033a83d663b8d9fb4be56e	1	\N
7	8f14e45fceea167a5a36dedd4bea2543	2	\N
554	5e388103a391daabe3de1d76a6739ccd	1	\N
496	b534ba68236ba543ae44b22bd110a1d6	1	\N
207	69adc1e107f7f7d035d7baf04342e1ca	1	\N
900	cfcd208495d565ef66e7dff9f98764da	1	\N
874	51ef186e18dc00c2d31982567235c559	1	\N
608	996a7fa078cc36c46d02f9af3bef918b	1	\N
560	a9a6653e48976138166de32772b1bf40	1	\N
828	c2626d850c80ea07e7511bbae4c76f4b	1	\N
209	b1d10e7bafa4421218a51b1e1f1b0ba2	1	\N
42	a1d0c6e83f027327d8461063f4ac58a6	2	\N
721	aba3b6fd5d186d28e06ff97135cade7f	1	\N
717	788d986905533aba051261497ecffcbb	1	\N
230	6da9003b743b65f4c0ccd295cc484e57	1	\N
130	9b8619251a19057cff70779273e95aa6	1	\N
75	d09bf41544a3365a46c9077ebb5e35c3	2	\N
178	8f85517967795eeef66c225f7883bdcb	1	\N
733	6c29793a140a811d0c45ce03c1c93a28	1	\N
416	8fe0093bb30d6f8c31474bd0764e6ac0	1	\N
444	550a141f12de6341fba65b0ad0433500	1	\N
868	dd45045f8c68db9f54e70c67048d32e8	1	\N
564	1728efbda81692282ba642aafd57be3a	1	\N
804	dc5689792e08eb2e219dce49e64c885b	1	\N
699	afd4836712c5e77550897e25711e1d96	1	\N
544	97e8527feaf77a97fc38f34216141515	1	\N
541	16c222aa19898e5058938167c8ab6c57	1	\N
675	8fecb20817b3847419bb3de39a609afe	1	\N
461	0353ab4cbed5beae847a7ff6e220b5cf	1	\N
404	4f4adcbf8c6f66dcfc8a3282ac2bf10a	1	\N
12	c20ad4d76fe97759aa27a0c99bff6710	2	\N
368	cf004fdc76fa1a4f25f62e0eb5261ca3	1	\N
823	632cee946db83e7a52ce5e8d6f0fed35	1	\N
297	9fd81843ad7f202f26c1a174c7357585	1	\N
537	5ea1649a31336092c05438df996a3e59	1	\N
789	68053af2923e00204c3ca7c6a3150cf7	1	\N
159	140f6969d5213fd0ece03148e62e461e	1	\N
610	00ac8ed3b4327bdd4ebbebcb2ba10a00	1	\N
891	cfbce4c1d7c425baf21d6b6f2babe6be	1	\N
330	fe73f687e5bc5280214e0486b273a5f9	1	\N
543	81448138f5f163ccdba4acc69819f280	1	\N
527	13f320e7b5ead1024ac95c3b208610db	1	\N
803	1aa48fc4880bb0c9b8a3bf979d3b917e	1	\N
518	ebd9629fc3ae5e9f6611e2ee05a31cef	1	\N
323	bc6dc48b743dc5d013b1abaebd2faed2	1	\N
708	ae0eb3eed39d2bcef4622b2499a05fe6	1	\N
856	8c235f89a8143a28a1d6067e959dd858	1	\N
139	e00da03b685a0dd18fb6a08af0923de0	1	\N
166	7e7757b1e12abcb736ab9a754ffb617a	1	\N
728	d4c2e4a3297fe25a71d030b67eb83bfc	1	\N
483	e1e32e235eee1f970470a3a6658dfdd5	1	\N
11	6512bd43d9caa6e02c990b0a82652dca	2	\N
737	a5cdd4aa0048b187f7182f1b9ce7a6a7	1	\N
894	4b0250793549726d5c1ea3906726ebfe	1	\N
513	3dc4876f3f08201c7c76cb71fa1da439	1	\N
553	f387624df552cea2f369918c5e1e12bc	1	\N
684	556f391937dfd4398cbac35e050a2177	1	\N
133	9fc3d7152ba9336a670e36d0ed79bc43	1	\N
532	298f95e1bf9136124592c8d4825a06fc	1	\N
374	ad972f10e0800b49d76fed33a21f6698	1	\N
28	33e75ff09dd601bbe69f351039152189	2	\N
23	37693cfc748049e45d87b8c7d8b9aacd	2	\N
121	4c56ff4ce4aaf9573aa5dff913df997a	1	\N
401	816b112c6105b3ebd537828a39af4818	1	\N
149	f2217062e9a397a1dca429e7d70bc6ca	1	\N
397	e46de7e1bcaaced9a54f1e9d0d2f800d	1	\N
384	0584ce565c824b7b7f50282d9a19945b	1	\N
6	1679091c5a880faf6fb5e6087eb1b2dc	2	\N
76	fbd7939d674997cdb4692d34de8633c4	2	\N
30	34173cb38f07f89ddbebc2ac9128303f	2	\N
626	45645a27c4f1adc8a7a835976064a86d	1	\N
36	19ca14e7ea6328a42e0eb13d585e4c22	2	\N
597	08c5433a60135c32e34f46a71175850c	1	\N
743	5c572eca050594c7bc3c36e7e8ab9550	1	\N
512	10a7cdd970fe135cf4f7bb55c0e3b59f	1	\N
129	d1f491a404d6854880943e5c3cd9ca25	1	\N
656	26408ffa703a72e8ac0117e74ad46f33	1	\N
879	d516b13671a4179d9b7b458a6ebdeb92	1	\N
795	7c590f01490190db0ed02a5070e20f01	1	\N
585	a9a1d5317a33ae8cef33961c34144f84	1	\N
646	0ff39bbbf981ac0151d340c9aa40e63e	1	\N
565	cbcb58ac2e496207586df2854b17995f	1	\N
304	37bc2f75bf1bcfe8450a1a41c200364c	1	\N
817	31839b036f63806cba3f47b93af8ccb5	1	\N
872	43feaeeecd7b2fe2ae2e26d917b6477d	1	\N
399	352fe25daf686bdb4edca223c921acea	1	\N
793	da8ce53cf0240070ce6c69c48cd588ee	1	\N
184	6cdd60ea0045eb7a6ec44c54d29ed402	1	\N
749	b056eb1587586b71e2da9acfe4fbd19e	1	\N
360	e7b24b112a44fdd9ee93bdf998c6ca0e	1	\N
168	006f52e9102a8d3be2fe5614f42ba989	1	\N
899	01882513d5fa7c329e940dda99b12147	1	\N
421	e0c641195b27425bb056ac56f8953d24	1	\N
317	5b8add2a5d98b1a652ea7fd72d942dac	1	\N
70	7cbbc409ec990f19c78c75bd1e06f215	2	\N
833	013a006f03dbc5392effeb8f18fda755	1	\N
549	ccb1d45fb76f7c5a0bf619f979c6cf36	1	\N
174	bf8229696f7a3bb4700cfddef19fa23f	1	\N
338	819f46e52c25763a55cc642422644317	1	\N
114	5fd0b37cd7dbbb00f97ba6ce92bf5add	1	\N
745	5f0f5e5f33945135b874349cfbed4fb9	1	\N
346	13f9896df61279c928f19721878fac41	1	\N
637	a532400ed62e772b9dc0b86f46e583ff	1	\N
677	71a3cb155f8dc89bf3d0365288219936	1	\N
783	6e0721b2c6977135b916ef286bcb49ec	1	\N
673	9f396fe44e7c05c16873b05ec425cbad	1	\N
279	d395771085aab05244a4fb8fd91bf4ee	1	\N
106	f0935e4cd5920aa6c7c996a5ee53a70f	1	\N
482	f770b62bc8f42a0b66751fe636fc6eb0	1	\N
871	aeb3135b436aa55373822c010763dd54	1	\N
485	218a0aefd1d1a4be65601cc6ddc1520e	1	\N
165	9766527f2b5d3e95d4a733fcfb77bd7e	1	\N
116	c45147dee729311ef5b5c3003946c48f	1	\N
451	941e1aaaba585b952b62c14a3a175a61	1	\N
406	8cb22bdd0b7ba1ab13d742e22eed8da2	1	\N
273	4734ba6f3de83d861c3176a6273cac6d	1	\N
145	2b24d495052a8ce66358eb576b8912c8	1	\N
863	19b650660b253761af189682e03501dd	1	\N
274	d947bf06a885db0d477d707121934ff8	1	\N
431	66368270ffd51418ec58bd793f2d9b1b	1	\N
337	357a6fdf7642bf815a88822c447d9dc4	1	\N
648	443cb001c138b2561a0d90720d6ce111	1	\N
428	8d7d8ee069cb0cbbf816bbb65d56947e	1	\N
810	b6edc1cd1f36e45daf6d7824d7bb2283	1	\N
450	f5f8590cd58a54e94377e6ae2eded4d9	1	\N
308	a8c88a0055f636e4a163a5e3d16adab7	1	\N
611	8ebda540cbcc4d7336496819a46a1b68	1	\N
349	0bb4aec1710521c12ee76289d9440817	1	\N
152	37a749d808e46495a8da1e5352d03cae	1	\N
484	eba0dc302bcd9a273f8bbb72be3a687b	1	\N
798	9e3cfc48eccf81a0d57663e129aef3cb	1	\N
247	3cec07e9ba5f5bb252d13f5f431e4bbb	1	\N
455	821fa74b50ba3f7cba1e6c53e8fa6845	1	\N
389	c86a7ee3d8ef0b551ed58e354a836f2b	1	\N
190	cfecdb276f634854f3ef915e2e980c31	1	\N
379	a02ffd91ece5e7efeb46db8f10a74059	1	\N
39	d67d8ab4f4c10bf22aa353e27879133c	2	\N
491	559cb990c9dffd8675f6bc2186971dc2	1	\N
569	8b16ebc056e613024c057be590b542eb	1	\N
550	01f78be6f7cad02658508fe4616098a9	1	\N
37	a5bfc9e07964f8dddeb95fc584cd965d	2	\N
473	2050e03ca119580f74cca14cc6e97462	1	\N
645	5e9f92a01c986bafcabbafd145520b13	1	\N
249	077e29b11be80ab57e1a2ecabb7da330	1	\N
832	7250eb93b3c18cc9daa29cf58af7a004	1	\N
417	41ae36ecb9b3eee609d05b90c14222fb	1	\N
229	57aeee35c98205091e18d1140e9f38cf	1	\N
488	c3c59e5f8b3e9753913f4d435b53c308	1	\N
112	7f6ffaa6bb0b408017b62254211691b5	1	\N
679	ca9c267dad0305d1a6308d2a0cf1c39c	1	\N
120	da4fb5c6e93e74d3df8527599fa62642	1	\N
50	c0c7c76d30bd3dcaefc96f40275bdc0a	2	\N
653	eaae339c4d89fc102edd9dbdb6a28915	1	\N
471	8e6b42f1644ecb1327dc03ab345e618b	1	\N
592	dbe272bab69f8e13f14b405e038deb64	1	\N
689	07a96b1f61097ccb54be14d6a47439b0	1	\N
411	17d63b1625c816c22647a73e1482372b	1	\N
729	5751ec3e9a4feab575962e78e006250d	1	\N
731	59c33016884a62116be975a9bb8257e3	1	\N
567	99c5e07b4d5de9d18c350cdf64c5aa3d	1	\N
390	a01a0380ca3c61428c26a231f0e49a09	1	\N
495	35051070e572e47d2c26c241ab88307f	1	\N
263	8c19f571e251e61cb8dd3612f26d5ecf	1	\N
26	4e732ced3463d06de0ca9a15b6153677	2	\N
356	6c524f9d5d7027454a783c841250ba71	1	\N
650	884d247c6f65a96a7da4d1105d584ddd	1	\N
844	e97ee2054defb209c35fe4dc94599061	1	\N
654	ab233b682ec355648e7891e66c54191b	1	\N
799	28267ab848bcf807b2ed53c3a8f8fc8a	1	\N
110	5f93f983524def3dca464469d2cf9f3e	1	\N
812	81e74d678581a3bb7a720b019f4f1a93	1	\N
519	63538fe6ef330c13a05a3ed7e599d5f7	1	\N
712	19bc916108fc6938f52cb96f7e087941	1	\N
613	f29c21d4897f78948b91f03172341b7b	1	\N
530	d64a340bcb633f536d56e51874281454	1	\N
372	24b16fede9a67c9251d3e7c7161c83ac	1	\N
107	a97da629b098b75c294dffdc3e463904	1	\N
344	b3967a0e938dc2a6340e258630febd5a	1	\N
718	50c3d7614917b24303ee6a220679dab3	1	\N
255	fe131d7f5a6b38b23cc967316c13dae2	1	\N
586	605ff764c617d3cd28dbbdd72be8f9a2	1	\N
604	9cf81d8026a9018052c429cc4e56739b	1	\N
285	0e01938fc48a2cfb5f2217fbfb00722d	1	\N
446	1a5b1e4daae265b790965a275b53ae50	1	\N
322	5737c6ec2e0716f3d8a7a5c4e0de0d9a	1	\N
705	4a47d2983c8bd392b120b627e0e1cab4	1	\N
296	d296c101daa88a51f6ca8cfc1ac79b50	1	\N
88	2a38a4a9316c49e5a833517c45d31070	2	\N
282	6a9aeddfc689c1d0e3b9ccc3ab651bc5	1	\N
540	9b72e31dac81715466cd580a448cf823	1	\N
533	df877f3865752637daa540ea9cbc474f	1	\N
49	f457c545a9ded88f18ecee47145a72c0	2	\N
529	37f0e884fbad9667e38940169d0a3c95	1	\N
459	7fe1f8abaad094e0b5cb1b01d712f708	1	\N
829	ce78d1da254c0843eb23951ae077ff5f	1	\N
666	fae0b27c451c728867a567e8c1bb4e53	1	\N
702	b1eec33c726a60554bc78518d5f9b32c	1	\N
589	30bb3825e8f631cc6075c0f87bb4978c	1	\N
893	d56b9fc4b0f1be8871f5e1c40c0067e7	1	\N
27	02e74f10e0327ad868d138f2b4fdd6f0	2	\N
441	15d4e891d784977cacbfcbb00c48f133	1	\N
377	d34ab169b70c9dcd35e62896010cd9ff	1	\N
443	13f3cf8c531952d72e5847c4183e6910	1	\N
528	f4be00279ee2e0a53eafdaa94a151e2c	1	\N
196	084b6fbb10729ed4da8c3d3f5a3ae7c9	1	\N
756	2823f4797102ce1a1aec05359cc16dd9	1	\N
363	00411460f7c92d2124a67ea0f4cb5f85	1	\N
854	f7e9050c92a851b0016442ab604b0488	1	\N
179	8f53295a73878494e9bc8dd6c3c7104f	1	\N
867	ede7e2b6d13a41ddf9f4bdef84fdc737	1	\N
617	5d44ee6f2c3f71b73125876103c8f6c4	1	\N
81	43ec517d68b6edd3015b3edc9a11367b	2	\N
385	dc912a253d1e9ba40e2c597ed2376640	1	\N
413	0deb1c54814305ca9ad266f53bc82511	1	\N
99	ac627ab1ccbdb62ec96e702f07f6425b	2	\N
802	1141938ba2c2b13f5505d7c424ebae5f	1	\N
32	6364d3f0f495b6ab9dcf8d3b5c6e0b01	2	\N
38	a5771bce93e200c36f7cd9dfd0e5deaa	2	\N
365	9be40cee5b0eee1462c82c6964087ff9	1	\N
267	eda80a3d5b344bc40f3bc04f65b7a357	1	\N
545	647bba344396e7c8170902bcf2e15551	1	\N
595	04ecb1fa28506ccb6f72b12c0245ddbc	1	\N
82	9778d5d219c5080b9a6a17bef029331c	2	\N
709	1ecfb463472ec9115b10c292ef8bc986	1	\N
258	502e4a16930e414107ee22b6198c578f	1	\N
409	a96b65a721e561e1e3de768ac819ffbb	1	\N
790	2dace78f80bc92e6d7493423d729448e	1	\N
388	d9fc5b73a8d78fad3d6dffe419384e70	1	\N
607	dc82d632c9fcecb0778afbc7924494a6	1	\N
502	b5b41fac0361d157d9673ecb926af5ae	1	\N
43	17e62166fc8586dfa4d1bc0e1742c08b	2	\N
730	d5cfead94f5350c12c322b5b664544c1	1	\N
188	9dcb88e0137649590b755372b040afad	1	\N
252	03c6b06952c750899bb03d998e631860	1	\N
824	677e09724f0e2df9b6c000b75b5da10d	1	\N
572	e6b4b2a746ed40e1af829d1fa82daa10	1	\N
182	4c5bde74a8f110656874902f07378009	1	\N
68	a3f390d88e4c41f2747bfa2f1b5f87db	2	\N
232	be83ab3ecd0db773eb2dc1b0a17836a1	1	\N
77	28dd2c7955ce926456240b2ff0100bde	2	\N
791	df7f28ac89ca37bf1abd2f6c184fe1cf	1	\N
647	303ed4c69846ab36c2904d3ba8573050	1	\N
86	93db85ed909c13838ff95ccfa94cebd9	2	\N
768	3a835d3215755c435ef4fe9965a3f2a0	1	\N
786	61b4a64be663682e8cb037d9719ad8cd	1	\N
64	ea5d2f1c4608232e07d3aa3d998e5135	2	\N
815	71ad16ad2c4d81f348082ff6c4b20768	1	\N
771	b7ee6f5f9aa5cd17ca1aea43ce848496	1	\N
788	c15da1f2b5e5ed6e6837a3802f0d1593	1	\N
433	019d385eb67632a7e958e23f24bd07d7	1	\N
521	07563a3fe3bbe7e3ba84431ad9d055af	1	\N
351	efe937780e95574250dabe07151bdc23	1	\N
738	217eedd1ba8c592db97d0dbe54c7adfc	1	\N
303	11b9842e0a271ff252c1903e7132cd68	1	\N
405	bbcbff5c1f1ded46c25d28119a85c6c2	1	\N
202	854d6fae5ee42911677c739ee1734486	1	\N
649	55b37c5c270e5d84c793e486d798c01d	1	\N
262	36660e59856b4de58a219bcf4e27eba3	1	\N
566	db85e2590b6109813dafa101ceb2faeb	1	\N
391	5a4b25aaed25c2ee1b74de72dc03c14e	1	\N
125	3def184ad8f4755ff269862ea77393dd	1	\N
291	9c838d2e45b2ad1094d42f4ef36764f6	1	\N
862	5ec91aac30eae62f4140325d09b9afd0	1	\N
800	7a53928fa4dd31e82c6ef826f341daec	1	\N
741	2e65f2f2fdaf6c699b223c61b1b5ab89	1	\N
73	d2ddea18f00665ce8623e36bd4e3c7c5	2	\N
860	fc49306d97602c8ed1be1dfbf0835ead	1	\N
609	d7a728a67d909e714c0774e22cb806f2	1	\N
156	1c9ac0159c94d8d0cbedc973445af2da	1	\N
889	07871915a8107172b3b5dc15a6574ad3	1	\N
426	6ecbdd6ec859d284dc13885a37ce8d81	1	\N
136	42a0e188f5033bc65bf8d78622277c4e	1	\N
366	5ef698cd9fe650923ea331c15af3b160	1	\N
469	dc6a6489640ca02b0d42dabeb8e46bb7	1	\N
882	6c3cf77d52820cd0fe646d38bc2145ca	1	\N
31	c16a5320fa475530d9583c34fd356ef5	2	\N
575	ffeabd223de0d4eacb9a3e6e53e5448d	1	\N
834	301ad0e3bd5cb1627a2044908a42fdc2	1	\N
506	ff4d5fbbafdf976cfdc032e3bde78de5	1	\N
9	45c48cce2e2d7fbdea1afc51c7c6ad26	2	\N
479	d18f655c3fce66ca401d5f38b48c89af	1	\N
852	22ac3c5a5bf0b520d281c122d1490650	1	\N
855	addfa9b7e234254d26e9c7f2af1005cb	1	\N
695	e4bb4c5173c2ce17fd8fcd40041c068f	1	\N
150	7ef605fc8dba5425d6965fbd4c8fbe1f	1	\N
895	20aee3a5f4643755a79ee5f6a73050ac	1	\N
79	d1fe173d08e959397adf34b1d77e88d7	2	\N
93	98dce83da57b0395e163467c9dae521b	2	\N
16	c74d97b01eae257e44aa9d5bade97baf	2	\N
423	faa9afea49ef2ff029a833cccc778fd0	1	\N
242	e4a6222cdb5b34375400904f03d8e6a5	1	\N
123	202cb962ac59075b964b07152d234b70	1	\N
561	58ae749f25eded36f486bc85feb3f0ab	1	\N
358	aa942ab2bfa6ebda4840e7360ce6e7ef	1	\N
462	51d92be1c60d1db1d2e5e7a07da55b26	1	\N
782	72da7fd6d1302c0a159f6436d01e9eb0	1	\N
559	3a0772443a0739141292a5429b952fe6	1	\N
197	85d8ce590ad8981ca2c8286f79f59954	1	\N
148	47d1e990583c9c67424d369f3414728e	1	\N
183	cedebb6e872f539bef8c3f919874e9d7	1	\N
716	e7f8a7fb0b77bcb3b283af5be021448f	1	\N
465	68ce199ec2c5517597ce0a4d89620f55	1	\N
574	f0e52b27a7a5d6a1a87373dffa53dbe5	1	\N
228	74db120f0a8e5646ef5a30154e9f6deb	1	\N
22	b6d767d2f8ed5d21a44b0e5886680cb9	2	\N
19	1f0e3dad99908345f7439f8ffabdffc4	2	\N
734	e995f98d56967d946471af29d7bf99f1	1	\N
825	d554f7bb7be44a7267068a7df88ddd20	1	\N
508	389bc7bb1e1c2a5e7e147703232a88f6	1	\N
219	c0e190d8267e36708f955d7ab048990d	1	\N
814	96b9bff013acedfb1d140579e2fbeb63	1	\N
287	918317b57931b6b7a7d29490fe5ec9f9	1	\N
66	3295c76acbf4caaed33c36b1b5fc2cb1	2	\N
853	aff1621254f7c1be92f64550478c56e6	1	\N
208	091d584fced301b442654dd8c23b3fc9	1	\N
662	be3159ad04564bfb90db9e32851ebf9c	1	\N
195	0336dcbab05b9d5ad24f4333c7658a0e	1	\N
522	53fde96fcc4b4ce72d7739202324cd49	1	\N
111	698d51a19d8a121ce581499d7b701668	1	\N
639	0f96613235062963ccde717b18f97592	1	\N
72	32bb90e8976aab5298d5da10fe66f21d	2	\N
376	142949df56ea8ae0be8b5306971900a4	1	\N
594	076a0c97d09cf1a0ec3e19c7f2529f2b	1	\N
845	b86e8d03fe992d1b0e19656875ee557c	1	\N
736	6bc24fc1ab650b25b4114e93a98f1eba	1	\N
146	a5e00132373a7031000fd987a3c9f87b	1	\N
171	a4a042cf4fd6bfb47701cbc8a1653ada	1	\N
458	d07e70efcfab08731a97e7b91be644de	1	\N
870	22fb0cee7e1f3bde58293de743871417	1	\N
536	65658fde58ab3c2b6e5132a39fae7cb9	1	\N
74	ad61ab143223efbc24c7d2583be69251	2	\N
60	072b030ba126b2f4b2374f342be9ed44	2	\N
185	eecca5b6365d9607ee5a9d336962c534	1	\N
434	a49e9411d64ff53eccfdd09ad10a15b3	1	\N
625	233509073ed3432027d48b1a83f5fbd2	1	\N
420	b6f0479ae87d244975439c6124592772	1	\N
635	6a10bbd480e4c5573d8f3af73ae0454b	1	\N
410	1068c6e4c8051cfd4e9ea8072e3189e2	1	\N
153	b3e3e393c77e35a4a3f3cbd1e429b5dc	1	\N
221	060ad92489947d410d897474079c1477	1	\N
157	6c4b761a28b734fe93831e3fb400ce87	1	\N
108	a3c65c2974270fd093ee8a9bf8ae7d0b	1	\N
131	1afa34a7f984eeabdbb0a7d494132ee5	1	\N
361	52720e003547c70561bf5e03b95aa99f	1	\N
835	4d5b995358e7798bc7e9d9db83c612a5	1	\N
364	bac9162b47c56fc8a4d2a519803d51b3	1	\N
215	3b8a614226a953a8cd9526fca6fe9ba5	1	\N
47	67c6a1e7ce56d3d6fa748ab6d9af3fd7	2	\N
755	ccb0989662211f61edae2e26d58ea92f	1	\N
101	38b3eff8baf56627478ec76a704e9b52	1	\N
846	84f7e69969dea92a925508f7c1f9579a	1	\N
779	67d96d458abdef21792e6d8e590244e7	1	\N
213	979d472a84804b9f647bc185a877a8b5	1	\N
306	b2eb7349035754953b57a32e2841bda5	1	\N
24	1ff1de774005f8da13f42943881c655f	2	\N
225	d1c38a09acc34845c6be3a127a5aacaf	1	\N
142	a8baa56554f96369ab93e4f3bb068c22	1	\N
250	6c9882bbac1c7093bd25041881277658	1	\N
672	2dea61eed4bceec564a00115c4d21334	1	\N
353	138bb0696595b338afbab333c555292a	1	\N
92	92cc227532d17e56e07902b254dfad10	2	\N
234	289dff07669d7a23de0ef88d2f7129e7	1	\N
821	4558dbb6f6f8bb2e16d03b85bde76e2c	1	\N
652	30ef30b64204a3088a26bc2e6ecf7602	1	\N
61	7f39f8317fbdb1988ef4c628eba02591	2	\N
192	58a2fc6ed39fd083f55d4182bf88826d	1	\N
603	d86ea612dec96096c5e0fcc8dd42ab6d	1	\N
638	4c27cea8526af8cfee3be5e183ac9605	1	\N
381	00ec53c4682d36f5c4359f4ae7bd7ba1	1	\N
370	d709f38ef758b5066ef31b18039b8ce5	1	\N
418	d1f255a373a3cef72e03aa9d980c7eca	1	\N
268	8f121ce07d74717e0b1f21d122e04521	1	\N
842	fc3cf452d3da8402bebb765225ce8c0e	1	\N
387	8efb100a295c0c690931222ff4467bb8	1	\N
757	470e7a4f017a5476afb7eeb3f8b96f9b	1	\N
520	cf67355a3333e6e143439161adc2d82e	1	\N
701	b4a528955b84f584974e92d025a75d1f	1	\N
231	9b04d152845ec0a378394003c96da594	1	\N
797	beb22fb694d513edcf5533cf006dfeae	1	\N
573	e5f6ad6ce374177eef023bf5d0c018b6	1	\N
663	8757150decbd89b0f5442ca3db4d0e0e	1	\N
357	fb7b9ffa5462084c5f4e7e85a093e6d7	1	\N
850	1efa39bcaec6f3900149160693694536	1	\N
498	05f971b5ec196b8c65b75d2ef8267331	1	\N
341	3dd48ab31d016ffcbf3314df2b3cb9ce	1	\N
320	320722549d1751cf3f247855f937b982	1	\N
587	766ebcd59621e305170616ba3d3dac32	1	\N
310	06eb61b839a0cefee4967c67ccb099dc	1	\N
538	7bcdf75ad237b8e02e301f4091fb6bc8	1	\N
658	2f37d10131f2a483a8dd005b3d14b0d9	1	\N
407	f4f6dce2f3a0f9dada0c2b5b66452017	1	\N
25	8e296a067a37563370ded05f5a3bf3ec	2	\N
602	c3992e9a68c5ae12bd18488bc579b30d	1	\N
744	0537fb40a68c18da59a35c2bfe1ca554	1	\N
175	82161242827b703e6acf9c726942a1e4	1	\N
696	0cb929eae7a499e50248a3a78f7acfc7	1	\N
359	c058f544c737782deacefa532d9add4c	1	\N
746	185e65bc40581880c4f2c82958de8cfe	1	\N
456	250cf8b51c773f3f8dc8b4be867a9a02	1	\N
270	39059724f73a9969845dfe4146c5660e	1	\N
851	92fb0c6d1758261f10d052e6e2c1123c	1	\N
373	ffd52f3c7e12435a724a8f30fddadd9c	1	\N
324	f2fc990265c712c49d51a18a32b39f0c	1	\N
752	a1d33d0dfec820b41b54430b50e96b5c	1	\N
505	e8c0653fea13f91bf3c48159f7c24f78	1	\N
277	20f07591c6fcb220ffe637cda29bb3f6	1	\N
669	5c04925674920eb58467fb52ce4ef728	1	\N
57	72b32a1f754ba1c09b3695e0cb6cde7f	2	\N
877	352407221afb776e3143e8a1a0577885	1	\N
147	8d5e957f297893487bd98fa830fa6413	1	\N
570	a86c450b76fb8c371afead6410d55534	1	\N
299	ef0d3930a7b6c95bd2b32ed45989c61f	1	\N
380	bca82e41ee7b0833588399b1fcd177c7	1	\N
386	39461a19e9eddfb385ea76b26521ea48	1	\N
240	335f5352088d7d9bf74191e006d8e24c	1	\N
618	eb6fdc36b281b7d5eabf33396c2683a2	1	\N
403	bbf94b34eb32268ada57a3be5062fe7d	1	\N
700	e5841df2166dd424a57127423d276bbe	1	\N
412	b9228e0962a78b84f3d5d92f4faa000b	1	\N
14	aab3238922bcc25a6f606eb525ffdc56	2	\N
102	ec8956637a99787bd197eacd77acce5e	1	\N
59	093f65e080a295f8076b1c5722a46aa2	2	\N
659	0ff8033cf9437c213ee13937b1c4c455	1	\N
62	44f683a84163b3523afe57c2e008bc8c	2	\N
378	8bf1211fd4b7b94528899de0a43b9fb3	1	\N
643	9b698eb3105bd82528f23d0c92dedfc0	1	\N
849	fe8c15fed5f808006ce95eddb7366e35	1	\N
436	2421fcb1263b9530df88f7f002e78ea5	1	\N
847	f4552671f8909587cf485ea990207f3b	1	\N
468	877a9ba7a98f75b90a9d49f53f15a858	1	\N
580	069d3bb002acd8d7dd095917f9efe4cb	1	\N
836	ab88b15733f543179858600245108dd8	1	\N
95	812b4ba287f5ee0bc9d43bbf5bbe87fb	2	\N
18	6f4922f45568161a8cdf4ad2299f6d23	2	\N
2	c81e728d9d4c2f636f067f89cc14862c	2	\N
875	4b0a59ddf11c58e7446c9df0da541a84	1	\N
516	f3f27a324736617f20abbf2ffd806f6d	1	\N
881	7504adad8bb96320eb3afdd4df6e1f60	1	\N
794	82489c9737cc245530c7a6ebef3753ec	1	\N
487	a516a87cfcaef229b342c437fe2b95f7	1	\N
395	1543843a4723ed2ab08e18053ae6dc5b	1	\N
477	74071a673307ca7459bcf75fbd024e09	1	\N
674	0d7de1aca9299fe63f3e0041f02638a3	1	\N
843	3d8e28caf901313a554cebc7d32e67e5	1	\N
143	903ce9225fca3e988c2af215d4e544d3	1	\N
355	82cec96096d4281b7c95cd7e74623496	1	\N
630	9cc138f8dc04cbf16240daa92d8d50e2	1	\N
869	49c9adb18e44be0711a94e827042f630	1	\N
466	e836d813fd184325132fca8edcdfb40e	1	\N
683	24681928425f5a9133504de568f5f6df	1	\N
898	a64c94baaf368e1840a1324e839230de	1	\N
161	bd4c9ab730f5513206b999ec0d90d1fb	1	\N
472	ef575e8837d065a1683c022d2077d342	1	\N
664	2291d2ec3b3048d1a6f86c2c4591b7e0	1	\N
89	7647966b7343c29048673252e490f736	2	\N
186	9872ed9fc22fc182d371c3e9ed316094	1	\N
375	f61d6947467ccd3aa5af24db320235dd	1	\N
194	a597e50502f5ff68e3e25b9114205d4a	1	\N
237	539fd53b59e3bb12d203f45a912eeaf2	1	\N
732	ba3866600c3540f67c1e9575e213be0a	1	\N
435	ddb30680a691d157187ee1cf9e896d03	1	\N
624	48ab2f9b45957ab574cf005eb8a76760	1	\N
256	f718499c1c8cef6730f9fd03c8125cab	1	\N
668	192fc044e74dffea144f9ac5dc9f3395	1	\N
315	ad13a2a07ca4b7642959dc0c4c740ab6	1	\N
826	795c7a7a5ec6b460ec00c5841019b9e9	1	\N
311	9dfcd5e558dfa04aaf37f137a1d9d3e5	1	\N
715	8df707a948fac1b4a0f97aa554886ec8	1	\N
676	dc6a70712a252123c40d2adba6a11d84	1	\N
785	4b04a686b0ad13dce35fa99fa4161c65	1	\N
236	01161aaa0b6d1345dd8fe4e481144d84	1	\N
318	432aca3a1e345e339f35a30c8f65edce	1	\N
615	58d4d1e7b1e97b258c9ed0b37e02d087	1	\N
509	e2230b853516e7b05d79744fbd4c9c13	1	\N
169	3636638817772e42b59d74cff571fbb3	1	\N
264	d6baf65e0b240ce177cf70da146c8dc8	1	\N
725	82f2b308c3b01637c607ce05f52a2fed	1	\N
35	1c383cd30b7c298ab50293adfecb7b18	2	\N
313	158f3069a435b314a80bdcb024f8e422	1	\N
170	149e9677a5989fd342ae44213df68868	1	\N
430	f74909ace68e51891440e4da0b65a70c	1	\N
290	f90f2aca5c640289d0a29417bcb63a37	1	\N
259	cfa0860e83a4c3a763a7e62d825349f7	1	\N
552	94c7bb58efc3b337800875b5d382a072	1	\N
371	41f1f19176d383480afa65d325c06ed0	1	\N
48	642e92efb79421734881b53e1e1b18b6	2	\N
531	0fcbc61acd0479dc77e3cccc0f5ffca7	1	\N
542	7dcd340d84f762eba80aa538b0c527f7	1	\N
447	9a96876e2f8f3dc4f3cf45f02c61c0c1	1	\N
822	afda332245e2af431fb7b672a68b659d	1	\N
141	0f28b5d49b3020afeecd95b4009adf4c	1	\N
764	5807a685d1a9ab3b599035bc566ce2b9	1	\N
117	eb160de1de89d9058fcb0b968dbbbd68	1	\N
83	fe9fc289c3ff0af142b6d3bead98a923	2	\N
742	e94550c93cd70fe748e6982b3439ad3b	1	\N
449	d61e4bbd6393c9111e6526ea173a7c8b	1	\N
437	fccb60fb512d13df5083790d64c4d5dd	1	\N
534	c399862d3b9d6b76c8436e924a68c45b	1	\N
694	5487315b1286f907165907aa8fc96619	1	\N
85	3ef815416f775098fe977004015c6193	2	\N
760	2ca65f58e35d9ad45bf7f3ae5cfd08f1	1	\N
839	8f7d807e1f53eff5f9efbe5cb81090fb	1	\N
52	9a1158154dfa42caddbd0694a4e9bdc8	2	\N
640	4ffce04d92a4d6cb21c1494cdfcd6dc1	1	\N
864	1fc214004c9481e4c8073e85323bfd4b	1	\N
781	7143d7fbadfa4693b9eec507d9d37443	1	\N
307	8e98d81f8217304975ccb23337bb5761	1	\N
632	abd815286ba1007abfbb8415b83ae2cf	1	\N
600	d490d7b4576290fa60eb31b5fc917ad1	1	\N
332	c042f4db68f23406c6cecf84a7ebb0fe	1	\N
58	66f041e16a60928b05a7e228a89c3799	2	\N
67	735b90b4568125ed6c3f678819b6e058	2	\N
778	e07413354875be01a996dc560274708e	1	\N
257	d96409bf894217686ba124d7356686c9	1	\N
464	f1b6f2857fb6d44dd73c7041e0aa0f19	1	\N
71	e2c420d928d4bf8ce0ff2ec19b371514	2	\N
46	d9d4f495e875a2e075a1a4a6e1b9770f	2	\N
476	598b3e71ec378bd83e0a727608b5db01	1	\N
45	6c8349cc7260ae62e3b1396831a8398f	2	\N
813	e0cf1f47118daebc5b16269099ad7347	1	\N
547	c75b6f114c23a4d7ea11331e7c00e73c	1	\N
523	2bb232c0b13c774965ef8558f0fbd615	1	\N
623	a733fa9b25f33689e2adbe72199f0e62	1	\N
140	1385974ed5904a438616ff7bdb3f7439	1	\N
17	70efdf2ec9b086079795c442636b55fb	2	\N
748	e49b8b4053df9505e1f48c3a701c0682	1	\N
33	182be0c5cdcd5072bb1864cdee4d3d6e	2	\N
688	f79921bbae40a577928b76d2fc3edc2a	1	\N
301	34ed066df378efacc9b924ec161e7639	1	\N
827	fa3a3c407f82377f55c19c5d403335c7	1	\N
452	9431c87f273e507e6040fcb07dcb4509	1	\N
265	e56954b4f6347e897f954495eab16a88	1	\N
841	02a32ad2669e6fe298e607fe7cc0e1a0	1	\N
714	d14220ee66aeec73c49038385428ec4c	1	\N
292	1700002963a49da13542e0726b7bb758	1	\N
220	ec8ce6abb3e952a85b8551ba726a1227	1	\N
253	c24cd76e1ce41366a4bbe8a49b02a028	1	\N
504	b337e84de8752b27eda3a12363109e80	1	\N
382	4f6ffe13a5d75b2d6a3923922b3922e5	1	\N
100	f899139df5e1059396431415e770c6dd	2	\N
210	6f3ef77ac0e3619e98159e9b6febf557	1	\N
103	6974ce5ac660610b44d9b9fed0ff9548	1	\N
753	6f2268bd1d3d3ebaabb04d6b5d099425	1	\N
211	eb163727917cbba1eea208541a643e74	1	\N
548	8d34201a5b85900908db6cae92723617	1	\N
104	c9e1074f5b3f9fc8ea15d152add07294	1	\N
859	2a084e55c87b1ebcdaad1f62fdbbac8e	1	\N
598	6aca97005c68f1206823815f66102863	1	\N
750	b137fdd1f79d56c7edf3365fea7520f2	1	\N
751	912d2b1c7b2826caf99687388d2e8f7c	1	\N
685	3328bdf9a4b9504b9398284244fe97c2	1	\N
414	66808e327dc79d135ba18e051673d906	1	\N
251	19f3cd308f1455b3fa09a282e0d496f4	1	\N
497	7380ad8a673226ae47fce7bff88e9c33	1	\N
555	15de21c670ae7c3f6f3f1f37029303c9	1	\N
199	84d9ee44e457ddef7f2c4f25dc8fa865	1	\N
115	2b44928ae11fb9384c4cf38708677c48	1	\N
238	ac1dd209cbcc5e5d1c6e28598e8cbbe8	1	\N
499	3cf166c6b73f030b4f67eeaeba301103	1	\N
201	757b505cfd34c64c85ca5b5690ee5293	1	\N
627	185c29dc24325934ee377cfda20e414c	1	\N
665	84117275be999ff55a987b9381e01f96	1	\N
163	0777d5c17d4066b82ab86dff8a46af6f	1	\N
775	c0f168ce8900fa56e57789e2a2f2c9d0	1	\N
283	0f49c89d1e7298bb9930789c8ed59d48	1	\N
87	c7e1249ffc03eb9ded908c236bd1996d	2	\N
634	6766aa2750c19aad2fa1b32f36ed4aee	1	\N
206	7eabe3a1649ffa2b3ff8c02ebfd5659f	1	\N
369	0c74b7f78409a4022a2c4c5a5ca3ee19	1	\N
551	7f24d240521d99071c93af3917215ef7	1	\N
784	fc8001f834f6a5f0561080d134d53d29	1	\N
690	c06d06da9666a219db15cf575aff2824	1	\N
293	53c3bce66e43be4f209556518c2fcb54	1	\N
454	e44fea3bec53bcea3b7513ccef5857ac	1	\N
848	362e80d4df43b03ae6d3f8540cd63626	1	\N
302	577bcc914f9e55d5e4e4f82f9f00e7d4	1	\N
98	ed3d2c21991e3bef5e069713af9fa6ca	2	\N
577	fde9264cf376fffe2ee4ddf4a988880d	1	\N
212	1534b76d325a8f591b52d302e7181331	1	\N
780	a8e864d04c95572d1aece099af852d0a	1	\N
272	7a614fd06c325499f1680b9896beedeb	1	\N
885	0efe32849d230d7f53049ddc4a4b0c60	1	\N
223	115f89503138416a242f40fb7d7f338e	1	\N
584	f5deaeeae1538fb6c45901d524ee2f98	1	\N
739	df263d996281d984952c07998dc54358	1	\N
424	3c7781a36bcd6cf08c11a970fbe0e2a6	1	\N
831	e0ec453e28e061cc58ac43f91dc2f3f0	1	\N
260	a4f23670e1833f3fdb077ca70bbd5d66	1	\N
135	7f1de29e6da19d22b51c68001e7e0e54	1	\N
218	e96ed478dab8595a7dbda4cbcbee168f	1	\N
593	acc3e0404646c57502b480dc052c4fe1	1	\N
128	76dc611d6ebaafc66cc0879c71b5db5c	1	\N
319	8d3bba7425e7c98c50f52ca1b52d3735	1	\N
400	18d8042386b79e2c279fd162df0205c8	1	\N
657	b4288d9c0ec0a1841b3b3728321e7088	1	\N
402	69cb3ea317a32c4e6143e665fdb20b14	1	\N
886	704afe073992cbe4813cae2f7715336f	1	\N
740	edfbe1afcf9246bb0d40eb4d8027d90f	1	\N
343	3ad7c2ebb96fcba7cda0cf54a2e802f5	1	\N
493	2f55707d4193dc27118a0f19a1985716	1	\N
691	10a5ab2db37feedfdeaab192ead4ac0e	1	\N
686	109a0ca3bc27f3e96597370d5c8cf03d	1	\N
334	2f2b265625d76a6704b08093c652fd79	1	\N
432	248e844336797ec98478f85e7626de4a	1	\N
154	1d7f7abc18fcb43975065399b0d1e48e	1	\N
776	8c6744c9d42ec2cb9e8885b54ff744d0	1	\N
96	26657d5ff9020d2abefe558796b99584	2	\N
354	8dd48d6a2e2cad213179a3992c0be53c	1	\N
820	e2a2dcc36a08a345332c751b2f2e476c	1	\N
808	a8ecbabae151abacba7dbde04f761c37	1	\N
275	63923f49e5241343aa7acb6a06a751e7	1	\N
342	58238e9ae2dd305d79c2ebc8c1883422	1	\N
180	045117b0e0a11a242b9765e79cbf113f	1	\N
720	5f2c22cb4a5380af7ca75622a6426917	1	\N
526	85422afb467e9456013a2a51d4dff702	1	\N
113	73278a4a86960eeb576a8fd4c9ec6997	1	\N
172	1ff8a7b5dc7a7d1f0ed65aaa29c04b1e	1	\N
876	67d16d00201083a2b118dd5128dd6f59	1	\N
239	555d6702c950ecb729a966504af0a635	1	\N
327	b83aac23b9528732c23cc7352950e880	1	\N
127	ec5decca5ed3d6b8079e2e7e7bacc9f2	1	\N
507	2d6cc4b2d139a53512fb8cbb3086ae2e	1	\N
636	c5ab0bc60ac7929182aadd08703f1ec6	1	\N
55	b53b3a3d6ab90ce0268229151c9bde11	2	\N
838	f9028faec74be6ec9b852b0a542e2f39	1	\N
345	d81f9c1be2e08964bf9f24b15f0e4900	1	\N
830	8e82ab7243b7c66d768f1b8ce1c967eb	1	\N
866	ca8155f4d27f205953f9d3d7974bdd70	1	\N
109	2723d092b63885e0d7c260cc007e8b9d	1	\N
792	96ea64f3a1aa2fd00c72faacf0cb8ac9	1	\N
3	eccbc87e4b5ce2fe28308fd9f2a7baf3	2	\N
660	68264bdb65b97eeae6788aa3348e553c	1	\N
155	2a79ea27c279e471f4d180b08d62b00a	1	\N
448	9b70e8fe62e40c570a322f1b0b659098	1	\N
571	c9892a989183de32e976c6f04e700201	1	\N
661	3a066bda8c96b9478bb0512f0a43028c	1	\N
873	98d6f58ab0dafbb86b083a001561bb34	1	\N
20	98f13708210194c475687be6106a3b84	2	\N
622	3871bd64012152bfb53fdf04b401193f	1	\N
191	0aa1883c6411f7873cb83dacb17b0afc	1	\N
467	ab817c9349cf9c4f6877e1894a1faa00	1	\N
118	5ef059938ba799aaa845e1c2e8a762bd	1	\N
316	3fe94a002317b5f9259f82690aeea4cd	1	\N
78	35f4a8d465e6e1edc05f3d8ab658c551	2	\N
340	40008b9a5380fcacce3976bf7c08af5b	1	\N
655	3d2d8ccb37df977cb6d9da15b76c3f3a	1	\N
525	69421f032498c97020180038fddb8e24	1	\N
670	17c276c8e723eb46aef576537e9d56d0	1	\N
460	98b297950041a42470269d56260243a1	1	\N
651	55743cc0393b1cb4b8b37d09ae48d097	1	\N
278	07cdfd23373b17c6b337251c22b7ea57	1	\N
481	9461cce28ebe3e76fb4b931c35a169b0	1	\N
333	310dcbbf4cce62f762a2aaa148d556bd	1	\N
724	7f1171a78ce0780a2142a6eb7bc4f3c8	1	\N
158	06409663226af2f3114485aa4e0a23b4	1	\N
453	49ae49a23f67c759bf4fc791ba842aa2	1	\N
576	a7aeed74714116f3b292a982238f83d2	1	\N
233	e165421110ba03099a1c0393373c5b43	1	\N
682	08d98638c6fcd194a4b1e6992063e944	1	\N
568	dd458505749b2941217ddd59394240e8	1	\N
474	25ddc0f8c9d3e22e03d3076f98d83cb2	1	\N
644	8c7bbbba95c1025975e548cee86dfadc	1	\N
480	6ea2ef7311b482724a9b7b0bc0dd85c6	1	\N
777	f1c1592588411002af340cbaedd6fc33	1	\N
818	f0adc8838f4bdedde4ec2cfad0515589	1	\N
667	b5dc4e5d9b495d0196f61d45b26ef33e	1	\N
713	07c5807d0d927dcd0980f86024e5208b	1	\N
90	8613985ec49eb8f757ae6439e879bb2a	2	\N
69	14bfa6bb14875e45bba028a21ed38046	2	\N
138	013d407166ec4fa56eb1e1f8cbe183b9	1	\N
707	500e75a036dc2d7d2fec5da1b71d36cc	1	\N
51	2838023a778dfaecdc212708f721b788	2	\N
857	847cc55b7032108eee6dd897f3bca8a5	1	\N
837	b0b183c207f46f0cca7dc63b2604f5cc	1	\N
325	89f0fd5c927d466d6ec9a21b9ac34ffa	1	\N
281	e3796ae838835da0b6f6ea37bcf8bcb7	1	\N
105	65b9eea6e1cc6bb9f0cd2a47751a186f	1	\N
54	a684eceee76fc522773286a895bc8436	2	\N
759	fa14d4fe2f19414de3ebd9f63d5c0169	1	\N
134	02522a2b2726fb0a03bb19f2d8d9524d	1	\N
254	c52f1bd66cc19d05628bd8bf27af3ad6	1	\N
579	258be18e31c8188555c2ff05b4d542c3	1	\N
8	c9f0f895fb98ab9159f51fd0297e236d	2	\N
754	872488f88d1b2db54d55bc8bba2fad1b	1	\N
807	6e7b33fdea3adc80ebd648fffb665bb8	1	\N
735	6cd67d9b6f0150c77bda2eda01ae484c	1	\N
723	08419be897405321542838d77f855226	1	\N
747	8d317bdcf4aafcfc22149d77babee96d	1	\N
478	cfee398643cbc3dc5eefc89334cacdc1	1	\N
396	f8c1f23d6a8d8d7904fc0ea8e066b3bb	1	\N
896	061412e4a03c02f9902576ec55ebbe77	1	\N
769	288cc0ff022877bd3df94bc9360b9c5d	1	\N
91	54229abfcfa5649e7003b83dd4755294	2	\N
350	9de6d14fff9806d4bcd1ef555be766cd	1	\N
606	44c4c17332cace2124a1a836d9fc4b6f	1	\N
5	e4da3b7fbbce2345d7772b0674a318d5	2	\N
348	01386bd6d8e091c2ab4c7c7de644d37b	1	\N
97	e2ef524fbf3d9fe611d5a8e90fefdc9c	2	\N
245	0266e33d3f546cb5436a10798e657d97	1	\N
884	170c944978496731ba71f34c25826a34	1	\N
621	85fc37b18c57097425b52fc7afbb6969	1	\N
811	670e8a43b246801ca1eaca97b3e19189	1	\N
687	7f5d04d189dfb634e6a85bb9d9adf21e	1	\N
671	5dd9db5e033da9c6fb5ba83c7a7ebea9	1	\N
119	07e1cd7dca89a1678042477183b7ac3f	1	\N
244	9188905e74c28e489b44e954ec0b9bca	1	\N
633	26dd0dbc6e3f4c8043749885523d6a25	1	\N
620	b73dfe25b4b8714c029b37a6ad3006fa	1	\N
489	854d9fca60b4bd07f9bb215d59ef5561	1	\N
440	a8abb4bb284b5b27aa7cb790dc20f80b	1	\N
151	a8f15eda80c50adb0e71943adc8015cf	1	\N
181	fc221309746013ac554571fbd180e1c8	1	\N
442	c203d8a151612acf12457e4d67635a95	1	\N
40	d645920e395fedad7bbbed0eca3fe2e0	2	\N
164	fa7cdfad1a5aaf8370ebeda47a1ff1c3	1	\N
331	6da37dd3139aa4d9aa55b8d237ec5d4a	1	\N
556	11b921ef080f7736089c757404650e40	1	\N
271	7f100b7b36092fb9b06dfb4fac360931	1	\N
269	06138bc5af6023646ede0e1f7c1eac75	1	\N
347	c5ff2543b53f4cc0ad3819a36752467b	1	\N
21	3c59dc048e8850243be8079a5c74d079	2	\N
457	42998cf32d552343bc8e460416382dca	1	\N
642	291597a100aadd814d197af4f4bab3a7	1	\N
727	fb89705ae6d743bf1e848c206e16a1d7	1	\N
305	496e05e1aea0a9c4655800e8a7b9ea28	1	\N
767	f2201f5191c4e92cc5af043eebfd0946	1	\N
162	82aa4b0af34c2313a562076992e50aa3	1	\N
312	950a4152c2b4aa3ad78bdd6b366cc179	1	\N
328	cd00692c3bfe59267d5ecfac5310286c	1	\N
243	cb70ab375662576bd1ac5aaf16b3fca4	1	\N
63	03afdbd66e7929b125f8597834fa83a4	2	\N
806	d58072be2820e8682c0a27c0518e805e	1	\N
4	a87ff679a2f3e71d9181a67b7542122c	2	\N
309	eddea82ad2755b24c4e168c5fc2ebd40	1	\N
326	a666587afda6e89aec274a3657558a27	1	\N
490	c410003ef13d451727aeff9082c29a5c	1	\N
865	3b3dbaf68507998acd6a5a5254ab2d76	1	\N
578	a8849b052492b5106526b2331e526138	1	\N
10	d3d9446802a44259755d38e6d163e820	2	\N
766	959a557f5f6beb411fd954f3f34b21c3	1	\N
514	59b90e1005a220e2ebc542eb9d950b1e	1	\N
629	051e4e127b92f5d98d3c79b195f2b291	1	\N
34	e369853df766fa44e1ed0ff613f563bd	2	\N
883	210f760a89db30aa72ca258a3483cc7f	1	\N
295	49182f81e6a13cf5eaa496d51fea6406	1	\N
787	3621f1454cacf995530ea53652ddf8fb	1	\N
415	42e7aaa88b48137a16a1acd04ed91125	1	\N
445	67f7fb873eaf29526a11a9b7ac33bfac	1	\N
770	4ea06fbc83cdd0a06020c35d50e1e89a	1	\N
408	0d0fd7c6e093f7b804fa0150b875b868	1	\N
94	f4b9ec30ad9f68f89b29639786cb62ef	2	\N
758	bf62768ca46b6c3b5bea9515d1a1fc45	1	\N
722	c8ed21db4f678f3b13b9d5ee16489088	1	\N
494	1be3bc32e6564055d5ca3e5a354acbef	1	\N
224	13fe9d84310e77f13a6d184dbf1232f3	1	\N
517	38913e1d6a7b94cb0f55994f679f5956	1	\N
582	46922a0880a8f11f8f69cbb52b1396be	1	\N
614	851ddf5058cf22df63d3344ad89919cf	1	\N
612	f76a89f0cb91bc419542ce9fa43902dc	1	\N
511	a760880003e7ddedfef56acb3b09697f	1	\N
763	eefc9e10ebdc4a2333b42b2dbb8f27b6	1	\N
193	bd686fd640be98efaae0091fa301e613	1	\N
200	3644a684f98ea8fe223c713b77189a77	1	\N
294	6883966fd8f918a4aa29be29d2c386fb	1	\N
773	86b122d4358357d834a87ce618a55de0	1	\N
241	f340f1b1f65b6df5b5e3f94d95b11daf	1	\N
177	96da2f590cd7246bbde0051047b0d6f7	1	\N
13	c51ce410c124a10e0db5e4b97fc2af39	2	\N
861	f9a40a4780f5e1306c46f1c8daecee3b	1	\N
226	9cfdf10e8fc047a44b08ed031e1f0ed1	1	\N
765	d840cc5d906c3e9c84374c8919d2074e	1	\N
41	3416a75f4cea9109507cacd8e2f2aefc	2	\N
425	25b2822c2f5a3230abfadd476e8b04c9	1	\N
890	024d7f84fff11dd7e8d9c510137a2381	1	\N
761	88ae6372cfdc5df69a976e893f4d554b	1	\N
176	38af86134b65d0f10fe33d30dd76442e	1	\N
227	705f2172834666788607efbfca35afb3	1	\N
588	daca41214b39c5dc66674d09081940f0	1	\N
144	0a09c8844ba8f0936c20bd791130d6b6	1	\N
336	6855456e2fe46a9d49d3d3af4f57443d	1	\N
321	caf1a3dfb505ffed0d024130f58c5cfa	1	\N
217	63dc7ed1010d3c3b8269faf0ba7491d4	1	\N
880	1f50893f80d6830d62765ffad7721742	1	\N
235	577ef1154f3240ad5b9b413aa7346a1e	1	\N
524	ba2fd310dcaa8781a9a652a31baf3c68	1	\N
29	6ea9ab1baa0efb9e19094440c317e21b	2	\N
132	65ded5353c5ee48d0b7d48c591b8f430	1	\N
329	6faa8040da20ef399b63a72d0e4ab575	1	\N
189	a2557a7b2e94197ff767970b67041697	1	\N
80	f033ab37c30201f73f142449d037028d	2	\N
816	43fa7f58b7eac7ac872209342e62e8f1	1	\N
680	fccb3cdc9acc14a6e70a12f74560c026	1	\N
858	a67f096809415ca1c9f112d96d27689b	1	\N
892	c2aee86157b4a40b78132f1e71a9e6f1	1	\N
711	6081594975a764c8e3a691fa2b3a321d	1	\N
124	c8ffe9a587b126f152ed3d89a146b445	1	\N
65	fc490ca45c00b1249bbe3554a4fdf6fb	2	\N
422	f85454e8279be180185cac7d243c5eb3	1	\N
698	99bcfcd754a98ce89cb86f73acc04645	1	\N
596	b2eeb7362ef83deff5c7813a67e14f0a	1	\N
726	0d3180d672e08b4c5312dcdafdf6ef36	1	\N
362	c3e878e27f52e2a57ace4d9a76fd9acf	1	\N
557	6e2713a6efee97bacb63e52c54f0ada0	1	\N
762	06997f04a7db92466a2baa6ebc8b872d	1	\N
492	55a7cf9c71f1c9c495413f934dd1a158	1	\N
719	2afe4567e1bf64d32a5527244d104cea	1	\N
216	45fbc6d3e05ebd93369ce542e8f2322d	1	\N
419	7eacb532570ff6858afd2723755ff790	1	\N
796	35cf8659cfcb13224cbd47863a34fc58	1	\N
628	42e77b63637ab381e8be5f8318cc28a2	1	\N
619	cdc0d6e63aa8e41c89689f54970bb35f	1	\N
681	1595af6435015c77a7149e92a551338e	1	\N
539	5737034557ef5b8c02c0e46513b98f90	1	\N
1001	new	1	\N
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
-- Data for Name: judged_verdicts; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.judged_verdicts (keyed_by, key_a, key_b, same, decided_by, decided_at, marks_a, marks_b) FROM stdin;
public.judged.id	5	6	t	keeper	2026-12-31 23:22:35.14001+00	{1634020930,-1639380834}	{-1041595724,-1355775343}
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
-- Data for Name: mailing_purge_model; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.mailing_purge_model (model, arguments, settings, columns, row_count, verdicts, shares, learned_at) FROM stdin;
{"prior": -3.03, "version": 2, "blocking": {"keys": [[{"of": "email", "cut": "whole"}], [{"of": "family name in name", "cut": "start"}], [{"of": "given name in name", "cut": "end"}], [{"of": "given name in name", "cut": "start"}], [{"of": "family name in name", "cut": "end"}]], "words": [], "learned": true, "rare_word": 80.0, "exact_keys": [], "blocking_keys": [], "largest_block": 300, "sorted_neighborhood": []}, "threshold": 0.5, "lookalikes": [{"name": "acquaintances", "prior": -4.54, "differ": ["given name in name"], "weights": {"email": [-2.24, 0.45, 2.79, 6.67, 9.34], "family name in name": [-3.16, 1.52, 4.23, 7.14, 9.43]}}, {"name": "namesakes", "prior": -4.74, "differ": ["email"], "weights": {"email": [-0.52, 2.19, 4.92, 6.41, 1.97], "given name in name": [-4.17, 1.59, 4.32, 7.23, 9.52], "family name in name": [-4.17, 1.59, 4.32, 7.23, 9.52]}}], "cardinality": "one_to_one", "comparisons": [{"name": "given name in name", "role": "given", "chance": 0.00099, "levels": [{"weight": -4.17, "meaning": "different", "similarity": 0.0}, {"weight": 1.59, "meaning": "an initial, or a part of the other", "similarity": 0.3}, {"weight": 4.32, "meaning": "similar", "similarity": 0.6}, {"weight": 7.23, "meaning": "a typing error, a nickname or a swap", "similarity": 0.8}, {"weight": 9.52, "meaning": "equal", "similarity": 1.0}], "method": "given_name", "full_name": "name", "swaps_with": "family name in name", "frequencies": {"stems": "1", "terms": "1", "values": "1", "present": 5.0, "records": 5.0, "sampled": 1.0, "distinct": 5.0, "collision": 0.0, "mean_bytes": 3.0, "rare_share": 0.0}}, {"name": "family name in name", "role": "family", "chance": 0.00099, "levels": [{"weight": -4.17, "meaning": "different", "similarity": 0.0}, {"weight": 1.59, "meaning": "an initial, or a part of the other", "similarity": 0.3}, {"weight": 4.32, "meaning": "similar", "similarity": 0.6}, {"weight": 7.23, "meaning": "a typing error, a nickname or a swap", "similarity": 0.8}, {"weight": 9.52, "meaning": "equal", "similarity": 1.0}], "method": "name", "full_name": "name", "frequencies": {"stems": "1", "terms": "1", "values": "1", "present": 5.0, "records": 5.0, "sampled": 1.0, "distinct": 5.0, "collision": 0.0, "mean_bytes": 6.0, "rare_share": 0.0}}, {"name": "email", "role": "email", "chance": 0.000993, "column": "email", "levels": [{"weight": -2.57, "meaning": "different", "similarity": 0.0}, {"weight": 0.14, "meaning": "alike", "similarity": 0.3}, {"weight": 2.87, "meaning": "two typing errors, or a part of the other", "similarity": 0.6}, {"weight": 6.76, "meaning": "one typing error", "similarity": 0.8}, {"weight": 9.43, "meaning": "equal", "similarity": 1.0}], "method": "email", "frequencies": {"stems": "1", "terms": "1", "values": "1", "present": 5.0, "records": 5.0, "sampled": 1.0, "distinct": 5.0, "collision": 0.0, "mean_bytes": 13.0, "rare_share": 0.0}}]}	-6576052971996385843	3244421341483603138	{id,name,email}	6	0	{5,1,0,0,1,0,0,1,0,0}	2026-12-31 23:22:35.172296+00
\.


--
-- Data for Name: mailing_purge_survivors; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.mailing_purge_survivors (terms, run_id, columns, digests) FROM stdin;
-765521868947096995	12	{name,email}	\\x58f1988f0225cd6579c44b17a47b271cf074947e1edc247364cdf8e97c7f2ec93f80cf7f021189e2dd4127cf66746808727ec8000198dbde37471bd59ebfbb7f0d4abc6288a464b516bfcad53c907c5f
\.


--
-- Data for Name: member; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.member (code, joined) FROM stdin;
17	01/02/03
18	never
\.


--
-- Data for Name: member_stand_ins; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.member_stand_ins (source_column, value) FROM stdin;
public.member.joined	never
\.


--
-- Data for Name: outing; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.outing (id, day, note) FROM stdin;
1	01/02/2021	 wet
2	03/04/2021	dry
\.


--
-- Data for Name: outing_checks; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.outing_checks (run_id, checked_at, kind, name, status, got) FROM stdin;
39	2026-12-31 23:22:35.514776+00	rule	once	pass	0 of 2 rows
39	2026-12-31 23:22:35.514776+00	check	few	pass	2, 2
\.


--
-- Data for Name: outing_clean; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.outing_clean (row_id, id, day, note) FROM stdin;
1	1	01/02/2021	wet
2	2	03/04/2021	dry
\.


--
-- Data for Name: parcel; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.parcel (code) FROM stdin;
\.


--
-- Data for Name: parcel_drift_log; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.parcel_drift_log (run_id, loaded_at, loaded_by, source, file_digest, digest, status, is_upsert, rows_read, inserted, updated, deleted, rejected, findings, accepted, summary) FROM stdin;
54	2026-12-31 23:22:35.741263+00	keeper	monday.csv	abc	583537227caddacd	stopped	f	2	0	0	0	0	[{"got": "2", "why": "it is outside the bounds that were set", "measure": "rows", "expected": "at most 1", "severity": "stop", "column_name": null}]	t	\\x0102cddaad7c2237355800000000000000400000000000000000029351c8af0e910f2c3a89e5cc13a6252c0204636f646501000000000000f03f000000000000e03f000000000000f03f00000000000000000000000000000000000000000000000000000000000000407a7ffac16baa06400000000000000040ef39fafe422ee63f0000000000000000000000000000000000000000000000408008337ef3e406400083441cde439d3f000000000000f03f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010139000000000000f03f0100000000000000f03f066a6f696e656400
\.


--
-- Data for Name: parcel_drift_settings; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.parcel_drift_settings (column_name, measure, mute, low, high) FROM stdin;
\N	rows	f	\N	1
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
first	2026-12-31 23:22:35.047284+00	public.raw	\N	rows	\N	6	t
first	2026-12-31 23:22:35.047284+00	public.raw.id	id	looks_like	\N	integer	f
first	2026-12-31 23:22:35.047284+00	public.raw.id	id	fit	\N	1.0000	t
first	2026-12-31 23:22:35.047284+00	public.raw.id	id	nulls	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.id	id	missing	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.id	id	filled	\N	1.0000	t
first	2026-12-31 23:22:35.047284+00	public.raw.id	id	distinct_values	\N	6	t
first	2026-12-31 23:22:35.047284+00	public.raw.id	id	min	\N	1	t
first	2026-12-31 23:22:35.047284+00	public.raw.id	id	max	\N	6	t
first	2026-12-31 23:22:35.047284+00	public.raw.id	id	mean	\N	3.5	t
first	2026-12-31 23:22:35.047284+00	public.raw.id	id	format	9	6	t
first	2026-12-31 23:22:35.047284+00	public.raw.id	id	other_formats	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.name	name	looks_like	\N	text	f
first	2026-12-31 23:22:35.047284+00	public.raw.name	name	fit	\N	1.0000	t
first	2026-12-31 23:22:35.047284+00	public.raw.name	name	nulls	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.name	name	missing	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.name	name	filled	\N	1.0000	t
first	2026-12-31 23:22:35.047284+00	public.raw.name	name	distinct_values	\N	5	t
first	2026-12-31 23:22:35.047284+00	public.raw.name	name	max_length	\N	14	t
first	2026-12-31 23:22:35.047284+00	public.raw.name	name	format	Aaaa Aaaaaaaaa	2	t
first	2026-12-31 23:22:35.047284+00	public.raw.name	name	format	Aaa Aaa	1	t
first	2026-12-31 23:22:35.047284+00	public.raw.name	name	format	Aaa Aaaa	1	t
first	2026-12-31 23:22:35.047284+00	public.raw.name	name	format	Aaa Aaaaaa	1	t
first	2026-12-31 23:22:35.047284+00	public.raw.name	name	format	Aaaa Aaaaaa	1	t
first	2026-12-31 23:22:35.047284+00	public.raw.name	name	other_formats	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.email	email	looks_like	\N	email	f
first	2026-12-31 23:22:35.047284+00	public.raw.email	email	fit	\N	1.0000	t
first	2026-12-31 23:22:35.047284+00	public.raw.email	email	nulls	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.email	email	missing	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.email	email	filled	\N	1.0000	t
first	2026-12-31 23:22:35.047284+00	public.raw.email	email	distinct_values	\N	5	t
first	2026-12-31 23:22:35.047284+00	public.raw.email	email	max_length	\N	16	t
first	2026-12-31 23:22:35.047284+00	public.raw.email	email	format	aaa@aaaaaaa.aaa	3	t
first	2026-12-31 23:22:35.047284+00	public.raw.email	email	format	aaaa@aaaaaaa.aaa	3	t
first	2026-12-31 23:22:35.047284+00	public.raw.email	email	other_formats	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.born	born	looks_like	\N	date	f
first	2026-12-31 23:22:35.047284+00	public.raw.born	born	fit	\N	0.8333	t
first	2026-12-31 23:22:35.047284+00	public.raw.born	born	nulls	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.born	born	missing	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.born	born	filled	\N	1.0000	t
first	2026-12-31 23:22:35.047284+00	public.raw.born	born	distinct_values	\N	5	t
first	2026-12-31 23:22:35.047284+00	public.raw.born	born	min	\N	1969-07-20	f
first	2026-12-31 23:22:35.047284+00	public.raw.born	born	max	\N	2090-01-01	f
first	2026-12-31 23:22:35.047284+00	public.raw.born	born	format	9999-99-99	6	t
first	2026-12-31 23:22:35.047284+00	public.raw.born	born	other_formats	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.phone	phone	looks_like	\N	text	f
first	2026-12-31 23:22:35.047284+00	public.raw.phone	phone	fit	\N	1.0000	t
first	2026-12-31 23:22:35.047284+00	public.raw.phone	phone	nulls	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.phone	phone	missing	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.phone	phone	filled	\N	1.0000	t
first	2026-12-31 23:22:35.047284+00	public.raw.phone	phone	distinct_values	\N	5	t
first	2026-12-31 23:22:35.047284+00	public.raw.phone	phone	max_length	\N	8	t
first	2026-12-31 23:22:35.047284+00	public.raw.phone	phone	format	999-9999	5	t
first	2026-12-31 23:22:35.047284+00	public.raw.phone	phone	format	9999999	1	t
first	2026-12-31 23:22:35.047284+00	public.raw.phone	phone	other_formats	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.city	city	looks_like	\N	category	f
first	2026-12-31 23:22:35.047284+00	public.raw.city	city	fit	\N	1.0000	t
first	2026-12-31 23:22:35.047284+00	public.raw.city	city	nulls	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.city	city	missing	\N	0	t
first	2026-12-31 23:22:35.047284+00	public.raw.city	city	filled	\N	1.0000	t
first	2026-12-31 23:22:35.047284+00	public.raw.city	city	distinct_values	\N	3	t
first	2026-12-31 23:22:35.047284+00	public.raw.city	city	max_length	\N	5	t
first	2026-12-31 23:22:35.047284+00	public.raw.city	city	format	Aaaaa	4	t
first	2026-12-31 23:22:35.047284+00	public.raw.city	city	format	Aaaa	2	t
first	2026-12-31 23:22:35.047284+00	public.raw.city	city	other_formats	\N	0	t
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
28	1	1	7	1	N/A	\N	\N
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
-- Data for Name: supplier; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.supplier (id, name, email, seat) FROM stdin;
1	Anna Lindqvist	anna@example.com	Malmö
2	Anna Lindqvist	anna@example.com	Malmö
3	Omar Haddad	omar@example.org	Lund
4	Mei Chen	mei@example.net	Lund
5	Ben Roy	ben@example.com	Ystad
\.


--
-- Data for Name: suppliers; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.suppliers (entity_id, id, name, email, town, remark) FROM stdin;
2	3	Omar Haddad	omar@example.org	Lund	\N
4	5	Ben Roy	ben@example.com	Ystad	\N
3	4	Mei Chen	mei@example.net	Lund	\N
1	1	Anna Lindqvist	anna@example.com	Visby	\N
\.


--
-- Data for Name: suppliers_events; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.suppliers_events (run_id, entity_id, event, other_entity_id) FROM stdin;
33	5	removed	\N
\.


--
-- Data for Name: suppliers_keys; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.suppliers_keys (bucket, piece, has_crowd, entries, tally) FROM stdin;
0	1	f	{1151050135816372227,1307761329100029957,1341811005188997122,2776332830832066561,2776332830832066561,3897326716791554050,4456212875236605954,4869952503698948100,5019343148564873219,5882516950973677570,6530817594012729349,7327393977127141379,7927876859474214915,8433502674669797380,8688340882685952001,8688340882685952001,9052057130130997252,-5965991873754431483,-5297458017741045755,-4219329692102033407,-4219329692102033407,-3971468984875745278,-3841961908286521343,-3841961908286521343,-3235477891475046399,-3235477891475046399,-2184208435879346171,-751945007119728636,-488121590081388541,-88004910687191036}	0
0	0	f	{}	30
\.


--
-- Data for Name: suppliers_members; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.suppliers_members (key, entity_id, won, lost, row_digest, record_digest) FROM stdin;
4	3	\N	\N	4911516400979059680	8536361391061903726
3	2	\N	\N	2298002837335791889	-2142627621808435893
2	1	\N	\N	4661884398131992855	\N
5	4	\N	\N	-8402968274806471616	3497690089219448689
1	1	{"id": "first row", "name": "agreed", "town": "agreed", "email": "agreed"}	\N	2123204645535275685	-2249662895026046433
\.


--
-- Data for Name: suppliers_model; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.suppliers_model (model, arguments, settings, columns, row_count, verdicts, shares, learned_at) FROM stdin;
{"prior": -3.03, "version": 2, "blocking": {"keys": [[{"of": "email", "cut": "whole"}], [{"of": "family name in name", "cut": "start"}], [{"of": "given name in name", "cut": "end"}], [{"of": "given name in name", "cut": "start"}], [{"of": "family name in name", "cut": "end"}]], "words": [], "learned": true, "rare_word": 80.0, "exact_keys": [], "blocking_keys": [], "largest_block": 300, "sorted_neighborhood": []}, "threshold": 0.5, "lookalikes": [{"name": "acquaintances", "prior": -4.54, "differ": ["given name in name"], "weights": {"email": [-2.24, 0.45, 2.79, 6.67, 9.34], "family name in name": [-3.16, 1.52, 4.23, 7.14, 9.43]}}, {"name": "namesakes", "prior": -4.74, "differ": ["email"], "weights": {"email": [-0.52, 2.19, 4.92, 6.41, 1.97], "given name in name": [-4.17, 1.59, 4.32, 7.23, 9.52], "family name in name": [-4.17, 1.59, 4.32, 7.23, 9.52]}}], "cardinality": "one_to_one", "comparisons": [{"name": "given name in name", "role": "given", "chance": 0.00099, "levels": [{"weight": -4.17, "meaning": "different", "similarity": 0.0}, {"weight": 1.59, "meaning": "an initial, or a part of the other", "similarity": 0.3}, {"weight": 4.32, "meaning": "similar", "similarity": 0.6}, {"weight": 7.23, "meaning": "a typing error, a nickname or a swap", "similarity": 0.8}, {"weight": 9.52, "meaning": "equal", "similarity": 1.0}], "method": "given_name", "full_name": "name", "swaps_with": "family name in name", "frequencies": {"stems": "1", "terms": "1", "values": "1", "present": 5.0, "records": 5.0, "sampled": 1.0, "distinct": 5.0, "collision": 0.0, "mean_bytes": 3.0, "rare_share": 0.0}}, {"name": "family name in name", "role": "family", "chance": 0.00099, "levels": [{"weight": -4.17, "meaning": "different", "similarity": 0.0}, {"weight": 1.59, "meaning": "an initial, or a part of the other", "similarity": 0.3}, {"weight": 4.32, "meaning": "similar", "similarity": 0.6}, {"weight": 7.23, "meaning": "a typing error, a nickname or a swap", "similarity": 0.8}, {"weight": 9.52, "meaning": "equal", "similarity": 1.0}], "method": "name", "full_name": "name", "frequencies": {"stems": "1", "terms": "1", "values": "1", "present": 5.0, "records": 5.0, "sampled": 1.0, "distinct": 5.0, "collision": 0.0, "mean_bytes": 6.0, "rare_share": 0.0}}, {"name": "email", "role": "email", "chance": 0.000993, "column": "email", "levels": [{"weight": -2.57, "meaning": "different", "similarity": 0.0}, {"weight": 0.14, "meaning": "alike", "similarity": 0.3}, {"weight": 2.87, "meaning": "two typing errors, or a part of the other", "similarity": 0.6}, {"weight": 6.76, "meaning": "one typing error", "similarity": 0.8}, {"weight": 9.43, "meaning": "equal", "similarity": 1.0}], "method": "email", "frequencies": {"stems": "1", "terms": "1", "values": "1", "present": 5.0, "records": 5.0, "sampled": 1.0, "distinct": 5.0, "collision": 0.0, "mean_bytes": 13.0, "rare_share": 0.0}}]}	-1108056710814165700	3244421341483603138	{id,name,email,town}	6	0	{5,1,0,0,1,0,0,1,0,0}	2026-12-31 23:22:35.406889+00
\.


--
-- Data for Name: suppliers_own_values; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.suppliers_own_values (entity_id, column_name, value, saved_at) FROM stdin;
5	remark	closed	2026-12-31 23:22:35.432117+00
\.


--
-- Data for Name: suppliers_pins; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.suppliers_pins (entity_id, column_name, value, merged_value, pinned_by, pinned_at) FROM stdin;
1	town	Visby	Malmö	keeper	2026-12-31 23:22:35.448967+00
\.


--
-- Data for Name: suppliers_statistics; Type: TABLE DATA; Schema: public; Owner: keeper
--

COPY public.suppliers_statistics (columns, row_count, terms, bucket_bits, entries_built, entries_added, member_count, verdicts, habits) FROM stdin;
7642692414571780355	6	3750647804409196423	0	30	0	5	0	{0,3,1,0,0,0,0,1950,0,1,1,1,11,3,0,0,0,0,0,1950,0,1,"1 2:174bc479",1,6,3,0,0,0,0,0,1950,0,1,"1 2:1c277ba4",1,13,3,0,0,0,0,0,1950,0,1,"1 2:af72df59798594724b51bc84",1,4,1,0,0,0,1,1,0,0,1,2,0,0,1,3,0,0,0,0}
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
8	4	0	public.customer.id
8	4	1	public.customer.id
8	4	2	public.customer.name
8	4	3	public.customer.email
8	4	4	public.customer.born
8	4	5	public.customer.phone
8	4	6	public.customer.city
9	3	0	public.customer.id
9	3	1	public.customer.id
9	3	2	public.customer.city
12	1	0	public.mailing.id
12	1	1	public.mailing.id
12	1	2	public.mailing.name
12	1	3	public.mailing.email
28	1	0	public.stock.id
28	1	1	public.stock.amount
52	4	0	public.arrival.code
53	4	0	public.harvest.plot
53	4	1	public.harvest.plot
53	4	2	public.harvest.season
53	4	3	public.harvest.tons
53	4	4	public.harvest.sown
53	4	5	public.harvest.crop
53	3	0	public.harvest.plot
53	3	1	public.harvest.plot
53	3	2	public.harvest.season
53	3	3	public.harvest.tons
53	3	4	public.harvest.sown
53	3	5	public.harvest.crop
53	2	0	public.harvest.plot
53	2	1	public.harvest.plot
53	2	2	public.harvest.season
53	2	3	public.harvest.tons
53	2	4	public.harvest.sown
53	2	5	public.harvest.crop
\.


--
-- Data for Name: change_steps; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.change_steps (run_id, step, source, kind, key_columns, columns) FROM stdin;
8	4	public.customer	insertion	1	6
8	1	public.customer	exceptions	0	0
9	3	public.customer	rows	1	2
12	1	public.mailing	deletion	1	3
28	1	public.stock	cells	1	1
52	4	public.arrival	insertion	0	1
53	4	public.harvest	insertion	1	5
53	3	public.harvest	rows	1	5
53	2	public.harvest	deletion	1	5
53	1	public.harvest	exceptions	0	0
\.


--
-- Data for Name: column_settings; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.column_settings (source, holds, reads_as, date_order, decimal_mark, first_year, leave_alone) FROM stdin;
public.member.joined	audit_time	\N	ymd	\N	\N	f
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
towns	keeper	f	70ec012b-c77c-49a9-b6ec-5fcb9900e230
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
public.suppliers	public.supplier	{id}	{public.supplier.id}	{integer}	{id,name,email,town}	6
\.


--
-- Data for Name: pinned_columns; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.pinned_columns (target, name, columns) FROM stdin;
public.suppliers	town	{public.supplier.seat,public.suppliers.town}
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
1	add_words	rinse.dictionary_word_store	rinse.dictionary_word_store	keeper	keeper	2026-12-31 23:22:35.043295+00	0.00203	{"added": 2, "changed": 0, "removed": 0}
2	snapshot	public.raw	public.raw	keeper	keeper	2026-12-31 23:22:35.047453+00	0.02166	{"rows": 6}
3	bind	public.raw	public.raw	keeper	keeper	2026-12-31 23:22:35.074766+00	0.000131	{"changed": 0, "columns": 1}
4	bind	public.customer	public.customer	keeper	keeper	2026-12-31 23:22:35.075644+00	0.000102	{"changed": 0, "columns": 2}
5	mark_format	public.raw	public.raw	keeper	keeper	2026-12-31 23:22:35.076647+00	0.001537	{"changed": 2, "columns": 2}
6	mark_reviewed	public.raw	public.raw	keeper	keeper	2026-12-31 23:22:35.078735+00	0.00103	{"changed": 2, "columns": 2}
7	set_replacement	public.raw	public.raw	keeper	keeper	2026-12-31 23:22:35.080438+00	0.004228	{"changed": 2, "columns": 2}
8	load	public.customer	public.customer	keeper	keeper	2026-12-31 23:22:35.100031+00	0.01149	{"flagged": 0, "updated": 0, "inserted": 3, "rejected": 3, "rows_read": 6, "unchanged": 0}
9	load	public.customer	public.customer	keeper	keeper	2026-12-31 23:22:35.117352+00	0.016049	{"flagged": 0, "updated": 1, "inserted": 0, "rejected": 0, "rows_read": 1, "unchanged": 0}
10	decide	public.judged	public.judged	keeper	keeper	2026-12-31 23:22:35.14021+00	0.003454	{"changed": 1, "verdicts": 1}
11	merge	public.golden	public.golden	keeper	keeper	2026-12-31 23:22:35.15018+00	0.019862	{"fused": 0, "split": 0, "changed": 0, "created": 5, "removed": 0, "resolved": 6, "unchanged": 0}
12	purge	public.mailing	public.mailing	keeper	keeper	2026-12-31 23:22:35.172512+00	0.018471	{"deleted": 1, "collided": 0, "repointed": 0}
14	flow step	crm.typed	\N	keeper	keeper	2026-12-31 23:22:35.222256+00	0.012178	{"run": 13, "kind": "mapping", "step": "typed", "inputs": ["public.raw"], "status": "done", "outputs": ["crm.typed", "crm.typed_exceptions"], "rows_in": 6, "rows_out": 5, "exceptions": 1, "rows_computed": 6}
15	flow step	crm.groups	\N	keeper	keeper	2026-12-31 23:22:35.234536+00	0.0055	{"run": 13, "kind": "clustering", "step": "groups", "inputs": ["typed"], "status": "done", "outputs": ["crm.groups", "crm.groups_exceptions"], "rows_in": 5, "rows_out": 5, "exceptions": 0, "rows_computed": 5}
16	flow step	crm.persons	\N	keeper	keeper	2026-12-31 23:22:35.240126+00	0.003594	{"run": 13, "kind": "merging", "step": "persons", "inputs": ["groups"], "status": "done", "outputs": ["crm.persons", "crm.persons_exceptions"], "rows_in": 5, "rows_out": 4, "exceptions": 0, "rows_computed": 5}
17	flow step	public.person	\N	keeper	keeper	2026-12-31 23:22:35.24379+00	0.001603	{"run": 13, "kind": "publish", "step": "publish public.person", "inputs": ["persons"], "status": "done", "outputs": ["public.person"], "rows_in": 4, "rows_out": 4, "rows_computed": 4}
13	run_flow	crm	\N	keeper	keeper	2026-12-31 23:22:35.220098+00	0.02897	{"flow": "crm", "status": "done", "called_by": "keeper"}
19	flow step	crm.typed	\N	keeper	keeper	2026-12-31 23:22:35.258041+00	0.016489	{"run": 18, "kind": "mapping", "step": "typed", "inputs": ["public.raw"], "status": "done", "outputs": ["crm.typed", "crm.typed_exceptions"], "rows_in": 6, "rows_out": 5, "exceptions": 1, "rows_computed": 6}
20	flow step	crm.groups	\N	keeper	keeper	2026-12-31 23:22:35.274648+00	0.005815	{"run": 18, "kind": "clustering", "step": "groups", "inputs": ["typed"], "status": "done", "outputs": ["crm.groups", "crm.groups_exceptions"], "rows_in": 5, "rows_out": 5, "exceptions": 0, "rows_computed": 5}
21	flow step	crm.persons	\N	keeper	keeper	2026-12-31 23:22:35.280567+00	0.003547	{"run": 18, "kind": "merging", "step": "persons", "inputs": ["groups"], "status": "done", "outputs": ["crm.persons", "crm.persons_exceptions"], "rows_in": 5, "rows_out": 4, "exceptions": 0, "rows_computed": 5}
22	flow step	public.person	\N	keeper	keeper	2026-12-31 23:22:35.284193+00	0.003646	{"run": 18, "kind": "publish", "step": "publish public.person", "inputs": ["persons"], "status": "done", "outputs": ["public.person"], "rows_in": 4, "rows_out": 4, "rows_computed": 4}
18	run_flow	crm	\N	keeper	keeper	2026-12-31 23:22:35.255849+00	0.043287	{"flow": "crm", "status": "done", "called_by": "keeper"}
24	flow step	stock_clean_flow.repairs	\N	keeper	keeper	2026-12-31 23:22:35.340051+00	0.006836	{"run": 23, "kind": "query", "step": "repairs", "inputs": [], "status": "done", "outputs": ["stock_clean_flow.repairs"], "rows_in": 0, "rows_out": 1, "rows_computed": 0}
23	run_flow	stock_clean_flow	\N	keeper	keeper	2026-12-31 23:22:35.338288+00	0.023939	{"flow": "stock_clean_flow", "status": "done", "called_by": "keeper"}
25	flow step	stock_clean_flow.tidied	\N	keeper	keeper	2026-12-31 23:22:35.346982+00	0.006681	{"run": 23, "kind": "mapping", "step": "tidied", "inputs": ["public.stock", "repairs"], "status": "done", "outputs": ["stock_clean_flow.tidied", "stock_clean_flow.tidied_exceptions"], "rows_in": 30, "rows_out": 30, "exceptions": 0, "rows_computed": 30}
26	flow step	stock_clean_flow.typed	\N	keeper	keeper	2026-12-31 23:22:35.354058+00	0.002884	{"run": 23, "kind": "mapping", "step": "typed", "inputs": ["tidied"], "status": "done", "outputs": ["stock_clean_flow.typed", "stock_clean_flow.typed_exceptions"], "rows_in": 30, "rows_out": 30, "exceptions": 0, "rows_computed": 30}
27	flow step	public.stock_clean	\N	keeper	keeper	2026-12-31 23:22:35.357011+00	0.001391	{"run": 23, "kind": "publish", "step": "publish public.stock_clean", "inputs": ["typed"], "status": "done", "outputs": ["public.stock_clean"], "rows_in": 30, "rows_out": 30, "rows_computed": 30}
28	repair	public.stock	public.stock	keeper	keeper	2026-12-31 23:22:35.364752+00	0.010877	{"replaced": 1, "to_review": 0}
29	set_column	public.member	public.member	keeper	keeper	2026-12-31 23:22:35.385458+00	0.003273	{"changed": 1}
30	set_table	public.member	public.member	keeper	keeper	2026-12-31 23:22:35.389204+00	0.000529	{"changed": 1}
31	accept_repairs	public.address	public.address	keeper	keeper	2026-12-31 23:22:35.393242+00	0.010292	{"cells": 1, "decisions": 1}
32	merge	public.suppliers	public.suppliers	keeper	keeper	2026-12-31 23:22:35.413026+00	0.017557	{"fused": 0, "split": 0, "changed": 0, "created": 5, "removed": 0, "resolved": 6, "unchanged": 0}
33	merge	public.suppliers	public.suppliers	keeper	keeper	2026-12-31 23:22:35.434121+00	0.009037	{"fused": 0, "split": 0, "changed": 0, "created": 0, "removed": 1, "resolved": 0, "unchanged": 4}
34	pin	public.suppliers	public.suppliers	keeper	keeper	2026-12-31 23:22:35.444306+00	0.005373	{"changed": 1}
36	flow step	outing_clean_flow.repairs	\N	keeper	keeper	2026-12-31 23:22:35.488329+00	0.007644	{"run": 35, "kind": "query", "step": "repairs", "inputs": [], "status": "done", "outputs": ["outing_clean_flow.repairs"], "rows_in": 0, "rows_out": 1, "rows_computed": 0}
37	flow step	outing_clean_flow.tidied	\N	keeper	keeper	2026-12-31 23:22:35.496072+00	0.007287	{"run": 35, "kind": "mapping", "step": "tidied", "inputs": ["public.outing", "repairs"], "status": "done", "outputs": ["outing_clean_flow.tidied", "outing_clean_flow.tidied_exceptions"], "rows_in": 2, "rows_out": 2, "exceptions": 0, "rows_computed": 2}
38	flow step	public.outing_clean	\N	keeper	keeper	2026-12-31 23:22:35.503434+00	0.001704	{"run": 35, "kind": "publish", "step": "publish public.outing_clean", "inputs": ["tidied"], "status": "done", "outputs": ["public.outing_clean"], "rows_in": 2, "rows_out": 2, "rows_computed": 2}
35	run_flow	outing_clean_flow	\N	keeper	keeper	2026-12-31 23:22:35.486553+00	0.021388	{"flow": "outing_clean_flow", "status": "done", "called_by": "keeper"}
39	run_checks	public.outing	public.outing	keeper	keeper	2026-12-31 23:22:35.516701+00	0.000355	{"failed": 0, "passed": 2, "warned": 0}
41	flow step	hikes.tidied	\N	keeper	keeper	2026-12-31 23:22:35.559957+00	0.010967	{"run": 40, "kind": "mapping", "step": "tidied", "inputs": ["public.hiker"], "status": "done", "outputs": ["hikes.tidied", "hikes.tidied_exceptions"], "rows_in": 1000, "rows_out": 1000, "exceptions": 0, "rows_computed": 1000}
42	flow step	hikes.groups	\N	keeper	keeper	2026-12-31 23:22:35.571039+00	0.014384	{"run": 40, "kind": "clustering", "step": "groups", "inputs": ["tidied"], "status": "done", "outputs": ["hikes.groups", "hikes.groups_exceptions"], "rows_in": 1000, "rows_out": 1000, "exceptions": 0, "rows_computed": 1000}
43	flow step	hikes.merged	\N	keeper	keeper	2026-12-31 23:22:35.585527+00	0.005801	{"run": 40, "kind": "merging", "step": "merged", "inputs": ["groups"], "status": "done", "outputs": ["hikes.merged", "hikes.merged_exceptions"], "rows_in": 1000, "rows_out": 900, "exceptions": 0, "rows_computed": 1000}
44	flow step	public.hikers	\N	keeper	keeper	2026-12-31 23:22:35.591426+00	0.003045	{"run": 40, "kind": "publish", "step": "publish public.hikers", "inputs": ["merged"], "status": "done", "outputs": ["public.hikers"], "rows_in": 900, "rows_out": 900, "rows_computed": 900}
40	run_flow	hikes	\N	keeper	keeper	2026-12-31 23:22:35.557667+00	0.048996	{"flow": "hikes", "status": "done", "called_by": "keeper"}
46	flow step	hikes.tidied	\N	keeper	keeper	2026-12-31 23:22:35.6145+00	0.010702	{"run": 45, "kind": "mapping", "step": "tidied", "inputs": ["public.hiker"], "status": "done", "outputs": ["hikes.tidied", "hikes.tidied_exceptions"], "rows_in": 1000, "rows_out": 1000, "exceptions": 0, "rows_computed": 2}
45	run_flow	hikes	\N	keeper	keeper	2026-12-31 23:22:35.612204+00	0.068879	{"flow": "hikes", "status": "done", "called_by": "keeper"}
47	flow step	hikes.groups	\N	keeper	keeper	2026-12-31 23:22:35.625325+00	0.01482	{"run": 45, "kind": "clustering", "step": "groups", "inputs": ["tidied"], "status": "done", "outputs": ["hikes.groups", "hikes.groups_exceptions"], "rows_in": 1000, "rows_out": 1000, "exceptions": 0, "rows_computed": 1}
48	flow step	hikes.merged	\N	keeper	keeper	2026-12-31 23:22:35.640344+00	0.011099	{"run": 45, "kind": "merging", "step": "merged", "inputs": ["groups"], "status": "done", "outputs": ["hikes.merged", "hikes.merged_exceptions"], "rows_in": 1000, "rows_out": 900, "exceptions": 0, "rows_computed": 1}
49	flow step	public.hikers	\N	keeper	keeper	2026-12-31 23:22:35.651564+00	0.017439	{"run": 45, "kind": "publish", "step": "publish public.hikers", "inputs": ["merged"], "status": "done", "outputs": ["public.hikers"], "rows_in": 900, "rows_out": 900, "rows_computed": 2}
50	decide	public.guide	public.guide	keeper	keeper	2026-12-31 23:22:35.690719+00	0.003054	{"changed": 1, "verdicts": 1}
51	decide	public.guide	public.guide	keeper	keeper	2026-12-31 23:22:35.694027+00	0.001664	{"changed": 1, "verdicts": 2}
52	load	public.arrival	public.arrival	keeper	keeper	2026-12-31 23:22:35.704007+00	0.0055	{"flagged": 0, "updated": 0, "inserted": 2, "rejected": 0, "rows_read": 2, "unchanged": 0}
53	load	public.harvest	public.harvest	keeper	keeper	2026-12-31 23:22:35.72385+00	0.011699	{"deleted": 1, "flagged": 0, "updated": 1, "inserted": 1, "rejected": 1, "rows_read": 3, "unchanged": 0, "rows_before": 2}
54	stop_delivery	public.parcel	public.parcel	keeper	keeper	2026-12-31 23:22:35.740995+00	0.000452	{"rows_read": 2}
55	find_repairs	public.guest	public.guest	keeper	keeper	2026-12-31 23:22:35.744768+00	0.014814	{"found": 2}
56	find_pairs	public.guest	public.guest	keeper	keeper	2026-12-31 23:22:35.760086+00	0.017304	{"found": 10}
57	find_formats	public.guest	public.guest	keeper	keeper	2026-12-31 23:22:35.777559+00	0.004908	{"found": 2}
58	find_formats	public.guest	public.guest	keeper	keeper	2026-12-31 23:22:35.782622+00	0.000886	{"found": 2}
59	decide_repairs	public.guest	public.guest	keeper	keeper	2026-12-31 23:22:35.786508+00	0.004388	{"cells": 2, "stale": 0}
\.


--
-- Data for Name: side_tables; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.side_tables (source, purpose, side, goes_with_source) FROM stdin;
public.raw	snapshots	public.raw_snapshots	t
public.raw	replacements	public.raw_replacements	t
public.customer	replacements	public.customer_replacements	t
public.customer	changes	public.customer_changes	t
public.customer	drift_log	public.customer_drift_log	t
public.customer	exceptions	public.customer_exceptions	f
public.customer	history	public.customer_history	f
public.judged	verdicts	public.judged_verdicts	t
public.golden	members	public.golden_members	t
public.golden	events	public.golden_events	t
public.golden	keys	public.golden_keys	t
public.golden	model	public.golden_model	t
public.golden	statistics	public.golden_statistics	t
public.mailing	purge_survivors	public.mailing_purge_survivors	t
public.mailing	changes	public.mailing_changes	t
public.mailing	purge_model	public.mailing_purge_model	t
public.stock	changes	public.stock_changes	t
public.member	stand_ins	public.member_stand_ins	t
public.address	decisions	public.address_decisions	t
public.suppliers	members	public.suppliers_members	t
public.suppliers	events	public.suppliers_events	t
public.suppliers	keys	public.suppliers_keys	t
public.suppliers	model	public.suppliers_model	t
public.suppliers	statistics	public.suppliers_statistics	t
public.suppliers	own_values	public.suppliers_own_values	t
public.suppliers	pins	public.suppliers_pins	t
public.outing	checks	public.outing_checks	t
public.guide	link_verdicts	public.guide_link_verdicts	t
public.arrival	exceptions	public.arrival_exceptions	f
public.arrival	changes	public.arrival_changes	t
public.arrival	drift_log	public.arrival_drift_log	t
public.arrival	drift_settings	public.arrival_drift_settings	t
public.harvest	changes	public.harvest_changes	t
public.harvest	drift_log	public.harvest_drift_log	t
public.harvest	exceptions	public.harvest_exceptions	f
public.harvest	history	public.harvest_history	f
public.parcel	drift_settings	public.parcel_drift_settings	t
public.parcel	drift_log	public.parcel_drift_log	t
public.guest	suggestion_groups	public.guest_suggestion_groups	t
public.guest	suggestions	public.guest_suggestions	t
public.guest	review_log	public.guest_review_log	t
public.guest	findings	public.guest_findings	t
public.guest	pairs	public.guest_pairs	t
public.guest	clusters	public.guest_clusters	t
public.guest	formats	public.guest_formats	t
public.guest	format_values	public.guest_format_values	t
public.guest	decisions	public.guest_decisions	t
\.


--
-- Data for Name: table_settings; Type: TABLE DATA; Schema: rinse; Owner: postgres
--

COPY rinse.table_settings (source, rows_are, identified_by) FROM stdin;
public.member	events	{public.member.code}
\.


--
-- Data for Name: repairs; Type: TABLE DATA; Schema: stock_clean_flow; Owner: keeper
--

COPY stock_clean_flow.repairs (row_id, stage, column_name, method, value, new_value, arguments, basis, kind, reason) FROM stdin;
1	1	amount	value	N/A	\N	\N	form	stand_in	it stands for a missing value
\.


--
-- Data for Name: rinse_corrections; Type: TABLE DATA; Schema: stock_clean_flow; Owner: keeper
--

COPY stock_clean_flow.rinse_corrections (step, identity, key, column_name, value, corrected_by, corrected_at, old_value, record, numbering, applies) FROM stdin;
\.


--
-- Data for Name: rinse_ids_repairs; Type: TABLE DATA; Schema: stock_clean_flow; Owner: keeper
--

COPY stock_clean_flow.rinse_ids_repairs (row_id, origin, key, part) FROM stdin;
1	1622210670741801569	-8303993219060426087	1
\.


--
-- Data for Name: rinse_program; Type: TABLE DATA; Schema: stock_clean_flow; Owner: keeper
--

COPY stock_clean_flow.rinse_program (program, explanations) FROM stdin;
-- Written by rinse.suggest_flow (seal 1:bad7221e). Edit it freely.\n-- Cleans public.stock (30 rows). Each row ends in public.stock_clean, or with a reason in a step's\n-- table of exceptions.\n\n-- Every run makes these repairs and no others. To stop one, delete its line.\nCREATE QUERY repairs AS SELECT * FROM (VALUES\n  -- 1 cell: "N/A" to NULL\n  (1, 'amount', 'value', 'N/A', NULL, NULL, 'form', 'stand_in', 'it stands for a missing value')\n) AS repair (stage, column_name, method, value, new_value, arguments, basis, kind, reason);\n\n-- Make the repairs.\nCREATE MAPPING tidied FROM public.stock WITH REPAIRS repairs\n  SELECT *;\n\n-- Give the columns their types. A row that does not read goes to typed_exceptions.\nCREATE MAPPING typed FROM tidied\n  SELECT *,\n    rinse.read_as(amount, NULL::integer) AS amount;\n\n-- No rows are merged: none repeats another.\n\nPUBLISH typed AS public.stock_clean;\n	{"query repairs\n    CREATE TABLE repairs AS\n    WITH rinse_numbered AS MATERIALIZED (\n      SELECT i.row_id IS NULL AS rinse_new, r.*,\n             coalesce(i.row_id, (SELECT coalesce(max(row_id), 0) FROM rinse_ids_repairs)\n               + count(*) FILTER (WHERE i.row_id IS NULL) OVER (\n                   ORDER BY rinse_place, octet_length(rinse_key), rinse_key COLLATE \\"C\\",\n                            octet_length(rinse_part), rinse_part COLLATE \\"C\\" ROWS UNBOUNDED PRECEDING)) AS row_id\n      FROM (SELECT rinse_place, '1622210670741801569'::bigint AS rinse_origin, rinse_key, rinse_part, stage, column_name, method, value, new_value, arguments, basis, kind, reason FROM (SELECT rinse_key::text, row_number() OVER (PARTITION BY rinse_key ORDER BY rinse_place)::text AS rinse_part, rinse_place, q.stage AS stage, q.column_name AS column_name, q.method AS method, q.value AS value, q.new_value AS new_value, q.arguments AS arguments, q.basis AS basis, q.kind AS kind, q.reason AS reason\n    FROM (SELECT rinse.row_digest(q.*) AS rinse_key, row_number() OVER () AS rinse_place, * FROM (SELECT * FROM (SELECT * FROM (VALUES (1, 'amount', 'value', 'N/A', NULL, NULL, 'form', 'stand_in', 'it stands for a missing value') ) AS repair (stage, column_name, method, value, new_value, arguments, basis, kind, reason)) AS q OFFSET 0) AS q) AS q) AS r) AS r\n        LEFT JOIN rinse_ids_repairs AS i ON (i.origin, i.key, i.part) = (rinse_origin, rinse_key, rinse_part)),\n    rinse_kept AS (\n      INSERT INTO rinse_ids_repairs SELECT row_id, rinse_origin, rinse_key, rinse_part FROM rinse_numbered WHERE rinse_new)\n    SELECT row_id, stage, column_name, method, value, new_value, arguments, basis, kind, reason FROM rinse_numbered;\nmapping tidied from public.stock, repairs\n    CREATE TABLE tidied AS\n    SELECT rinse_key::bigint AS row_id, rinse_out.*\n    FROM (SELECT rinse_key, ''::text AS rinse_part, rinse_a.id AS rinse_a1, rinse_a.amount AS rinse_a2 FROM (SELECT t.id::bigint AS rinse_key, t.id, t.amount FROM public.stock AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS id, rinse_a2 AS amount) AS stock\n      CROSS JOIN LATERAL (SELECT stock.id, stock.amount) AS rinse_out;\nmapping typed from tidied\n    CREATE TABLE typed AS\n    SELECT rinse_key::bigint AS row_id, rinse_out.*\n    FROM (SELECT rinse_key, ''::text AS rinse_part, rinse_a.row_id AS rinse_a1, rinse_a.id AS rinse_a2, rinse_a.amount AS rinse_a3 FROM (SELECT t.row_id::bigint AS rinse_key, t.row_id, t.id, t.amount FROM tidied AS t) AS rinse_a) AS rinse_units\n      CROSS JOIN LATERAL (SELECT rinse_a1 AS row_id, rinse_a2 AS id, rinse_a3 AS amount) AS tidied\n      CROSS JOIN LATERAL (SELECT tidied.id, rinse.read_as(amount, NULL::integer) AS amount) AS rinse_out;\npublish public.stock_clean from typed","query repairs\nmapping tidied from public.stock, repairs\nmapping typed from tidied\npublish public.stock_clean from typed","flowchart TD\n  n1[\\"repairs: query\\"]\n  n2[\\"tidied: mapping\\"]\n  n3[(\\"public.stock\\")]\n  n3 --> n2\n  n1 --> n2\n  n4[\\"typed: mapping\\"]\n  n2 --> n4\n  n5[\\"publish public.stock_clean\\"]\n  n4 --> n5"}
\.


--
-- Data for Name: rinse_steps; Type: TABLE DATA; Schema: stock_clean_flow; Owner: keeper
--

COPY stock_clean_flow.rinse_steps (step, place, kind, identity, fingerprint, rows_in, rows_out, exceptions, inputs) FROM stdin;
repairs	1	query	repairs	26c8ec69fe11000eb8ed998528954709;;8234406224789914465,;	0	1	\N	[]
tidied	2	mapping	public.stock id	62607773d92d8b3456b9c5eb5eb8464e;-26630837178618488862,;29312421382259293720,,;	30	30	0	[{"key": ["id"], "via": "row_id", "input": "public.stock", "origin": 7764300966569695982, "is_step": false, "contents": "-26630837178618488862", "numbering": ""}, {"key": [], "via": "table", "input": "repairs", "origin": 0, "is_step": true, "contents": "", "numbering": ""}, {"key": [], "via": "repairs", "input": "repairs", "origin": 7764300966569695982, "is_step": true, "contents": "", "numbering": ""}]
typed	3	mapping	public.stock id	b6b120fd753970e09b902c7e81589479;29312421382259293720,;4517281513547569047,,;	30	30	0	[{"key": ["row_id"], "via": "row_id", "input": "tidied", "origin": 2127040991506179085, "is_step": true, "contents": "", "numbering": ""}]
publish public.stock_clean	4	publish	public.stock_clean	67ec678d2df4343f42d80650ea62f34b;4517281513547569047,;4517281513547569047,;	30	30	\N	[{"key": ["row_id"], "via": "row_id", "input": "typed", "origin": 0, "is_step": true, "contents": "", "numbering": ""}]
\.


--
-- Data for Name: rinse_tables; Type: TABLE DATA; Schema: stock_clean_flow; Owner: keeper
--

COPY stock_clean_flow.rinse_tables (schema_name, name, relation, columns) FROM stdin;
\N	rinse_steps	stock_clean_flow.rinse_steps	{step,place,kind,identity,fingerprint,rows_in,rows_out,exceptions,inputs}
\N	rinse_program	stock_clean_flow.rinse_program	{program,explanations}
\N	rinse_corrections	stock_clean_flow.rinse_corrections	{step,identity,key,column_name,value,corrected_by,corrected_at}
\N	rinse_tables	stock_clean_flow.rinse_tables	{schema_name,name,relation,columns}
\N	rinse_ids_repairs	stock_clean_flow.rinse_ids_repairs	{row_id,origin,key,part}
public	stock_clean	public.stock_clean	{row_id,id,amount}
\N	repairs	stock_clean_flow.repairs	{row_id,stage,column_name,method,value,new_value,arguments,basis,kind,reason}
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
-- Name: arrival_exceptions_rinse_id_seq; Type: SEQUENCE SET; Schema: public; Owner: keeper
--

SELECT pg_catalog.setval('public.arrival_exceptions_rinse_id_seq', 1, false);


--
-- Name: customer_exceptions_rinse_id_seq; Type: SEQUENCE SET; Schema: public; Owner: keeper
--

SELECT pg_catalog.setval('public.customer_exceptions_rinse_id_seq', 3, true);


--
-- Name: guest_suggestion_groups_group_id_seq; Type: SEQUENCE SET; Schema: public; Owner: keeper
--

SELECT pg_catalog.setval('public.guest_suggestion_groups_group_id_seq', 1, true);


--
-- Name: harvest_exceptions_rinse_id_seq; Type: SEQUENCE SET; Schema: public; Owner: keeper
--

SELECT pg_catalog.setval('public.harvest_exceptions_rinse_id_seq', 1, true);


--
-- Name: run_store_run_id_seq; Type: SEQUENCE SET; Schema: rinse; Owner: postgres
--

SELECT pg_catalog.setval('rinse.run_store_run_id_seq', 59, true);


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
-- Name: groups_exceptions groups_exceptions_pkey; Type: CONSTRAINT; Schema: hikes; Owner: keeper
--

ALTER TABLE ONLY hikes.groups_exceptions
    ADD CONSTRAINT groups_exceptions_pkey PRIMARY KEY (row_id);


--
-- Name: merged_exceptions merged_exceptions_pkey; Type: CONSTRAINT; Schema: hikes; Owner: keeper
--

ALTER TABLE ONLY hikes.merged_exceptions
    ADD CONSTRAINT merged_exceptions_pkey PRIMARY KEY (row_id);


--
-- Name: rinse_labels_groups rinse_labels_groups_pkey; Type: CONSTRAINT; Schema: hikes; Owner: keeper
--

ALTER TABLE ONLY hikes.rinse_labels_groups
    ADD CONSTRAINT rinse_labels_groups_pkey PRIMARY KEY (row_id);


--
-- Name: rinse_own_values rinse_own_values_step_column_name_row_id_key; Type: CONSTRAINT; Schema: hikes; Owner: keeper
--

ALTER TABLE ONLY hikes.rinse_own_values
    ADD CONSTRAINT rinse_own_values_step_column_name_row_id_key UNIQUE (step, column_name, row_id);


--
-- Name: rinse_steps rinse_steps_pkey; Type: CONSTRAINT; Schema: hikes; Owner: keeper
--

ALTER TABLE ONLY hikes.rinse_steps
    ADD CONSTRAINT rinse_steps_pkey PRIMARY KEY (step);


--
-- Name: tidied_exceptions tidied_exceptions_pkey; Type: CONSTRAINT; Schema: hikes; Owner: keeper
--

ALTER TABLE ONLY hikes.tidied_exceptions
    ADD CONSTRAINT tidied_exceptions_pkey PRIMARY KEY (row_id);


--
-- Name: tidied tidied_pkey; Type: CONSTRAINT; Schema: hikes; Owner: keeper
--

ALTER TABLE ONLY hikes.tidied
    ADD CONSTRAINT tidied_pkey PRIMARY KEY (row_id);


--
-- Name: repairs repairs_pkey; Type: CONSTRAINT; Schema: outing_clean_flow; Owner: keeper
--

ALTER TABLE ONLY outing_clean_flow.repairs
    ADD CONSTRAINT repairs_pkey PRIMARY KEY (row_id);


--
-- Name: rinse_steps rinse_steps_pkey; Type: CONSTRAINT; Schema: outing_clean_flow; Owner: keeper
--

ALTER TABLE ONLY outing_clean_flow.rinse_steps
    ADD CONSTRAINT rinse_steps_pkey PRIMARY KEY (step);


--
-- Name: tidied_exceptions tidied_exceptions_pkey; Type: CONSTRAINT; Schema: outing_clean_flow; Owner: keeper
--

ALTER TABLE ONLY outing_clean_flow.tidied_exceptions
    ADD CONSTRAINT tidied_exceptions_pkey PRIMARY KEY (row_id);


--
-- Name: tidied tidied_pkey; Type: CONSTRAINT; Schema: outing_clean_flow; Owner: keeper
--

ALTER TABLE ONLY outing_clean_flow.tidied
    ADD CONSTRAINT tidied_pkey PRIMARY KEY (row_id);


--
-- Name: address address_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.address
    ADD CONSTRAINT address_pkey PRIMARY KEY (id);


--
-- Name: arrival_drift_log arrival_drift_log_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.arrival_drift_log
    ADD CONSTRAINT arrival_drift_log_pkey PRIMARY KEY (run_id);


--
-- Name: arrival_exceptions arrival_exceptions_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.arrival_exceptions
    ADD CONSTRAINT arrival_exceptions_pkey PRIMARY KEY (rinse_id);


--
-- Name: customer born; Type: CHECK CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE public.customer
    ADD CONSTRAINT born CHECK ((true OR rinse.rule('divert'::text, 'check'::text, ((born < '2020-01-01'::date) IS NOT FALSE)))) NOT VALID;


--
-- Name: customer_drift_log customer_drift_log_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.customer_drift_log
    ADD CONSTRAINT customer_drift_log_pkey PRIMARY KEY (run_id);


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
-- Name: outing_checks few; Type: CHECK CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE public.outing_checks
    ADD CONSTRAINT few CHECK ((true OR rinse.stored_check('fail'::text, 'count(*) <= (SELECT count(*) FROM member)'::text, 'SELECT ((count(*) <= (SELECT count(*) AS count FROM public.member))) IS TRUE, coalesce((count(*))::text, ''NULL'') || '', '' || coalesce(((SELECT count(*) AS count FROM public.member))::text, ''NULL'') FROM checked t'::text))) NOT VALID;


--
-- Name: golden_keys golden_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.golden_keys
    ADD CONSTRAINT golden_keys_pkey PRIMARY KEY (bucket, piece);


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
-- Name: guest guest_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.guest
    ADD CONSTRAINT guest_pkey PRIMARY KEY (id);


--
-- Name: guide guide_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.guide
    ADD CONSTRAINT guide_pkey PRIMARY KEY (code);


--
-- Name: harvest_drift_log harvest_drift_log_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.harvest_drift_log
    ADD CONSTRAINT harvest_drift_log_pkey PRIMARY KEY (run_id);


--
-- Name: harvest_exceptions harvest_exceptions_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.harvest_exceptions
    ADD CONSTRAINT harvest_exceptions_pkey PRIMARY KEY (rinse_id);


--
-- Name: hiker hiker_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.hiker
    ADD CONSTRAINT hiker_pkey PRIMARY KEY (id);


--
-- Name: hikers hikers_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.hikers
    ADD CONSTRAINT hikers_pkey PRIMARY KEY (row_id);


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
-- Name: outing once; Type: CHECK CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE public.outing
    ADD CONSTRAINT once CHECK ((true OR rinse.rule('divert'::text, 'unique'::text,
CASE
    WHEN (id > 0) THEN hash_record(ROW(lower(note)))
    ELSE NULL::integer
END, true))) NOT VALID;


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
-- Name: outing_clean outing_clean_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.outing_clean
    ADD CONSTRAINT outing_clean_pkey PRIMARY KEY (row_id);


--
-- Name: outing outing_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.outing
    ADD CONSTRAINT outing_pkey PRIMARY KEY (id);


--
-- Name: parcel_drift_log parcel_drift_log_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.parcel_drift_log
    ADD CONSTRAINT parcel_drift_log_pkey PRIMARY KEY (run_id);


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
-- Name: supplier supplier_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.supplier
    ADD CONSTRAINT supplier_pkey PRIMARY KEY (id);


--
-- Name: suppliers_keys suppliers_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.suppliers_keys
    ADD CONSTRAINT suppliers_keys_pkey PRIMARY KEY (bucket, piece);


--
-- Name: suppliers_members suppliers_members_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.suppliers_members
    ADD CONSTRAINT suppliers_members_pkey PRIMARY KEY (key);


--
-- Name: suppliers suppliers_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.suppliers
    ADD CONSTRAINT suppliers_pkey PRIMARY KEY (entity_id);


--
-- Name: town town_pkey; Type: CONSTRAINT; Schema: public; Owner: keeper
--

ALTER TABLE ONLY public.town
    ADD CONSTRAINT town_pkey PRIMARY KEY (name);


--
-- Name: repairs repairs_pkey; Type: CONSTRAINT; Schema: stock_clean_flow; Owner: keeper
--

ALTER TABLE ONLY stock_clean_flow.repairs
    ADD CONSTRAINT repairs_pkey PRIMARY KEY (row_id);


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
-- Name: rinse_labels_groups_cluster_idx; Type: INDEX; Schema: hikes; Owner: keeper
--

CREATE INDEX rinse_labels_groups_cluster_idx ON hikes.rinse_labels_groups USING btree (cluster);


--
-- Name: address_decisions_value_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX address_decisions_value_idx ON public.address_decisions USING hash (value);


--
-- Name: arrival_exceptions_rinse_digest_rinse_run_id_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX arrival_exceptions_rinse_digest_rinse_run_id_idx ON public.arrival_exceptions USING btree (rinse_digest, rinse_run_id) WHERE (rinse_digest IS NOT NULL);


--
-- Name: customer_email_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX customer_email_idx ON public.customer USING hash (email);


--
-- Name: customer_exceptions_rinse_digest_rinse_run_id_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX customer_exceptions_rinse_digest_rinse_run_id_idx ON public.customer_exceptions USING btree (rinse_digest, rinse_run_id) WHERE (rinse_digest IS NOT NULL);


--
-- Name: customer_hash_record_hash_record1_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX customer_hash_record_hash_record1_idx ON public.customer USING btree (hash_record(ROW(phone)), hash_record(ROW(city)));


--
-- Name: customer_replacements_value_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX customer_replacements_value_idx ON public.customer_replacements USING hash (value);


--
-- Name: golden_members_entity_id_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX golden_members_entity_id_idx ON public.golden_members USING btree (entity_id);


--
-- Name: guest_clusters_audience_cluster_place_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX guest_clusters_audience_cluster_place_idx ON public.guest_clusters USING btree (audience, cluster, place);


--
-- Name: guest_clusters_key_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX guest_clusters_key_idx ON public.guest_clusters USING hash (key);


--
-- Name: guest_decisions_value_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX guest_decisions_value_idx ON public.guest_decisions USING hash (value);


--
-- Name: guest_format_values_format_digest_source_column_style_value_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX guest_format_values_format_digest_source_column_style_value_idx ON public.guest_format_values USING btree (format_digest, source_column, style, value_id);


--
-- Name: guest_formats_source_column_style_format_id_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX guest_formats_source_column_style_format_id_idx ON public.guest_formats USING btree (source_column, style, format_id);


--
-- Name: guest_pairs_audience_pair_id_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX guest_pairs_audience_pair_id_idx ON public.guest_pairs USING btree (audience, pair_id);


--
-- Name: guest_pairs_key_a_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX guest_pairs_key_a_idx ON public.guest_pairs USING hash (key_a);


--
-- Name: guest_review_log_run_id_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX guest_review_log_run_id_idx ON public.guest_review_log USING btree (run_id);


--
-- Name: guest_suggestion_groups_group_id_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX guest_suggestion_groups_group_id_idx ON public.guest_suggestion_groups USING btree (group_id);


--
-- Name: guest_suggestions_decided_in_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX guest_suggestions_decided_in_idx ON public.guest_suggestions USING btree (decided_in) WHERE (decided_in IS NOT NULL);


--
-- Name: guest_suggestions_group_id_suggestion_id_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX guest_suggestions_group_id_suggestion_id_idx ON public.guest_suggestions USING btree (group_id, suggestion_id);


--
-- Name: guest_suggestions_suggestion_id_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX guest_suggestions_suggestion_id_idx ON public.guest_suggestions USING btree (suggestion_id);


--
-- Name: harvest_exceptions_rinse_digest_rinse_run_id_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX harvest_exceptions_rinse_digest_rinse_run_id_idx ON public.harvest_exceptions USING btree (rinse_digest, rinse_run_id) WHERE (rinse_digest IS NOT NULL);


--
-- Name: harvest_plot_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX harvest_plot_idx ON public.harvest USING btree (plot);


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
-- Name: suppliers_members_entity_id_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX suppliers_members_entity_id_idx ON public.suppliers_members USING btree (entity_id);


--
-- Name: suppliers_pins_entity_id_idx; Type: INDEX; Schema: public; Owner: keeper
--

CREATE INDEX suppliers_pins_entity_id_idx ON public.suppliers_pins USING hash (entity_id);


--
-- Name: rinse_tables admit_references; Type: TRIGGER; Schema: crm; Owner: keeper
--

CREATE TRIGGER admit_references BEFORE INSERT OR UPDATE ON crm.rinse_tables FOR EACH ROW EXECUTE FUNCTION rinse.admit_references();


--
-- Name: rinse_tables admit_references; Type: TRIGGER; Schema: hikes; Owner: keeper
--

CREATE TRIGGER admit_references BEFORE INSERT OR UPDATE ON hikes.rinse_tables FOR EACH ROW EXECUTE FUNCTION rinse.admit_references();


--
-- Name: rinse_tables admit_references; Type: TRIGGER; Schema: outing_clean_flow; Owner: keeper
--

CREATE TRIGGER admit_references BEFORE INSERT OR UPDATE ON outing_clean_flow.rinse_tables FOR EACH ROW EXECUTE FUNCTION rinse.admit_references();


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


