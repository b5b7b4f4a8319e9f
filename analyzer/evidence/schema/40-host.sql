-- One row per PCI function and node.
CREATE TABLE pci_devices (
  source INTEGER, line INTEGER, node TEXT DEFAULT '',
  address TEXT,  -- 0000:3b:00.0
  class TEXT,    -- 0302
  vendor TEXT,   -- 10de
  device TEXT,
  name TEXT,
  is_gpu INTEGER,
  driver TEXT, driver_line INTEGER,  -- '' if unbound, NULL if unknown
  iommu_group TEXT,                  -- '' if none, NULL if unknown
  vfs_enabled INTEGER, vfs_total INTEGER,
  link_width INTEGER, max_link_width INTEGER,
  link_line INTEGER,                 -- of the link's state; like driver_line, it is in `source`
  revision TEXT,                     -- ff if the function does not answer
  is_vf INTEGER,                     -- an SR-IOV virtual function, which is not counted as a GPU
  secondary_bus TEXT,                -- of a bridge: 0000:3b
  is_vfio INTEGER DEFAULT 0,                   -- bound to vfio-pci or to a variant, such as nvgrace_gpu_vfio_pci
  mdevs INTEGER, mdev_types INTEGER  -- how many mediated devices it has, and how many types it offers
);

-- One row per GPU that the driver lists.
CREATE TABLE gpus (
  source INTEGER, line INTEGER, node TEXT DEFAULT '',
  gpu_index INTEGER, address TEXT, uuid TEXT, name TEXT, memory_mib INTEGER, driver_version TEXT
);

-- Fields of nvidia-smi's output, under the path that `-q` gives them, such as `Remapped Rows/Pending`. The table's
-- error column is `ECC Errors/Volatile/Uncorrectable`; links and MIG devices are `NVLink/0` and `MIG Device/0`.
CREATE TABLE gpu_fields (
  source INTEGER, line INTEGER, node TEXT DEFAULT '',
  gpu TEXT,  -- its address, or else its UUID or index; '' in an excerpt that does not say
  path TEXT, value TEXT,
  time INTEGER  -- when nvidia-smi ran: its host's local time, read as UTC
);

-- Xid and SXid events: one row per node, GPU, code and boot.
CREATE TABLE xids (
  source INTEGER, line INTEGER, node TEXT DEFAULT '',
  type TEXT,  -- Xid or SXid
  address TEXT, code INTEGER, count INTEGER, message TEXT, earlier_boot INTEGER, first_time INTEGER, time INTEGER,
  uuid TEXT,
  reporter TEXT,      -- kernel, device-plugin, fabric-manager, exporter or event
  pid INTEGER, process TEXT,
  fatal INTEGER,      -- the message says so
  caused_by INTEGER,  -- the earlier Xid that the message names
  first_line INTEGER, last_line INTEGER,
  boot INTEGER,       -- tells the boots and loads of the driver in one source apart
  first_clock INTEGER, clock INTEGER  -- seconds by its source's own stamps, even if those have no year or count from the boot
);

-- The kernel's reports of an oops, a lockup or a hung task: the last of each kind, boot and module.
CREATE TABLE kernel_traces (
  source INTEGER, line INTEGER, node TEXT DEFAULT '',
  kind TEXT,     -- oops, lockup or hung task
  process TEXT,  -- '' if the first line names none
  module TEXT, function TEXT, frame_line INTEGER,  -- of the first frame in one of NVIDIA's modules; '' if there is none
  count INTEGER, earlier_boot INTEGER, time INTEGER
);

-- The span of each host log that has time stamps. Syslog's have no year, and count from the start of a leap year.
CREATE TABLE host_logs (
  source INTEGER, line INTEGER, node TEXT DEFAULT '',
  has_year INTEGER,  -- the two times are Unix times
  newest INTEGER,    -- of its lines
  boot INTEGER       -- of the latest boot that it shows; NULL if it shows none
);

-- SELinux denials.
CREATE TABLE denials (
  source INTEGER, line INTEGER, node TEXT DEFAULT '',
  permissions TEXT, comm TEXT, path TEXT, name TEXT, scontext TEXT, tcontext TEXT, tclass TEXT,
  permissive INTEGER,  -- NULL where the kernel does not say
  count INTEGER, time INTEGER,
  source_type TEXT, target_type TEXT,  -- of the two contexts: container_t
  earlier_boot INTEGER
);

-- Loaded kernel modules.
CREATE TABLE modules (source INTEGER, line INTEGER, node TEXT DEFAULT '', name TEXT, use_count INTEGER, used_by TEXT);

-- Facts about a host. One value each: kernel, os, hostname, cmdline, dmi, hypervisor, boot_time, selinux, secure_boot,
-- driver_version, driver_flavor, cuda_version, attached_gpus, iommu_groups and mdev_bus (counts), nvidia_smi_path
-- ('' if not found), smi_time, installer_time, report_time, fabric_manager (its unit's state), vfio_ids, and sysctls and sysfs files under their own
-- names. Several: device_node, device_label, process, package, cdi_device, framebuffer (the PCI device that holds it).
CREATE TABLE host_facts (source INTEGER, line INTEGER, node TEXT DEFAULT '', name TEXT, value TEXT);

-- Runtime handlers in containerd's and CRI-O's configuration.
CREATE TABLE runtime_handlers (
  source INTEGER, line INTEGER, node TEXT DEFAULT '',
  runtime TEXT,  -- containerd, crio or docker
  name TEXT, binary TEXT, is_default INTEGER
);

-- Scalars of configuration files on hosts.
CREATE TABLE config_values (
  source INTEGER, line INTEGER, node TEXT DEFAULT '',
  program TEXT,  -- containerd, crio, docker, toolkit or cdi
  path TEXT,     -- dotted, without quotes
  key TEXT,      -- the last part of the path
  value TEXT
);

-- Prometheus samples; `labels` is a JSON object.
CREATE TABLE metrics (source INTEGER, line INTEGER, node TEXT DEFAULT '', name TEXT, labels TEXT, value REAL);
