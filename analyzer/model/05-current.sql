-- The one definition of "current". State outranks events and logs.

-- Without a readiness probe, a pod that keeps crashing is Ready for as long as each run lasts.
UPDATE pods SET healthy = NULL
WHERE healthy AND status = 'Running' AND restarts >= 3 AND (
  restarted < 300
  OR EXISTS (SELECT 1 FROM events WHERE object_id = pods.object AND reason = 'BackOff' AND message LIKE '%restarting%' AND age < 300));
-- Old clients do not say when the last restart was; a current log that ends in an exit does.
UPDATE pods SET healthy = NULL
WHERE healthy AND status = 'Running' AND restarts >= 2 AND restarted IS NULL AND component IN gpu_components AND EXISTS (
  SELECT 1 FROM sources s INDEXED BY sources_by_pod JOIN tails t ON t.source = s.id
  WHERE s.pod IN (pods.name, '') AND s.component IN (pods.component, '') AND NOT s.previous AND t.from_end < 3
    AND t.text REGEXP 'Unmounting NVIDIA driver rootfs|level=fatal|msg=.Shutting Down|^panic|^[EF]\d{4} .*main\.go');

-- Kinds of which every object that matters was listed, so that one that is missing is gone.
CREATE TABLE full_listings AS
SELECT what AS kind, namespace,
  -- A terminal's listing may be older than the text beside it; a collector's is not.
  max(s.kind LIKE '%manifest%' OR c.source IN (SELECT source FROM objects WHERE uid != '')) AS from_api
FROM coverage c JOIN (SELECT id, kind FROM sources) s ON s.id = c.source
WHERE state = 'complete' AND what GLOB '[A-Z]*' GROUP BY 1, 2;

-- Pods that got past each step on their way to running, so that an earlier failure of that step is history.
CREATE TABLE passed_steps (
  object_id INTEGER,
  step TEXT,  -- schedule, or sandbox (with the volumes)
  PRIMARY KEY (object_id, step)
);
INSERT INTO passed_steps
SELECT object, 'sandbox' FROM pods WHERE status REGEXP 'Running|CrashLoop|Error$|Image|Init:[1-9]|Completed|OOM'
UNION SELECT object_id, 'sandbox' FROM containers WHERE state = 'running' AND object_id IS NOT NULL
UNION SELECT object, 'schedule' FROM pods WHERE status NOT IN ('Pending', 'SchedulingGated', '');

-- The ids of pods that have got their sandbox.
CREATE VIEW sandboxed_pods AS SELECT object_id FROM passed_steps WHERE step = 'sandbox';

CREATE TEMP TABLE event_steps (reason TEXT PRIMARY KEY, step TEXT, success TEXT);
INSERT INTO event_steps VALUES
  ('FailedScheduling', 'schedule', 'Scheduled'), ('FailedMount', 'sandbox', 'Started'), ('FailedAttachVolume', 'sandbox', 'Started'),
  ('FailedMapVolume', 'sandbox', 'Started'), ('FailedCreatePodSandBox', 'sandbox', 'Started'),
  ('FailedCreatePodContainer', 'sandbox', 'Started'), ('NetworkNotReady', 'sandbox', 'Started'),
  ('FailedPrepareDynamicResources', 'sandbox', 'Started'), ('FailedCreate', 'create', 'SuccessfulCreate');

-- Its object is gone.
UPDATE events SET overtaken = 1
WHERE object_id IS NULL AND name != '' AND kind IN ('Pod', 'DaemonSet', 'Deployment', 'ReplicaSet') AND (
  EXISTS (SELECT 1 FROM full_listings l WHERE l.kind = events.kind AND l.namespace IN (events.namespace, '*') AND from_api)
  OR kind = 'Pod' AND component IN stack_components AND EXISTS (SELECT 1 FROM full_listings WHERE kind = 'Pod')
     AND (SELECT min(coalesce(healthy, 0)) FROM pods p
          WHERE p.component = events.component AND p.node = events.node
            AND substr(p.name, 1, length(p.name) - 5) = substr(events.name, 1, length(events.name) - 5)));

-- Its condition no longer holds.
UPDATE events SET overtaken = 1
WHERE NOT overtaken AND object_id IS NOT NULL AND (
  object_id IN (SELECT object FROM pods WHERE healthy)
  OR object_id IN (SELECT object FROM controllers WHERE wanted > 0 AND iif(events.reason = 'FailedCreate', existing, ready) >= wanted)
  OR reason = 'FailedCreate' AND object_id IN (SELECT object FROM controllers WHERE wanted = 0 AND kind != 'DaemonSet')
  OR EXISTS (SELECT 1 FROM event_steps s JOIN passed_steps p USING (step) WHERE s.reason = events.reason AND p.object_id = events.object_id)
  OR EXISTS (SELECT 1 FROM containers c
             WHERE c.object_id = events.object_id AND c.name = events.container AND (
               c.init AND c.state = 'terminated' AND c.exit_code = 0
               OR events.message REGEXP '(?i)pull(ing)? image|ImagePull' AND (c.state != 'waiting' OR c.reason = 'CrashLoopBackOff'))));

-- What refused the pod is gone, or now lets it in.
UPDATE events SET overtaken = 1
WHERE reason = 'FailedCreate' AND NOT overtaken AND (
  message LIKE '%violates PodSecurity %' AND EXISTS (
    SELECT 1 FROM labels l WHERE l.kind = 'Namespace' AND l.key = 'pod-security.kubernetes.io/enforce' AND l.name = events.namespace
      AND l.value = 'privileged')
  OR EXISTS (
    SELECT 1 FROM (VALUES ('ResourceQuota', '(?:exceeded|failed) quota: ([\w.-]+)'), ('LimitRange', 'imum \S+ usage per ()'),
                          ('ValidatingWebhookConfiguration', 'webhook "([^"]+)"')) guard
    JOIN full_listings l ON l.kind = guard.column1 AND l.namespace IN (events.namespace, '*') AND l.from_api
    WHERE message REGEXP guard.column2 AND NOT EXISTS (
      SELECT 1 FROM objects o WHERE o.kind IN (guard.column1, replace(guard.column1, 'Validating', 'Mutating'))
        AND o.namespace IN (events.namespace, '') AND instr(o.json, '"name":"' || capture(message, guard.column2)))));

-- A later success, or a later answer to the same question. Ages are rounded, so only a younger one counts.
UPDATE events SET overtaken = 1
FROM (
  SELECT e.rowid AS event, e.age > min(e.age) FILTER (WHERE s.step IN ('schedule', 'create') AND e.reason = s.reason) OVER same
      OR e.age > min(e.age) FILTER (WHERE e.reason = s.success) OVER same AS is_old, e.reason = s.reason AS is_failure
  FROM event_steps s JOIN events e ON e.reason IN (s.reason, s.success) AND NOT (e.overtaken AND e.object_id IS NULL)
  WHERE e.name != '' AND e.name IN (SELECT name FROM events WHERE reason IN (SELECT reason FROM event_steps))
  WINDOW same AS (PARTITION BY s.reason, e.kind, e.namespace, e.name)) judged
WHERE judged.event = events.rowid AND is_old AND is_failure;
DROP TABLE event_steps;

-- The `events` that still say something about the present. One is history if its object is gone (by UID), if the
-- condition that it reports no longer holds, or if a later success or a later answer has overtaken it.
CREATE VIEW current_events AS SELECT * FROM events WHERE NOT overtaken;

-- A healthy pod says nothing about the kernel log that was read through it.
UPDATE matches SET overtaken = 1
WHERE pod != '' AND component != 'host' AND (
  object_id IN (SELECT object FROM pods WHERE healthy)
  OR EXISTS (SELECT 1 FROM containers c
             WHERE c.object_id = matches.object_id AND c.name = matches.container AND c.init AND c.state = 'terminated' AND c.exit_code = 0)
  -- The pod is gone, and a healthy one has its place.
  OR object_id IS NULL AND component IN stack_components AND EXISTS (SELECT 1 FROM full_listings WHERE kind = 'Pod')
     AND (SELECT min(coalesce(healthy, 0)) FROM pods p
          WHERE p.component = matches.component AND p.node = matches.node
            AND substr(p.name, 1, length(p.name) - 5) = substr(pod, 1, length(pod) - 5)));
UPDATE matches SET overtaken = 1
WHERE object_id IN (SELECT object FROM controllers WHERE wanted > 0 AND ready >= wanted)
  OR channel = 'event' AND (
    SELECT min(e.overtaken) FROM events e
    WHERE e.name = matches.name AND e.kind = matches.kind AND e.namespace = matches.namespace AND e.message REGEXP matches.signature);

-- What the kubelet and the runtime logged about starting a pod is in that pod's state for as long as it holds.
UPDATE matches SET overtaken = 1
WHERE component = 'host' AND EXISTS (SELECT 1 FROM full_listings WHERE kind = 'Pod' AND namespace = '*' AND from_api)
  AND text REGEXP 'PullImage|[Pp]ull(ing)? image|ErrImage|Error syncing pod|MountVolume\.|(Create|Start)Container\b|(Run|Create)PodSandbox.*(failed|error)|prepare dynamic resources';

-- The `matches` that still say something about the present. One is history if its node has booted since, if its pod is
-- healthy or was replaced by a healthy one, if its init container completed, or if its event is history.
CREATE VIEW current_matches AS SELECT * FROM matches WHERE NOT earlier_boot AND NOT overtaken;

-- What `log` detectors report: `current_matches`, and as history those of an earlier boot.
CREATE VIEW reportable_matches AS SELECT * FROM current_matches UNION ALL SELECT * FROM matches WHERE earlier_boot;

-- `matches` of the stacks' patterns, with the pattern's name.
CREATE VIEW named_matches AS SELECT n.name AS pattern, m.* FROM named_patterns n JOIN matches m USING (signature);

-- Whether all pods of a component are healthy, per node and, under '', in the whole cluster.
CREATE TABLE settled_components AS
SELECT node, component, min(healthy) AS settled FROM pods WHERE healthy IS NOT NULL AND node != '' GROUP BY 1, 2
UNION ALL
SELECT '', component, min(healthy) FROM pods WHERE healthy IS NOT NULL GROUP BY 2;

-- The ids of pods that are Ready or have Succeeded.
CREATE VIEW healthy_pods AS SELECT object FROM pods WHERE healthy;

-- The ids of pods that are known not to be.
CREATE VIEW unhealthy_pods AS SELECT object FROM pods WHERE NOT healthy;
