"""A real SMTP server on loopback, which insists on STARTTLS and a password."""

import ipaddress
import ssl
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from pathlib import Path
from urllib.parse import quote

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.servers.processes import eventually, free_port

HOST = "127.0.0.1"
USER, PASSWORD = "yard@example.org", "p@ss/word#1"  # Both need percent-encoding.


@dataclass
class MailServer:
    port: int
    certificate: Path
    received: list = field(default_factory=list)

    def url(self, password=PASSWORD, scheme="smtp+tls"):
        return f"{scheme}://{quote(USER, safe='')}:{quote(password, safe='')}@{HOST}:{self.port}"

    def next_mail(self):
        eventually(lambda: self.received)
        return self.received.pop(0)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802 - aiosmtpd's name for the hook.
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def _check_password(server, session, envelope, mechanism, given):
    return AuthResult(success=given == (USER.encode(), PASSWORD.encode()), handled=False)


def _write_self_signed(certificate_file, key_file):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Test mail server")
    now, pem = datetime.now(UTC), serialization.Encoding.PEM
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(HOST))]), False)
        .sign(key, hashes.SHA256())
    )
    certificate_file.write_bytes(certificate.public_bytes(pem))
    key_file.write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )


@contextmanager
def smtp_server(folder):
    server, key_file = MailServer(free_port(), folder / "certificate.pem"), folder / "key.pem"
    _write_self_signed(server.certificate, key_file)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(server.certificate, key_file)
    controller = Controller(
        server,
        hostname=HOST,
        port=server.port,
        ready_timeout=30,
        tls_context=tls,
        require_starttls=True,
        auth_required=True,
        authenticator=_check_password,
    )
    controller.start()
    try:
        yield server
    finally:
        controller.stop()
