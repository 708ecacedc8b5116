import asyncio
import os
import ssl
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta

import pytest
import trustme
import truststore

from netplay.relays.faults import Cause
from netplay.relays.socket import client
from netplay.relays.socket import tls as our_tls
from tests.netplay.relays.fakes import FakeBroker
from tests.netplay.relays.players import TOPIC, finding_for, player
from tools.scripted import PROGRAM


async def test_wss_works_with_the_roots_in_ssl_cert_file(tls, trusted):
    async with FakeBroker(tls) as broker, player(broker) as ann:
        ann.pool.publish(TOPIC, b"sealed twice")
        await ann.hears(b"sealed twice")


async def test_a_self_signed_relay_is_named_and_not_trusted(tls):
    async with FakeBroker(tls) as broker, player(broker, up=0) as ann:
        await ann.until(lambda: ann.pool.all_failed)
    assert f"127.0.0.1:{broker.port}: certificate not trusted" in ann.pool.no_relay_trouble().message
    assert broker.visits == []


async def test_a_certificate_for_another_name_is_not_trusted(authority, trusted):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("relay.example.org").configure_cert(tls)
    async with FakeBroker(tls) as broker:
        assert (await finding_for(broker.url)).fault.cause is Cause.CERTIFICATE


async def test_where_python_has_no_roots_the_systems_are_used_and_still_verify(tls, trusted, monkeypatch):
    paths = ssl.get_default_verify_paths()._replace(cafile=None)
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
    assert isinstance(our_tls.tls_context(), truststore.SSLContext)
    stranger = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(stranger)
    async with FakeBroker(tls) as known, FakeBroker(stranger) as unknown:
        assert (await finding_for(known.url)).fault is None
        assert (await finding_for(unknown.url)).fault.cause is Cause.CERTIFICATE


async def test_an_ssl_cert_file_that_is_missing_is_named(tls, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    async with FakeBroker(tls) as broker:
        assert "SSL_CERT_FILE names no file" in str((await finding_for(broker.url)).fault)


async def fault_with_a_certificate_valid_from(authority, days):
    begins = datetime.now(UTC) + timedelta(days)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate = authority.issue_cert("127.0.0.1", not_before=begins, not_after=begins + timedelta(90))
    certificate.configure_cert(context)
    async with FakeBroker(context) as broker:
        return (await finding_for(broker.url)).fault


async def test_an_expired_certificate_is_named_with_the_date_that_it_was_judged_by(authority, trusted):
    fault = await fault_with_a_certificate_valid_from(authority, days=-100)
    assert fault.cause is Cause.CERTIFICATE and f"out of date, if today is {date.today()}" in str(fault)
    assert "operator" in fault.advice and "If that date is wrong" in fault.advice


async def test_one_that_is_not_valid_yet_is_blamed_on_my_date(authority, trusted):
    fault = await fault_with_a_certificate_valid_from(authority, days=100)
    assert fault.cause is Cause.CLOCK and f"it says {date.today()}" in str(fault)


@pytest.fixture
def system_check(monkeypatch):
    """Makes truststore's call to the system raise an error."""

    def fail_with(error):
        def check(*_, **__):
            raise error

        monkeypatch.setattr(client, "tls_context", lambda: truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        monkeypatch.setattr(sys.modules["truststore._api"], "_verify_peercerts_impl", check)

    return fail_with


@pytest.mark.parametrize("code", [0x800B0101, -67818], ids=["Windows", "macOS"])
async def test_the_systems_own_word_for_expired_is_understood(tls, trusted, system_check, code):
    error = ssl.SSLCertVerificationError("not within its validity period by the current system clock")
    error.verify_code, error.verify_message = code, str(error)
    system_check(error)
    async with FakeBroker(tls) as broker:
        fault = (await finding_for(broker.url)).fault
    assert fault.cause is Cause.CERTIFICATE and "out of date, if today is" in str(fault)


async def test_a_failure_of_the_systems_check_is_named(tls, trusted, system_check, caplog):
    system_check(error := ssl.SSLError("No trust results are available"))
    async with FakeBroker(tls) as broker:
        fault = (await finding_for(broker.url)).fault
    assert "the system's certificate check failed" in str(fault) and error.args[-1] in str(fault)
    assert (broker.visits, caplog.text) == ([], "")


async def test_so_is_a_check_that_will_not_load(tls, trusted, monkeypatch):
    paths = ssl.get_default_verify_paths()._replace(cafile=None)
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
    monkeypatch.setitem(sys.modules, "truststore", None)
    async with FakeBroker(tls) as broker:
        assert (await finding_for(broker.url)).fault.cause is Cause.CERTIFICATE_CHECK


async def test_an_ssl_cert_file_that_holds_other_roots_is_pointed_at(trusted):
    stranger = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(stranger)
    async with FakeBroker(stranger) as broker:
        assert "SSL_CERT_FILE is set" in (await finding_for(broker.url)).fault.advice


@pytest.mark.parametrize("variable", ["SSLKEYLOGFILE", "SSL_CERT_DIR", "OPENSSL_CONF", "OPENSSL_MODULES"])
async def test_a_variable_that_names_what_is_gone_does_no_harm(tls, trusted, tmp_path, variable):
    environment = {**os.environ, variable: str(tmp_path / "gone" / "file")}
    async with FakeBroker(tls) as broker:
        command = [*PROGRAM, "doctor", "--relay", broker.url]
        done = await asyncio.to_thread(subprocess.run, command, env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
