-- The `current_matches` of the stacks' hints, without harmless messages.
CREATE TABLE hinted AS
SELECT m.*, h.stage, h.means FROM stage_hints h JOIN current_matches m USING (signature)
WHERE means != 'fails' OR NOT EXISTS (
  SELECT 1 FROM harmless_messages x WHERE coalesce(m.component IN ('', x.component), 1) AND m.text REGEXP x.pattern);
CREATE INDEX hinted_by_source ON hinted (source, means);

-- The last lines of logs that read like errors, for logs that no healthy pod vouches for.
CREATE TABLE error_lines AS
SELECT t.source, t.line, t.from_end, t.text, s.node, s.namespace, s.pod, s.container, s.component, s.previous, s.object_id
FROM sources s CROSS JOIN tails t ON t.source = s.id
WHERE s.component != 'host' AND NOT EXISTS (SELECT 1 FROM pods WHERE object = s.object_id AND healthy)
  AND NOT EXISTS (SELECT 1 FROM containers c
                  WHERE c.object_id = s.object_id AND c.name = s.container AND (c.state = 'terminated' AND c.exit_code = 0 OR c.ready))
  AND (s.component != '' OR s.kind NOT LIKE 'nvidia-smi%')
  AND t.text REGEXP '(?i)\b(error|errors? occurred|fatal|failed|failure|panic|cannot|can.t|could ?n.t|could not|unable to|denied|forbidden|refused|not found|no such|timed out)\b|^[EF](\d{4} |: )'
  AND NOT t.text REGEXP '(?i)^\++ |^\s*"?\w+"?: (true|false|0)|level=(debug|warning).*(ignor|skip)|failOnInitError'
  AND NOT EXISTS (
    SELECT 1 FROM harmless_messages x WHERE coalesce(s.component IN ('', x.component), 1) AND t.text REGEXP x.pattern);
CREATE INDEX error_lines_by_pod ON error_lines (pod, container);

CREATE TEMP TABLE logged_errors AS
SELECT source, line, node, stage, 'An error was logged, and nothing shows that it was overcome.' AS detail,
       namespace, pod, container, matched AS focus, object_id, text
FROM hinted m
WHERE means = 'fails'
  AND NOT EXISTS (SELECT 1 FROM hinted o WHERE o.source = m.source AND o.means = 'succeeds' AND o.stage = m.stage AND o.line > m.line)
  -- xid_events judges Xids and the lines that come with them, and a GPU that nvidia-smi lists has come up.
  AND NOT (stage = 'hardware' AND text LIKE '%NVRM: %' AND (
    EXISTS (SELECT 1 FROM xid_events x WHERE x.node = m.node AND x.source = m.source AND m.line BETWEEN x.first_line AND x.last_line + 3)
    OR EXISTS (SELECT 1 FROM gpus g WHERE g.node = m.node AND instr(m.text, g.address))))
  AND NOT (stage = 'hardware' AND text REGEXP 'SXid \(|(?i:non.?fatal)')
  -- Working drivers log failed assertions too, and Fabric Manager exits at once on a node without NVSwitches.
  AND NOT (stage = 'hardware' AND NOT text REGEXP 'device handle|GPU is lost|ERR!' AND (
    text REGEXP '(?i)assert|nvCheck|rpcRmApi|NOTHING_TO_DO|NV_ERR_NO_MEMORY|ACPI|Power Source'
    OR node IN (SELECT node FROM gpu_resources WHERE allocatable > 0 AND allocatable = capacity)
    -- An earlier attempt to load, or a console card that this driver passes over.
    OR text REGEXP 'No NVIDIA|will ignore|not supported'
       AND node IN (SELECT node FROM gpus UNION SELECT node FROM pci_devices WHERE (driver = 'nvidia' OR is_vfio))
    OR NOT text LIKE '%NVRM: %' AND node NOT IN (SELECT node FROM nvswitch_nodes)
       AND node IN (SELECT node FROM pci_devices UNION SELECT node FROM hinted WHERE text LIKE '%NOTHING_TO_DO%')))
  -- The driver's startup probe fails every ten seconds for as long as the build takes.
  AND (source, line) NOT IN (SELECT source, line FROM events WHERE message LIKE 'Startup probe failed%' AND coalesce(count, 1) < 30)
  -- A node that runs VMs has no use for nvidia-smi.
  AND NOT (stage = 'driver' AND node IN (SELECT name FROM nodes WHERE workload = 'vm-passthrough'
                                         UNION SELECT node FROM pci_devices WHERE is_gpu AND is_vfio));

-- Those of the last errors that their program itself takes seriously. `stops`: it exits or cannot go on.
CREATE TABLE serious_lines AS
SELECT * FROM (
  SELECT *, text REGEXP '(?i:\bfatal\b|\bpanic\b)|\bFATA\[|^F\d{4} |\w*Error: |\bERROR: ' OR from_end < 2 AND text LIKE '%retry%' AS stops
  FROM error_lines WHERE from_end < 12 AND source NOT IN (SELECT source FROM metrics))
WHERE (stops AND from_end < 2 OR NOT text REGEXP '(?i:level"?[=:] ?"?(info|debug|warn))|^[IW]\d{4} |\b(INFO|DEBUG|WARN|WARNING)\b');

-- A log of a known stage that ends in errors, where no pod's state tells how it went.
INSERT INTO logged_errors
SELECT source, line, node, stage, coalesce('The log of ' || nullif(pod, ''), 'A log') || ' ends in errors.',
       namespace, pod, container, NULL, object_id, text
FROM (
  SELECT e.*, max(e.line), count(*) AS errors, total(e.stops) > 0 AS stopped,
         coalesce(g.stage, c.stage, (SELECT stage FROM hinted h WHERE h.source = e.source AND h.means = 'belongs'),
                  iif(e.component = '' AND e.from_end < 5 AND e.text REGEXP '(?i)(^|[^\w/-])error([^\w/-]|$)|fatal|panic|failed|Error: '
                      -- Prose: a capitalised sentence of plain words, with no program's message in it.
                      AND NOT e.text REGEXP '^[A-Z][a-z]*( [\w,''()-]+){7,}\.\s*$'
                      AND e.text REGEXP '(?i)nvidia|cuda|nvml|\bgpu(s|\d+)?([^\w-]|$)', 'workload', NULL)) AS stage
  FROM serious_lines e
  LEFT JOIN gate_containers g USING (container)
  LEFT JOIN components c USING (component)
  WHERE NOT EXISTS (SELECT 1 FROM pods WHERE object = e.object_id AND healthy IS NOT NULL)
  GROUP BY e.source) e
WHERE stage IS NOT NULL AND source NOT IN (SELECT source FROM hinted WHERE means = 'fails')
  -- A service that has come up outlives an occasional error, and NFD those about features that it cannot read.
  AND NOT EXISTS (SELECT 1 FROM hinted o WHERE o.source = e.source AND o.means = 'succeeds'
                  AND (o.line > e.line OR NOT e.stopped AND (e.errors < 3 OR e.stage = 'scheduling')));

-- Stages that the state shows to be sound on a node, whatever a log says. Under '' are those that are sound on every
-- node, which makes a log that names none an old one.
CREATE TEMP TABLE vouched_stages AS
SELECT '' AS node, stage FROM signs
WHERE sign = 'working' AND pod != '' AND stage IN ('driver', 'runtime', 'device-plugin')
  AND NOT EXISTS (SELECT 1 FROM stuck_pods UNION ALL SELECT 1 FROM signs WHERE stage = 'allocatable' AND sign != 'working')
-- DCGM has nothing to see where every GPU is passed through.
UNION SELECT node, 'metrics' FROM vfio_only_nodes;

-- Logs that are about something else than the stage that they seem to fail.
CREATE TEMP TABLE excused_sources AS
-- The plugin idles on nodes without a GPU, so such a log is not from a node that offers some.
SELECT source FROM logged_errors e
WHERE stage = 'device-plugin' AND node IN allocatable_nodes
  AND EXISTS (SELECT 1 FROM tails t WHERE t.source = e.source AND from_end = 0 AND t.text LIKE '%Waiting indefinitely%')
-- The MIG manager logs an error before a reboot that then completes its change.
UNION SELECT source FROM error_lines
WHERE (component = 'mig-manager' OR text LIKE '%MIG%')
  AND node IN (SELECT node FROM node_labels WHERE key = 'nvidia.com/mig.config.state' AND value = 'success');

INSERT INTO signs
SELECT source, line, iif(cluster_wide, NULL, node), stage, 'erring', detail, namespace, pod, container, focus, object_id
FROM logged_errors e JOIN stages USING (stage)
WHERE source NOT IN excused_sources
  AND NOT EXISTS (SELECT 1 FROM vouched_stages v WHERE v.node = e.node AND NOT cluster_wide
                  AND v.stage = iif(e.stage = 'hardware' AND focus LIKE '%No NVIDIA', 'driver', e.stage))
  -- A program that faults on the GPU, runs out of its memory or trips its own assertion says nothing against the node.
  AND NOT (stage = 'workload' AND (
    text REGEXP '(?i)out.of.memory|MemoryAllocation|device-side assert'
    OR EXISTS (SELECT 1 FROM xid_events x WHERE fault = 'application' AND leader IS NULL AND NOT earlier_boot
               AND (x.node = e.node OR '' IN (x.node, e.node)))
       AND source NOT IN (SELECT source FROM hinted WHERE means = 'fails' AND text REGEXP '(?i)initiali[sz]|no.device|insufficient|unavailable')));

DROP TABLE excused_sources;
DROP TABLE vouched_stages;
DROP TABLE logged_errors;
