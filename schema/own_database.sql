-- Takes away what Postgres lets every role write or hold. Only for a server that is Hustings' own: the private one,
-- and that of docker-compose.yml.
REVOKE TEMPORARY ON DATABASE hustings FROM PUBLIC;
REVOKE CONNECT ON DATABASE postgres, template1 FROM PUBLIC;

-- Large objects and log messages fill the disk, and an advisory lock would keep a refresh waiting.
DO $$
DECLARE
    routine regprocedure;
BEGIN
    FOR routine IN
        SELECT oid FROM pg_proc WHERE pronamespace = 'pg_catalog'::regnamespace
        AND proname ~ '^(lo_creat|lo_from_bytea|pg_logical_emit_message|pg_(try_)?advisory_(xact_)?lock)'
    LOOP
        EXECUTE format('REVOKE EXECUTE ON FUNCTION %s FROM PUBLIC', routine);
    END LOOP;
END
$$;
