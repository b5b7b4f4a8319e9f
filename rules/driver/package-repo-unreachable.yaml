id: driver.package-repo-unreachable
title: The driver container cannot reach its package repositories
severity: critical
stage: driver
detect:
  - log:
      - 'Temporary failure resolving .(?P<host>[\w.-]+)'
      - 'Could not resolve (?:host: |proxy: |'')(?P<host>[\w-]+\.[\w.-]+)'
      - '(?:Could not|Unable to|Cannot initiate the) connect(?:ion)? to (?P<host>[\w.-]+):(?:\d+|https?)\b'
      - '(?:Failed to fetch|Err:\d+) \w+://(?P<host>[\w.-]+).*(?:Connection (?:failed|timed out)|Could not handshake|NOSPLIT|Certificate verification failed|40[37] +(?:Forbidden|Proxy)|50[234] +\w)'
      - 'Curl error \((?:5|6|7|28|35|56|60)\).* for \w+://(?P<host>[\w.-]+)'
      - 'Failed (?:to )?connect to (?P<host>[\w.-]+)(?: port |:)\d+'
    in: [driver]
    with: ['Updating the package cache', 'Failed to fetch', 'Failed to download metadata', 'NVIDIA Software Installer']
    unless_later: &got_further ['Installing Linux kernel module files', ':driver_compiling', ':driver_loading', ':driver_ready']
    where: &still_failing NOT EXISTS (SELECT 1 FROM tails WHERE source = m.source AND from_end < 2 AND text REGEXP 'Proceeding with Linux kernel|Installing Linux kernel headers')
    confidence: confirmed
    detail: Downloads from {{host}} fail.
  - log:
      - 'Failed to update package cache'
      - 'failed to reach RHEL package repositories'
      - 'failed to update the dnf metadata cache'
      - '(?:Error: )Failed to (?:download metadata|synchronize cache) for repo'
      - 'Cannot find a valid baseurl for repo'
      - 'Connection (?:failed|timed out) \[IP: '
      - 'E: Failed to fetch \S+/dists/\S+\s+404\s+Not Found'
    in: [driver]
    unless: ['Status code: 403 for https://cdn\.redhat\.com', 'Unable to find a match: (elfutils|kernel)', 'NO_PUBKEY', 'EXPKEYSIG']
    unless_later: *got_further
    where: *still_failing
    confidence: likely
    detail: The package index could not be downloaded. On RHEL, a missing subscription is the other possible reason.
explains: [driver.kernel-headers-unavailable]
why: >-
  The pod has no network access to the repositories, as behind a proxy or firewall or in an air-gapped cluster. The
  driver container downloads kernel packages each time it starts. Without DNS, a proxy setting or a local mirror that
  fails. apt often only warns, and the script then stops at "Could not resolve Linux kernel version".
fix:
  - text: Check DNS and outbound access from a pod on that node. The host's own access says little about a pod's.
  - or: Behind a proxy, name it for the driver container. Add NO_PROXY and no_proxy if it must not serve all hosts.
    add:
      driver.env:
        - {name: HTTPS_PROXY, value: '{{proxy}}'}
        - {name: HTTP_PROXY, value: '{{proxy}}'}
        - {name: https_proxy, value: '{{proxy}}'}
        - {name: http_proxy, value: '{{proxy}}'}
  - or: >-
      Without internet access, name a ConfigMap with a mirror's repository file. Put its CA in another, named in
      driver.certConfig.name.
    set: {driver.repoConfig.configMapName: '{{configmap}}'}
find:
  proxy: {text: the proxy's URL, on_node: 'grep -ri _proxy /etc/environment /etc/systemd/system/*.service.d'}
  configmap: {text: your ConfigMap, command: '{{kubectl}} -n {{operator_namespace}} get configmaps'}
verify:
  text: The driver pod on the node becomes Ready.
  ready: driver
references:
  - https://github.com/NVIDIA/gpu-operator/issues/411
  - https://github.com/NVIDIA/gpu-operator/issues/616
  - https://github.com/NVIDIA/gpu-operator/issues/255
tests:
  - name: DNS fails and the kernel lookup follows
    fires: true
    says: archive.ubuntu.com
    files:
      driver.log: |
        Updating the package cache...
        W: Failed to fetch http://archive.ubuntu.com/ubuntu/dists/jammy/InRelease  Temporary failure resolving 'archive.ubuntu.com'
        Could not resolve Linux kernel version
  - name: dnf gets no metadata
    fires: true
    confidence: likely
    files:
      driver.log: |
        Error: Failed to download metadata for repo 'ubi-8-baseos': Cannot download repomd.xml
  - name: a mirror works although the default archive fails
    fires: false
    files:
      driver.log: |
        W: Failed to fetch http://archive.ubuntu.com/ubuntu/dists/jammy/InRelease  Could not connect to archive.ubuntu.com:80
        Proceeding with Linux kernel version 5.15.0-91-generic
  - name: Red Hat refuses the subscription
    fires: false
    files:
      driver.log: |
        - Status code: 403 for https://cdn.redhat.com/content/dist/rhel8/8/x86_64/baseos/os/repodata/repomd.xml
        Error: Failed to download metadata for repo 'rhel-8-for-x86_64-baseos-rpms'
  - name: apt gives the reason on a line of its own
    fires: true
    files:
      driver.log: |
        Err:1 http://mirror.example.com/ubuntu noble InRelease
          Connection failed [IP: 192.0.2.7 80]
        Could not resolve Linux kernel version
  - name: the mirror has no index
    fires: true
    files:
      driver.log: |
        E: Failed to fetch http://mirror.example.com/ubuntu/dists/noble/main/binary-amd64/Packages  404  Not Found
