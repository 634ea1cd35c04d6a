-- Makes a PostgreSQL 18 database follow a Gajah one. In Gajah, first:
--     create publication everything for all tables;
-- Then, with the tables made in PostgreSQL (pg_dump --schema-only --no-publications GAJAH | psql POSTGRES):
--     psql -v gajah='host=127.0.0.1 port=5432 user=postgres dbname=postgres password=...' -f subscriber.sql POSTGRES
create subscription from_gajah connection :'gajah' publication everything;

-- The rows that exist are copied first. A table is followed once its state is r.
select srrelid::regclass as "table", srsubstate as state from pg_subscription_rel;
