-- One row per PCI function. The last listing that knows its driver gives the line; the others fill its gaps.
CREATE INDEX pci_devices_by_address ON pci_devices (node, address);
CREATE TEMP TABLE merged_pci AS
SELECT source, line, node, address, class, vendor, device, name, is_gpu, driver, driver_line, iommu_group, vfs_enabled,
  vfs_total, link_width, max_link_width, link_line, revision, is_vf, secondary_bus, 0, mdevs, mdev_types
FROM (
  SELECT source, line, node, address,
    max(class) OVER captures AS class, max(vendor) OVER captures AS vendor, max(device) OVER captures AS device,
    max(name) OVER captures AS name,
    max(is_gpu) OVER captures AND NOT max(is_vf) OVER captures AS is_gpu,
    driver, driver_line,
    coalesce(iommu_group, max(iommu_group) OVER captures) AS iommu_group,
    coalesce(vfs_enabled, max(vfs_enabled) OVER captures) AS vfs_enabled, max(vfs_total) OVER captures AS vfs_total,
    coalesce(link_width, max(link_width) OVER captures) AS link_width,
    max(max_link_width) OVER captures AS max_link_width, link_line,
    coalesce(revision, max(revision) OVER captures) AS revision, max(is_vf) OVER captures AS is_vf,
    max(secondary_bus) OVER captures AS secondary_bus,
    max(mdevs) OVER captures AS mdevs, max(mdev_types) OVER captures AS mdev_types,
    row_number() OVER captures AS place
  FROM pci_devices
  WHERE (node, address) IN (SELECT node, address FROM pci_devices GROUP BY node, address HAVING count(*) > 1)
  WINDOW captures AS (
    PARTITION BY node, address ORDER BY driver IS NULL, link_line IS NULL, class IS NULL, source DESC, line DESC
    ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING))
WHERE place = 1;
DELETE FROM pci_devices WHERE (node, address) IN (SELECT node, address FROM merged_pci);
INSERT INTO pci_devices SELECT * FROM merged_pci;
DROP TABLE merged_pci;
UPDATE pci_devices SET is_vfio = 1 WHERE driver LIKE '%vfio_pci';
CREATE INDEX pci_devices_by_kind ON pci_devices (is_gpu, node);

-- One row per GPU. `-L` gives no address, so it is found by UUID, or else by index.
CREATE INDEX gpus_by_node ON gpus (node, uuid);
CREATE INDEX gpus_by_index ON gpus (node, gpu_index);
UPDATE gpus SET address = coalesce(
  (SELECT min(other.address) FROM gpus other WHERE other.node = gpus.node AND other.uuid = gpus.uuid),
  (SELECT min(other.address) FROM gpus other
   WHERE other.node = gpus.node AND other.gpu_index = gpus.gpu_index AND (other.uuid = gpus.uuid) IS NOT FALSE))
WHERE address IS NULL;

UPDATE gpu_fields SET gpu = coalesce(
  (SELECT min(address) FROM gpus WHERE gpus.node = gpu_fields.node AND uuid = gpu),
  (SELECT min(address) FROM gpus WHERE gpus.node = gpu_fields.node AND gpu_index = gpu), gpu)
WHERE gpu <> '' AND gpu NOT LIKE '%:%';
CREATE INDEX gpu_fields_by_path ON gpu_fields (path, node, gpu, value);
DELETE FROM gpu_fields WHERE rowid IN (
  SELECT f.rowid FROM (
    SELECT path, node, gpu, value, rowid AS newest, max((coalesce(time, 0) << 28) + rowid) FROM gpu_fields
    GROUP BY path, node, gpu, value HAVING count(*) > 1) same
  CROSS JOIN gpu_fields f ON (f.path, f.node, f.gpu, f.value) IS (same.path, same.node, same.gpu, same.value)
  WHERE f.rowid != newest);

CREATE TEMP TABLE merged_gpus AS
SELECT source, line, node, gpu_index, address, uuid, name, memory_mib, driver_version FROM (
  SELECT source, line, node, max(gpu_index) OVER captures AS gpu_index, address, max(uuid) OVER captures AS uuid, name,
    max(memory_mib) OVER captures AS memory_mib,
    coalesce(driver_version, max(driver_version) OVER captures,
      (SELECT value FROM host_facts f WHERE f.name = 'driver_version' AND f.node = gpus.node)) AS driver_version,
    row_number() OVER captures AS place
  FROM gpus
  -- The narrow table shortens names with dots.
  WINDOW captures AS (
    PARTITION BY node, coalesce(address, uuid, gpu_index) ORDER BY name IS NULL, name LIKE '%...%', source DESC, line DESC
    ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING))
WHERE place = 1;
DELETE FROM gpus;
INSERT INTO gpus SELECT * FROM merged_gpus;
DROP TABLE merged_gpus;
