-- Host evidence belongs to the node of its source.
SELECT format('UPDATE %s SET node = (SELECT node FROM sources WHERE id = source) WHERE node = '''' OR source IN renamed_sources', name)
FROM host_tables
UNION ALL VALUES ('DROP TABLE renamed_sources'), ('DROP VIEW host_tables')
