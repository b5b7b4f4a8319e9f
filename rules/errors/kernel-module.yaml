program: The NVIDIA kernel module
stage: driver
references: [https://github.com/NVIDIA/open-gpu-kernel-modules]
errors:
  - id: driver.module-not-built-for-kernel
    log:
      - 'Module (?P<module>nvidia[\w-]*) not found in directory (?P<directory>\S+)'
      - 'could not find module by name=''(?P<module>nvidia[\w-]*)'''
      - 'modinfo: ERROR: Module (?P<module>nvidia) not found'
      - '(?:FATAL|ERROR): Module (?P<module>nvidia[\w-]*) not found'
    unless_later: 'Done, now waiting for signal|NVIDIA-SMI [\d.]+ +Driver Version'
    title: No NVIDIA kernel module is installed for the running kernel
    means: >-
      {{module}} is not under /lib/modules for this kernel. After a kernel update the module was not rebuilt by DKMS or
      its package was not upgraded, or it was never built.
    next: Install the kernel's headers and rebuild or reinstall the driver, or boot the previous kernel.
    on_node: uname -r; dkms status; find /lib/modules -name 'nvidia*.ko*'
    sample: 'modprobe: FATAL: Module nvidia not found in directory /lib/modules/6.8.0-45-generic'
  - id: driver.module-blacklisted
    log:
      - 'could not (?:find module by name=|insert )''off'''
      - 'Module \S*nvidia\S* is (?:blacklisted|deny-listed)'
    title: The NVIDIA module is blacklisted
    means: A modprobe.d file or the kernel command line blacklists it or aliases it to off, as prime-select intel does.
    next: Remove that entry and rebuild the initramfs.
    on_node: grep -rE 'blacklist nvidia|alias nvidia\S* off' /etc/modprobe.d /lib/modprobe.d; cat /proc/cmdline
    sample: 'modprobe: ERROR: could not insert ''off'': Unknown symbol in module, or unknown parameter (see dmesg)'
  - id: driver.module-for-other-kernel
    log:
      - 'could not insert (?:module )?\S*nvidia\S*: (?:Exec format error|Invalid module format)'
      - 'nvidia\w*: (?:version magic .* should be|disagrees about version of symbol module_layout)'
      - 'Kernel module load error: (?:Exec format error|Invalid module format)'
    certain: true
    title: The NVIDIA module was built for another kernel than the running one
    means: >-
      Its version magic or symbol versions do not match: it was compiled against other kernel headers, or with another
      compiler or configuration.
    next: Reinstall the running kernel's headers and rebuild the module.
    on_node: uname -r; modinfo -F vermagic nvidia
    sample: 'modprobe: ERROR: could not insert ''nvidia'': Exec format error'
  - id: driver.module-dependency-missing
    log: 'nvidia(?:[_-](?:drm|modeset|uvm|vgpu.vfio))?: Unknown symbol (?P<symbol>(?:drm|i2c|ipmi|backlight|acpi_video|ecc|crypto|vfio|mdev|__?drm)\w*)'
    title: A kernel module that the NVIDIA driver depends on is missing
    means: >-
      {{symbol}} comes from a module (drm, i2c_core, ipmi_msghandler, video, vfio) that is not loaded or not installed.
      Minimal cloud kernels keep those in an extra package.
    next: Install linux-modules-extra or kernel-modules-extra for this kernel, and load the module.
    sample: 'nvidia: Unknown symbol ipmi_create_user (err -2)'
  - id: driver.module-symbols-unresolved
    log:
      - 'could not insert (?:module )?\S*nvidia(?:[_-](?:uvm|drm|modeset|vgpu.vfio))?(?:\.ko)?''?: Unknown symbol'
      - 'nvidia[_-](?:uvm|modeset|drm): (?:Unknown symbol|disagrees about version of symbol) (?:nv|nvidia)'
      - 'nvidia[_-](?:modeset|uvm): Version mismatch'
    title: An NVIDIA module has symbols that the kernel cannot resolve
    means: The kernel log names them.
    causes:
      - The NVIDIA modules are of two driver versions, one still loaded or left in the initramfs
      - A module that it depends on, such as drm, is not installed
    next: Read the symbols, and list the installed modules.
    on_node: sudo dmesg | grep -i 'symbol' | tail; find /lib/modules/"$(uname -r)" -name 'nvidia*.ko*'
    sample: 'modprobe: ERROR: could not insert ''nvidia_uvm'': Unknown symbol in module, or unknown parameter (see dmesg)'
  - id: driver.gds-module-fails
    log: 'could not insert (?:module )?\S*nvidia[_-]fs\S*: |nvidia[_-]fs: (?:Unknown symbol|disagrees about|module using GPL-only)'
    title: The GPUDirect Storage module nvidia-fs does not fit the loaded driver
    means: >-
      nvidia-fs 2.17.5 and later needs the open kernel modules, and must be built against the driver that is loaded.
    next: Use the open kernel modules and rebuild nvidia-fs, or turn GDS off.
    on_node: cat /proc/driver/nvidia/version
    sample: 'insmod: ERROR: could not insert module nvidia-fs.ko: Unknown symbol in module'
  - id: driver.module-finds-no-device
    log:
      - 'could not insert (?:module )?\S*nvidia(?:[_-]current)?(?:\.ko)?''?: No such device'
      - 'Kernel module load error: No such device'
    title: The NVIDIA module finds no GPU that it can take
    means: It unloads itself when no device is left after probing. The kernel log says why.
    causes:
      - nouveau or vfio-pci is bound to the GPU
      - This driver version or module type does not support the GPU
      - The machine or VM has no NVIDIA GPU
    next: See the GPU and its current driver.
    on_node: lspci -nnk -d 10de:; sudo dmesg | grep NVRM | tail
    sample: 'modprobe: ERROR: could not insert ''nvidia'': No such device'
  - id: driver.module-loading-forbidden
    log: 'could not insert (?:module )?\S*nvidia\S*: Operation not permitted'
    title: The kernel forbids loading the NVIDIA module
    means: The load was refused before the module ran.
    causes:
      - Secure Boot's lockdown rejects an unsigned module
      - kernel.modules_disabled or LoadPin is set
      - The command ran without root, or in an unprivileged container
    next: Check the lockdown state.
    on_node: mokutil --sb-state; cat /sys/kernel/security/lockdown; sysctl kernel.modules_disabled
    sample: 'insmod: ERROR: could not insert module /opt/nvidia.ko: Operation not permitted'
  - id: driver.no-gpu-on-bus
    log: 'NVRM: No NVIDIA (?:GPU|graphics adapter|PCI devices) found'
    unless_later: 'NVRM: loading NVIDIA'
    stage: hardware
    title: The kernel sees no NVIDIA GPU on the PCI bus
    means: >-
      The module found no NVIDIA device at all. The machine or instance type has no GPU, it is not passed through to
      this VM, or it is disabled in the BIOS, unpowered or badly seated.
    next: List the bus. Keep the driver off nodes without a GPU.
    on_node: 'lspci -nn -d 10de:'
    sample: 'NVRM: No NVIDIA GPU found.'
  - id: driver.gpu-held-by-other-driver
    log: 'NVRM: GPU (?P<gpu>\S+) is already bound to (?P<owner>vfio-pci|pci-stub|nova\w*|nvidiafb|pciback|nvgrace\w+)'
    title: Another driver is bound to the GPU, so NVIDIA's cannot take it
    means: '{{owner}} claimed {{gpu}} first, by an ids= option, a driver_override or an earlier passthrough set-up.'
    with: 'No NVIDIA (?:devices|graphics adapter) probed|No such device|NVIDIA-SMI has failed'
    fix:
      - text: See what binds the GPU.
        on_node: lspci -nnk -d 10de:; grep -rE 'vfio|pci-stub' /etc/modprobe.d /proc/cmdline
      - {text: 'If the GPU is not meant for a VM, remove that binding.', node: reboot}
    sample: |
      NVRM: GPU 0000:41:00.0 is already bound to vfio-pci.
      NVRM: No NVIDIA devices probed.
  - id: driver.probe-not-called
    log: 'NVRM: No NVIDIA (?:devices|graphics adapter) probed'
    unless_later: 'NVRM: loading NVIDIA'
    title: Another driver owns every GPU, so NVIDIA's probed none
    means: The kernel offers a device to one driver only.
    causes:
      - nouveau is loaded and not blacklisted
      - vfio-pci holds the GPUs for passthrough
    next: See which driver is in use.
    on_node: 'lspci -nnk -d 10de:'
    sample: 'NVRM: No NVIDIA devices probed.'
  - id: driver.gpu-not-supported-by-version
    log: 'installed in this system is not supported by the(?:\s*$| NVIDIA)|NVRM: in this system is not supported by the'
    unless_later: 'NVRM: loading NVIDIA'
    title: This driver version does not support the GPU
    means: The GPU's PCI ID is not in the driver's list.
    causes:
      - The GPU is newer than the driver
      - It is a vGPU, which needs the GRID guest driver
      - The driver is a vGPU host or other special build
    next: Look up the PCI ID in the driver's supported products, and install a driver that has it.
    on_node: 'lspci -nn -d 10de:'
    sample: 'NVRM: installed in this system is not supported by the'
  - id: driver.vgpu-needs-proprietary
    log: 'NVRM: The NVIDIA vGPU \S+ \(PCI ID'
    certain: true
    explains: [driver.proprietary-modules-required]
    title: The open kernel modules do not support this vGPU
    means: A guest of this vGPU generation needs the proprietary modules of the GRID guest driver.
    next: Use the proprietary kernel modules. Before operator v25.3.0, that is driver.useOpenKernelModules=false.
    set: {driver.kernelModuleType: proprietary}
    when: operator >= v25.3.0
    sample: 'NVRM: The NVIDIA vGPU 0000:02:00.0 (PCI ID: 10de:1eb8)'
  - id: driver.open-modules-refuse-geforce
    log: 'Open nvidia\.ko is only ready for use on Data Center GPUs'
    certain: true
    explains: [gpu.init-adapter-failed]
    title: These early open kernel modules refuse GeForce and workstation GPUs
    means: Before 545 the open modules take such GPUs only with NVreg_OpenRmEnableUnsupportedGpus=1.
    next: Upgrade the driver, or use the proprietary modules.
    sample: 'NVRM: Open nvidia.ko is only ready for use on Data Center GPUs.'
  - id: driver.gsp-firmware-missing
    log: 'Direct firmware load for (?P<file>nvidia/[\d.]+/gsp(?:_tu10x|_ga10x|_ad10x)?\.bin) failed with error -2'
    with: 'RmInitAdapter failed|No devices were found|No firmware image found'
    unless_later: 'NVIDIA-SMI [\d.]+ +Driver Version|Done, now waiting for signal'
    explains: [gpu.init-adapter-failed]
    certain: true
    title: The driver's GSP firmware file is missing
    means: >-
      The kernel cannot find {{file}} under /lib/firmware. The firmware package is not installed or is of another
      version, or the initramfs or the firmware search path lacks it.
    next: Install the firmware of this driver version, and rebuild the initramfs.
    on_node: ls /lib/firmware/nvidia/*/; cat /sys/module/firmware_class/parameters/path
    sample: |
      nvidia 0000:41:00.0: Direct firmware load for nvidia/550.90.07/gsp_ga10x.bin failed with error -2
      NVRM: GPU 0000:41:00.0: RmInitAdapter failed! (0x61:0x56:1697)
  - id: driver.gsp-firmware-version
    log: 'NVRM: .*version mismatch: got version [\d.]+, expected version'
    explains: [gpu.init-adapter-failed]
    certain: true
    title: The GSP firmware is of another version than the kernel module
    means: The module and gsp_*.bin must come from the same driver release.
    next: Reinstall the driver so that both match.
    sample: 'NVRM: _kgspFwContainerVerifyVersion: GSP firmware image version mismatch: got version 535.54.03, expected version 535.86.05'
  - id: gpu.gsp-not-reset
    log: 'unexpected WPR2 already up'
    stage: hardware
    explains: [gpu.init-adapter-failed]
    title: The GPU was not reset since its firmware last ran
    means: >-
      GSP's protected memory region (WPR2) is still up from an earlier boot of the firmware: a crash, a failed first
      start, or a VM or driver that left the GPU without a reset.
    next: Reset the GPU or power-cycle the host. If it comes back, read the first failure before this line.
    node: power-cycle
    sample: 'NVRM: _kgspBootGspRm: unexpected WPR2 already up, cannot proceed with booting GSP'
  - id: gpu.firmware-boot-timeout
    log: 'failed to wait for GFW[ _](?:boot|BOOT)|FSP secure boot partition timed out|failed to wait for bar firewall to lower'
    stage: hardware
    explains: [gpu.init-adapter-failed]
    title: The GPU's own boot firmware does not finish
    means: >-
      The driver waits for the GPU's firmware to complete its start, and it does not: the GPU is in a bad state after a
      reset or a power fault, or the VBIOS or board is faulty.
    next: Power-cycle the host. If it stays, have the vendor check the VBIOS and the GPU.
    node: power-cycle
    sample: 'NVRM: kgspWaitForGfwBootOk_TU102: failed to wait for GFW boot complete: 0x65 VBIOS version 94.02.5C.00.02'
  - id: gpu.vbios-too-old-for-cc
    log: 'FSP boot cmds failed\. RM cannot boot'
    stage: hardware
    explains: [gpu.init-adapter-failed]
    title: The GPU's security processor (FSP) refuses to boot the driver's firmware
    means: On Hopper and later the FSP starts GSP, and did not accept the command.
    causes:
      - The VBIOS firmware is too old for confidential computing
      - A GPU in confidential mode was initialised a second time without persistence mode or a reset
    next: >-
      Compare the VBIOS with the deployment guide's minimum outside confidential mode, and ask the server's vendor for
      an update.
    driver_tool: nvidia-smi --query-gpu=name,vbios_version --format=csv
    sample: 'NVRM: kfspSendBootCommands_GH100: FSP boot cmds failed. RM cannot boot.'
  - id: gpu.confidential-mode-mismatch
    log: '(?:CPU|GPU) does not support confidential compute|GPU confidential compute capability is not enabled'
    stage: hardware
    explains: [gpu.init-adapter-failed]
    certain: true
    title: The GPU's confidential computing mode does not match the machine
    means: >-
      A GPU with CC mode on works only in a confidential VM (TDX, SEV-SNP), and such a VM needs a GPU with CC mode on.
    next: Set the GPU's CC mode to fit, with NVIDIA's gpu-admin-tools on the host, and reset it.
    sample: 'NVRM: confComputeConstructEngine_IMPL: CPU does not support confidential compute.'
  - id: gpu.spdm-session-fails
    log: 'libspdm_check_crypto_backend: Error|libspdm expects LKCA but found stubs|NVRM: .*SPDM.*(?:failed|cannot boot)'
    stage: hardware
    explains: [gpu.init-adapter-failed]
    title: The driver cannot set up its encrypted (SPDM) session with the GPU
    means: >-
      In confidential mode it needs the kernel's crypto modules (ecdsa_generic, ecdh) loaded before it, and a GPU that
      was reset since the last session.
    next: Load those modules before nvidia, enable persistence mode, and restart the VM.
    sample: 'libspdm_check_crypto_backend: Error - libspdm expects LKCA but found stubs!'
  - id: gpu.vbios-unreadable
    log: 'Failed to copy vbios to system memory|failed to extract VBIOS image from ROM|did not find valid ROM signature|failed to parse FWSEC ucode from VBIOS'
    stage: hardware
    explains: [gpu.init-adapter-failed]
    title: The driver cannot read the GPU's VBIOS
    means: The ROM is corrupt, or a VM is not given it, as with a passed-through boot or laptop GPU.
    next: In a VM, supply the ROM file. On bare metal, power-cycle, then have the VBIOS checked.
    sample: 'NVRM: GPU 0000:01:00.0: Failed to copy vbios to system memory.'
  - id: gpu.interrupts-unavailable
    log:
      - 'NVRM: .*(?:Failed to enable MSI-X|No interrupts of any type are available|Can.t find an IRQ for your NVIDIA card|request_irq\(\) failed|Tried to get IRQ \d+, but another driver)'
      - 'NVIDIA Kernel detected an interrupt issue|ERROR_IRQ_ISSUE|Interrupt request issue'
    stage: hardware
    explains: [gpu.init-adapter-failed]
    title: The GPU gets no interrupt (MSI-X or IRQ)
    means: >-
      The driver could not set up interrupts: nouveau touched a vGPU first, MSI is off (pci=nomsi, noapic, acpi=off), or
      the hypervisor or BIOS gives none.
    next: Blacklist nouveau, remove such kernel parameters, and reboot.
    on_node: cat /proc/cmdline; lsmod | grep nouveau
    sample: 'NVRM: GPU 0000:02:00.0: Failed to enable MSI-X.'
  - id: gpu.registers-claimed
    log: 'NVRM: request_mem_region failed for'
    stage: hardware
    explains: [gpu.missing-from-driver]
    title: Another driver has claimed the GPU's memory region
    means: >-
      A framebuffer driver (efifb, simplefb, nvidiafb) or nouveau holds the BAR, or the BIOS gave overlapping addresses.
    next: See who holds it.
    on_node: sudo grep -iE 'fb|nouveau|nvidia' /proc/iomem
    sample: 'NVRM: request_mem_region failed for 16M @ 0xf6000000. This can'
  - id: gpu.bar-resize-failed
    log: 'NVRM: .*(?:Failed to re-allocate BAR1|Fatal Error while attempting to resize PCIe BARs)'
    stage: hardware
    explains: [gpu.missing-from-driver]
    title: The driver cannot resize the GPU's BAR for lack of address space
    means: Resizable BAR needs a large 64-bit MMIO window from the firmware.
    next: Enable Above 4G Decoding in the BIOS, or set NVreg_EnableResizableBar=0.
    sample: 'NVRM: FATAL: Failed to re-allocate BAR1.'
  - id: gpu.dma-unusable
    log:
      - 'NVRM: .*(?:DMA address not in addressable range of device|Cannot configure the device for DMA|Failed to create a DMA mapping)'
      - 'nvidia \S+ swiotlb buffer is full'
    stage: hardware
    explains: [gpu.init-adapter-failed]
    title: The GPU cannot map system memory for DMA
    means: >-
      The memory lies beyond what the GPU can address, or the bounce buffer (swiotlb) or IOMMU space is used up, as with
      memory encryption (SME, SEV) or over 1 TB of RAM.
    next: Enable the IOMMU, enlarge swiotlb=, or turn memory encryption off.
    on_node: cat /proc/cmdline; sudo dmesg | grep -iE 'swiotlb|iommu|encryption' | head
    sample: 'NVRM: GPU 0000:41:00.0: DMA address not in addressable range of device (0x10000000000, 0x0-0xffffffffff)'
  - id: gpu.power-state-stuck
    log: '(?:nvidia|vfio-pci) \S+ (?:Unable to change power state from D3\w* to D0|can.t change power state from D3\w* to D0|Refused to change power state)'
    stage: hardware
    generic: true
    title: The GPU does not wake from its D3 power state
    means: It does not answer on the bus after runtime power management or a reset put it to sleep.
    next: Power-cycle the host. If it recurs, set pcie_port_pm=off, or disable_idle_d3=1 for vfio-pci.
    node: power-cycle
    sample: 'nvidia 0000:01:00.0: Unable to change power state from D3cold to D0, device inaccessible'
  - id: gpu.removed-while-in-use
    log: 'NVRM: Attempting to remove (?:minor )?device \S+ with non-zero usage count'
    stage: hardware
    title: The GPU was unbound from the driver while a process had it open
    means: >-
      The unbind, as for passthrough, hangs until every client closes the device: nvidia-persistenced, a display server,
      DCGM or a workload.
    next: Stop what holds the GPU before unbinding it.
    on_node: sudo fuser -v /dev/nvidia*
    sample: 'NVRM: Attempting to remove device 0000:41:00.0 with non-zero usage count!'
  - id: gpu.excluded-by-parameter
    log: 'open\(\) not permitted for excluded GPU'
    certain: true
    title: The GPU is excluded by a module parameter
    means: NVreg_ExcludedGpus lists its UUID.
    next: Remove it from that option and reload the driver.
    on_node: grep -r ExcludedGpus /etc/modprobe.d /proc/driver/nvidia/params
    sample: 'NVRM: GPU 0000:41:00.0: open() not permitted for excluded GPU-1f'
  - id: vgpu.vf-needs-iommu
    log: 'Aborting probe for VF \S+ since IOMMU is not present'
    stage: iommu
    certain: true
    title: The IOMMU is off, so the vGPU's virtual functions cannot be used
    means: SR-IOV vGPU needs VT-d or AMD-Vi enabled in the BIOS and the kernel.
    next: Enable it in the BIOS, add intel_iommu=on on Intel, and reboot.
    node: reboot
    sample: 'NVRM: Aborting probe for VF 0000:41:00.4 since IOMMU is not present on the system.'
  - id: driver.suspend-without-services
    log: 'PreserveVideoMemoryAllocations module parameter is set\. System Power Management attempted without'
    severity: warning
    certain: true
    title: Suspend fails because the driver's suspend services are not enabled
    means: With NVreg_PreserveVideoMemoryAllocations the driver must be told through nvidia-suspend.service.
    next: Enable the services.
    on_node: sudo systemctl enable nvidia-suspend nvidia-resume nvidia-hibernate
    sample: 'NVRM: GPU 0000:01:00.0: PreserveVideoMemoryAllocations module parameter is set. System Power Management attempted without driver procfs suspend interface.'
  - id: driver.ibt-unsupported
    log: 'Missing ENDBR: _nv\d+rm'
    title: The driver is too old for Indirect Branch Tracking
    means: Kernels from 5.18 enforce IBT on recent Intel CPUs, and older proprietary modules are not built for it.
    next: Upgrade the driver, or boot with ibt=off.
    sample: 'traps: Missing ENDBR: _nv011430rm+0x0/0x10 [nvidia]'
  - id: driver.coherent-memory-not-online
    log:
      - 'NUMA: (?:Failed to (?:online|probe|change the state of)|Probing memory failed|Onlining range)|failed to online memory'
      - 'NVRM: .*(?:numa memblock size of zero|Failing GPU memory onlining)'
    title: The GPU's coherent memory cannot be brought online as a NUMA node
    means: >-
      On Grace Hopper and POWER9 the kernel must add it as movable memory. A udev rule or the default onlining policy
      got there first, or the kernel lacks the support.
    fix:
      - {text: See how new memory is brought online., on_node: cat /sys/devices/system/memory/auto_online_blocks}
      - {text: 'Add memhp_default_state=online_movable to the kernel''s arguments, and disable other memory hotplug rules.', node: reboot}
    sample: 'nvidia-persistenced: device 0009:01:00.0 - failed to online memory.'
  - id: driver.persistenced-finds-no-device
    log:
      - 'Failed to query NVIDIA devices\. Please ensure that the NVIDIA device files'
      - 'nvidia-persistenced failed to initialize'
    title: nvidia-persistenced cannot open any GPU
    means: The daemon is the first program to use the driver, so it is the first to fail.
    causes:
      - The kernel module is not loaded, or failed to initialise the GPU
      - /dev/nvidia* is missing or not accessible to its user
      - Another instance holds its PID file
    next: Read the kernel's messages and the daemon's.
    on_node: sudo journalctl -b | grep -E 'NVRM|nvidia-persistenced' | tail -20
    sample: 'nvidia-persistenced failed to initialize. Check syslog for more details.'
  - harmless: 'nvidia: (?:module verification failed|loading out-of-tree module taints|module license)|nvidia_uvm: module uses symbols|Persistence mode is deprecated|Failed to load gsp_log|Direct firmware load for nvidia/\S+/gsp_log'
    means: The kernel notes this of any out-of-tree module, and loads it.
    sample: 'nvidia: module verification failed: signature and/or required key missing - tainting kernel'
  - id: gpu.pci-enable-fails
    log: 'NVRM: pci_enable_device failed|nvidia \S+ can.t enable device: BAR'
    stage: hardware
    explains: [gpu.missing-from-driver]
    title: The kernel cannot enable the GPU, because a BAR has no address
    means: The firmware did not assign the GPU's memory regions, or they collide with another device's.
    next: Enable Above 4G Decoding, or boot with pci=realloc.
    sample: 'NVRM: pci_enable_device failed, aborting'
  - id: gpu.iommu-fault
    log: 'nvidia \S+ AMD-Vi: Event logged \[IO_PAGE_FAULT'
    stage: hardware
    severity: warning
    general: true
    title: The IOMMU blocks the GPU's DMA
    means: With address translation on, peer-to-peer and some other transfers of the GPU fault, and multi-GPU jobs hang.
    next: Boot with iommu=pt, or turn the IOMMU and ACS off on bare metal.
    node: reboot
    sample: 'nvidia 0000:41:00.0: AMD-Vi: Event logged [IO_PAGE_FAULT domain=0x000f address=0xc0139068 flags=0x0020]'
  - id: driver.major-number-taken
    log: 'NVRM: register_chrdev(?:_region)?\(\) failed|nvidia\w*: exports duplicate symbol|Nvlink Core is being initialized.*failed'
    title: Another NVIDIA module is already loaded
    means: A second copy, under another name or version, holds the driver's device number or symbols.
    next: Remove the other driver installation and reboot.
    on_node: lsmod | grep -i nv
    sample: 'NVRM: register_chrdev() failed!'
  - id: driver.host-memory-exhausted
    log: '(?:nvidia-smi|nvidia-persiste\w*|nv_open_q|nvidia-containe\w*): page allocation failure|NVRM: failed to allocate (?:page table|vmap|memory)'
    severity: warning
    title: The driver cannot allocate host memory
    means: The node's memory is used up or too fragmented for the contiguous blocks that initialising a GPU needs.
    next: Free or compact memory, and enable persistence mode so that GPUs are initialised once.
    on_node: free -h; cat /proc/buddyinfo
    sample: 'nvidia-smi: page allocation failure: order:4, mode:0x40cc0(GFP_KERNEL|__GFP_COMP)'
  - id: driver.drm-holds-module
    log: '[Mm]odule nvidia_drm is in use|FATAL: Module nvidia\w* is in use'
    title: The NVIDIA module is in use and cannot be unloaded
    means: A display server, the console through nvidia-drm, the persistence daemon or a GPU process holds it.
    next: Stop what holds it, or reboot.
    on_node: sudo fuser -v /dev/nvidia* /dev/dri/*
    sample: 'modprobe: FATAL: Module nvidia_drm is in use.'
  - id: driver.module-compression-unsupported
    log: 'decompression failed with status \d+'
    with: 'could not insert \S*nvidia\S* Invalid argument'
    generic: true
    title: The kernel cannot decompress the NVIDIA module
    means: DKMS compressed it with xz options that the kernel's own decompressor does not support.
    next: Upgrade DKMS and rebuild the module.
    sample: |
      modprobe: ERROR: could not insert 'nvidia': Invalid argument
      decompression failed with status 6
  - id: driver.device-nodes-not-created
    log: '(?:could not|[Ff]ailed to|Unable to) open (?:the device file )?\S*/dev/nvidia(?:ctl|-uvm|\d+)\S*.*(?:No such file|No such device)|/dev/nvidia(?:ctl|0|-uvm)\S* (?:does not exist|No such file)'
    title: The NVIDIA device files do not exist
    means: >-
      /dev/nvidia* is created on first use by nvidia-modprobe or a root process, and a container has only those that it
      was given.
    causes:
      - The kernel module, or nvidia-uvm, is not loaded
      - nvidia-modprobe is not installed, and nothing created them at boot
      - The container was given no GPU
    next: Run nvidia-smi as root on the host, and look again.
    driver_tool: nvidia-smi -L; ls -l /dev/nvidia*
    sample: 'kernel driver does not appear to be running on this host (gpu-1): /dev/nvidia0 does not exist'
  - id: driver.probe-skipped
    log: 'The NVIDIA probe routine was not called for \d+ device'
    unless: 'is already bound to vfio-pci'
    unless_later: 'NVRM: loading NVIDIA'
    title: Another driver took the GPU before NVIDIA's
    means: The kernel offers a device to one driver only.
    causes:
      - nouveau is loaded and not blacklisted
      - vfio-pci or pci-stub holds the GPU for passthrough
    next: See which driver is in use.
    on_node: 'lspci -nnk -d 10de:'
    sample: 'NVRM: The NVIDIA probe routine was not called for 1 device(s).'
  - id: driver.display-engine-fails
    log: 'Failed to allocate NvKmsKapiDevice|nvidia-modeset: ERROR: GPU:\d+: (?:Idling display engine timed out|Failed to (?:allocate|initialize))'
    severity: warning
    title: The driver's display part cannot use the GPU
    means: This mostly follows another fault.
    causes:
      - 'The GPU failed to initialise or has hung: an RmInitAdapter failure or an Xid comes first'
      - The GPU has no display engine, which is harmless for compute
    next: Read the driver's lines before this one.
    on_node: sudo dmesg | grep -E 'NVRM|nvidia' | tail -30
    general: true
    sample: '[drm:nv_drm_load [nvidia_drm]] *ERROR* [nvidia-drm] [GPU ID 0x00000100] Failed to allocate NvKmsKapiDevice'
