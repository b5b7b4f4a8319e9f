"""Every way to log in, against a loopback TLS server."""

import json
import os
import pty
import socket
import subprocess
import sys
import time
from base64 import b64encode
from pathlib import Path
from typing import Any

import pytest

from support.api_run import Collector
from support.apiserver import TOKEN, ApiServer
from support.binary import write_files
from support.certificates import new_certificate
from support.loopback import Exchange, LoopbackServer, refusal
from support.proxies import http_proxy, socks_proxy

V1 = "client.authentication.k8s.io/v1"


def plugin(folder: Path, status: str, **fields: Any) -> dict[str, Any]:
    """`status` is a Python expression, in which `run` counts the plugin's runs. Each is noted in the file `runs`."""
    script = f"""#!{sys.executable} -IS
import json, os, sys, time
info = json.loads(os.environ["KUBERNETES_EXEC_INFO"])
with open("{folder}/runs", "a+") as runs:
    print(json.dumps({{"info": info, "args": sys.argv[1:], "region": os.getenv("REGION"), "tty": os.isatty(0)}}), file=runs)
    runs.seek(0)
    run = len(runs.readlines())
print("enter the code ABCD", file=sys.stderr)
def after(seconds): return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() + seconds))
print(json.dumps({{"kind": "ExecCredential", "apiVersion": info["apiVersion"], "status": {status}}}))
"""
    (write_files(folder, {"bin/login": script}) / "bin/login").chmod(0o755)
    return {"exec": {"apiVersion": V1, "command": "bin/login", "interactiveMode": "IfAvailable"} | fields}


def plugin_runs(folder: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (folder / "runs").read_text().splitlines()]


def test_token_and_banner(api: ApiServer, collect: Collector) -> None:
    api.kubeconfig(server=api.url.replace("//", "//name:in-the-url@"))
    collect.whole_bundle()
    assert f"Context test, server {api.url}, user tester" in collect.stderr


@pytest.mark.parametrize("embedded", [True, False])
def test_client_certificate(api: ApiServer, collect: Collector, embedded: bool) -> None:
    issued = api.authority.issue("alice")
    files = {"client-certificate": issued.file, "client-key": issued.key}
    if embedded:
        api.kubeconfig({f"{name}-data": b64encode(file.read_bytes()).decode() for name, file in files.items()})
    else:
        relative = {name: file.name for name, file in files.items()}
        api.kubeconfig(relative, certificate_authority_data=None, certificate_authority=api.authority.file.name)
    api.accepts = lambda asked: asked.client_name() == "alice"
    collect.whole_bundle(cwd="/")


@pytest.mark.parametrize(
    ("user", "header"),
    [
        ({"username": "bob", "password": "pw"}, "Basic Ym9iOnB3"),
        ({"auth-provider": {"name": "oidc", "config": {"id-token": TOKEN}}}, f"Bearer {TOKEN}"),
        ({"token": TOKEN, "exec": {"apiVersion": V1, "command": "never-run"}}, f"Bearer {TOKEN}"),
    ],
)
def test_other_fixed_credentials(api: ApiServer, collect: Collector, user: dict[str, Any], header: str) -> None:
    api.kubeconfig(user)
    api.accepts = lambda asked: asked.headers["Authorization"] == header
    collect.whole_bundle()


def test_token_file_wins_and_is_read_again_when_it_rotates(api: ApiServer, collect: Collector, tmp_path: Path) -> None:
    token_file = tmp_path / "token"
    token_file.write_text("first\r\n")
    api.kubeconfig({"token": "outdated", "tokenFile": "token"})

    def accepts(asked: Exchange) -> bool:
        with api.lock:
            if "/log" in asked.path and token_file.read_text().startswith("first"):
                token_file.write_text(TOKEN)
            return asked.headers["Authorization"] == "Bearer " + token_file.read_text().strip()

    api.accepts = accepts
    collect.whole_bundle()
    assert {one.headers["Authorization"] for one in api.seen} == {"Bearer first", f"Bearer {TOKEN}"}


def test_merged_files_and_contexts(api: ApiServer, collect: Collector, monkeypatch: pytest.MonkeyPatch) -> None:
    config = api.config({"tokenFile": "token"})
    first = {"current-context": "broken", "contexts": [{"name": "broken", "context": {"cluster": "absent"}}]}
    first["clusters"] = config.pop("clusters")
    config["clusters"] = [{"name": "loopback", "cluster": {"server": "https://127.0.0.1:1"}}]
    files = {"a/config": json.dumps(first), "b/config": json.dumps(config), "b/token": TOKEN, "empty": ""}
    write_files(api.folder, files)
    monkeypatch.setenv("KUBECONFIG", "absent::empty:a/config:b/config")
    assert 'cluster "absent"' in collect.error()
    assert "one of: broken, test" in collect.error("--context", "typo")
    collect.whole_bundle("--context", "test")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_home_kubeconfig_saved_on_windows(
    api: ApiServer, collect: Collector, monkeypatch: pytest.MonkeyPatch, encoding: str
) -> None:
    text = json.dumps(api.config(), indent="\t").replace("\n", "\r\n")
    write_files(api.folder, {".kube/config": text.encode(encoding)})
    monkeypatch.delenv("KUBECONFIG")
    collect.whole_bundle()


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (None, "No such file"),
        ("", "no kubeconfig names a cluster"),
        (f"users:\n- user: {{token: {TOKEN}\n", "config:3: not valid YAML"),
        ("kind: Pod\n", "is not a kubeconfig"),
    ],
)
def test_bad_kubeconfig(collect: Collector, tmp_path: Path, content: str | None, expected: str) -> None:
    write_files(tmp_path, {} if content is None else {"config": content})
    assert expected in collect.error("--kubeconfig", "config")
    assert len(collect.stderr.splitlines()) == 1


def test_refused_credentials(api: ApiServer, collect: Collector) -> None:
    api.kubeconfig({"token": "expired-token"})
    assert 'does not accept the credentials of user "tester"' in collect.error()
    api.kubeconfig({"auth-provider": {"name": "oidc", "config": {"id-token": "expired-token"}}})
    assert "run any kubectl command" in collect.error()


def test_closed_port(api: ApiServer, collect: Collector) -> None:
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        api.kubeconfig(server=f"https://127.0.0.1:{unused.getsockname()[1]}")
        assert "cannot reach https://127.0.0.1" in collect.error()


@pytest.mark.parametrize("version", [V1, V1 + "beta1"])
def test_plugin_gets_what_kubectl_gives(api: ApiServer, collect: Collector, version: str) -> None:
    user = plugin(api.folder, repr({"token": TOKEN}), apiVersion=version, args=["a b", "$HOME;"],
                  env=[{"name": "REGION", "value": "north"}], provideClusterInfo=True)  # fmt: skip
    api.kubeconfig(user, extensions=[{"name": "client.authentication.k8s.io/exec", "extension": {"audience": "x"}}])
    collect.whole_bundle(cwd="/", env=os.environ | {"REGION": "south"})
    assert "enter the code ABCD" in collect.stderr
    [run] = plugin_runs(api.folder)
    assert (run["args"], run["region"], run["info"]["apiVersion"]) == (["a b", "$HOME;"], "north", version)
    cluster = api.config()["clusters"][0]["cluster"] | {"config": {"audience": "x"}}
    assert run["info"]["spec"] == {"interactive": False, "cluster": cluster}


def test_plugin_gets_the_terminal(api: ApiServer, collect: Collector) -> None:
    api.kubeconfig(plugin(api.folder, repr({"token": TOKEN}), interactiveMode="Always"))
    assert "run from a terminal" in collect.error()
    ours, theirs = pty.openpty()
    with open(ours, "rb"), open(theirs, "rb") as terminal:
        collect.whole_bundle("--yes", stdin=terminal)
    [run] = plugin_runs(api.folder)
    assert run["tty"] and run["info"]["spec"]["interactive"]


def test_plugin_gives_a_certificate(api: ApiServer, collect: Collector) -> None:
    issued = api.authority.issue("carol")
    status = {"clientCertificateData": issued.file.read_text(), "clientKeyData": issued.key.read_text()}
    api.kubeconfig(plugin(api.folder, repr(status)))
    api.accepts = lambda asked: asked.client_name() == "carol"
    collect.whole_bundle()


def test_plugin_runs_again_when_its_token_expires(api: ApiServer, collect: Collector) -> None:
    api.kubeconfig(plugin(api.folder, '{"token": f"t{run}", "expirationTimestamp": after(2 if run == 1 else 900)}'))
    api.accepts = lambda _: True
    api.misbehave("GET /apis$", lambda asked: time.sleep(2.5) or api.behave(asked))
    collect.whole_bundle()
    assert {one.headers["Authorization"] for one in api.requests("/pods")} == {"Bearer t2"}


def test_plugin_runs_once_more_when_its_token_is_revoked(api: ApiServer, collect: Collector) -> None:
    api.kubeconfig(plugin(api.folder, '{"token": f"t{run}"}'))
    api.accepts = lambda asked: asked.headers["Authorization"] == "Bearer t2" or asked.path in ("/api", "/apis")
    collect.whole_bundle()
    assert len(plugin_runs(api.folder)) == 2


def test_plugin_is_not_run_for_ever(api: ApiServer, collect: Collector) -> None:
    api.kubeconfig(plugin(api.folder, '{"token": f"token-{run}"}'))
    assert "does not accept the credentials" in collect.error()
    assert len(plugin_runs(api.folder)) == 2


@pytest.mark.parametrize(
    ("status", "fields", "expected"),
    [
        ("sys.exit(3)", {}, "failed with exit code 3"),
        (f"sys.exit(print({TOKEN!r}))", {}, "did not print an ExecCredential"),
        ("{}", {}, "neither a token nor a certificate"),
        ('{"token": "a\\nX-Other: b"}', {}, "line break"),
        ("time.sleep(60)", {}, "did not finish in time"),
        ("{}", {"command": "no-such-plugin", "installHint": "Install it\nlike so"}, "Install it like so"),
    ],
)
def test_plugin_fails(api: ApiServer, collect: Collector, status: str, fields: dict[str, str], expected: str) -> None:
    api.kubeconfig(plugin(api.folder, status, **fields))
    assert expected in collect.error("--timeout", "1s" if "sleep" in status else "1m")
    assert not api.seen


def test_kubectls_plugin_policy_is_obeyed(api: ApiServer, collect: Collector) -> None:
    api.kubeconfig(plugin(api.folder, repr({"token": TOKEN})))
    policy = "credentialPluginPolicy: Allowlist\ncredentialPluginAllowlist: [{command: %s}]"
    write_files(api.folder, {".kube/kuberc": policy % "other"})
    assert "does not allow the login plugin" in collect.error()
    assert not (api.folder / "runs").exists()
    write_files(api.folder, {".kube/kuberc": policy % "login"})
    collect.whole_bundle(env=os.environ | {"PATH": str(api.folder / "bin")})


def test_impersonation(api: ApiServer, collect: Collector) -> None:
    extra = {"example.com/scope": ["view"]}
    api.kubeconfig({"token": TOKEN, "as": "dave", "as-uid": "7", "as-groups": ["a", "b"], "as-user-extra": extra})
    collect.whole_bundle("--as", "erin")
    assert "user tester as erin" in collect.stderr
    names = ["User", "Uid", "Group", "Extra-example.com%2Fscope"]
    for one in api.seen:
        assert [one.headers.get_all(f"Impersonate-{name}") for name in names] == [["erin"], ["7"], ["a", "b"], ["view"]]


def test_path_prefix(api: ApiServer, collect: Collector) -> None:
    api.prefix = "/k8s/clusters/c-1"
    api.kubeconfig(server=api.url + api.prefix + "/")
    collect.whole_bundle()


def test_tls_server_name(collect: Collector, tmp_path: Path) -> None:
    with ApiServer(tmp_path, names=("DNS:kubernetes.test",)) as api:
        assert "cannot connect securely" in collect.error("--kubeconfig", api.kubeconfig())
        assert not api.seen
        collect.whole_bundle("--kubeconfig", api.kubeconfig(tls_server_name="kubernetes.test"))
        assert {one.headers["Host"] for one in api.seen} == {f"127.0.0.1:{api.port}"}


def test_only_the_clusters_authority_is_trusted(api: ApiServer, collect: Collector) -> None:
    system_trusts_it = os.environ | {"SSL_CERT_FILE": str(api.authority.file)}
    other = new_certificate(api.folder, "other-ca")
    api.kubeconfig(certificate_authority_data=None, certificate_authority=str(other.file))
    assert "cannot connect securely" in collect.error(env=system_trusts_it)
    api.kubeconfig(certificate_authority_data=None)
    assert "cannot connect securely" in collect.error()
    assert not api.seen
    collect.whole_bundle(env=system_trusts_it)
    api.kubeconfig(certificate_authority_data=None, insecure_skip_tls_verify=True)
    collect.whole_bundle()


def test_ssl_cert_dir_names_the_systems_folders(api: ApiServer, collect: Collector, tmp_path: Path) -> None:
    write_files(tmp_path, {"trusted/ca.pem": api.authority.file.read_text()})
    subprocess.run(["openssl", "rehash", tmp_path / "trusted"], check=True)
    api.kubeconfig(certificate_authority_data=None)
    collect.whole_bundle(env=os.environ | {"SSL_CERT_DIR": f"{tmp_path / 'missing'}:{tmp_path / 'trusted'}"})


@pytest.mark.parametrize("source", ["proxy-url", "https proxy-url", "HTTPS_PROXY"])
def test_http_proxy(api: ApiServer, collect: Collector, source: str) -> None:
    tls = api.authority.issue("proxy", "IP:127.0.0.1").server_context() if source.startswith("https") else None
    with http_proxy(api.port, tls) as proxy:
        url = f"{'https' if tls else 'http'}://me:proxy-word@127.0.0.1:{proxy.port}"
        api.kubeconfig(server="https://inner.test:6443", tls_server_name="api.cluster.test",
                       proxy_url=None if source == "HTTPS_PROXY" else url)  # fmt: skip
        variables = {"HTTPS_PROXY": url, "NO_PROXY": "api.cluster.test"} if source == "HTTPS_PROXY" else {"NO_PROXY": "*"}
        collect.whole_bundle(env=os.environ | variables)
    assert {(one.line, one.headers["Authorization"]) for one in proxy.seen} == {("CONNECT inner.test:6443", None)}
    assert {one.headers["Proxy-Authorization"] for one in proxy.seen} == {"Basic bWU6cHJveHktd29yZA=="}
    assert not any(one.headers["Proxy-Authorization"] for one in api.seen)


@pytest.mark.parametrize("url", ["ftp://me:proxy-word@127.0.0.1:1", "http://me:proxy-word@127.0.0.1:port"])
def test_a_bad_proxy_address_is_not_quoted(api: ApiServer, collect: Collector, url: str) -> None:
    api.kubeconfig(proxy_url=url)
    line = collect.error()
    assert "the proxy's address" in line and "proxy-word" not in line


def test_socks_proxy_resolves_the_name(api: ApiServer, collect: Collector) -> None:
    with socks_proxy(api.port) as (port, names):
        api.kubeconfig(server="https://api.cluster.test", proxy_url=f"socks5://127.0.0.1:{port}")
        collect.whole_bundle()
    assert names == {b"api.cluster.test"}


def test_loopback_servers_bypass_the_environments_proxy(api: ApiServer, collect: Collector) -> None:
    with http_proxy(api.port) as proxy:
        collect.whole_bundle(env=os.environ | {"https_proxy": f"http://127.0.0.1:{proxy.port}"})
    assert not proxy.seen


def test_redirects_are_not_followed(api: ApiServer, collect: Collector) -> None:
    with LoopbackServer(api.behave, api.tls) as elsewhere:
        api.misbehave("/log|/exec", refusal(307, headers={"Location": f"https://127.0.0.1:{elsewhere.port}/"}))
        gaps = collect.bundle().gaps
    assert gaps and all("redirect" in gap["detail"] for gap in gaps)
    assert not elsewhere.seen


def test_a_token_that_the_server_repeats_is_not_shown(api: ApiServer, collect: Collector) -> None:
    api.misbehave("", lambda asked: asked.send(f"<p>bad value {TOKEN}\x1b[2J</p>".encode(), 400))
    line = collect.error()
    assert "bad value [REDACTED]" in line and "\x1b" not in line


def test_credentials_are_not_sent_in_the_clear(api: ApiServer, collect: Collector) -> None:
    api.accepts = lambda _: True
    with LoopbackServer(api.behave) as plain:
        api.kubeconfig(server=f"http://127.0.0.1:{plain.port}")
        collect.whole_bundle()
    assert {one.headers["Authorization"] for one in plain.seen} == {None}
