-- A table of host evidence gets the node of each row's source. It joins in by declaring `node TEXT DEFAULT ''`.
CREATE TEMP VIEW host_tables AS
SELECT name FROM main.sqlite_schema WHERE type = 'table' AND instr(sql, 'source INTEGER, line INTEGER, node TEXT DEFAULT ''''');
