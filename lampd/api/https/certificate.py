"""Makes, stores and renews the lamp's certificate. Importing this module loads cryptography."""

import os
import ssl
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from lampd.api.https.names import Name
from lampd.errors import BadInput, Unavailable
from lampd.files import is_shared, write_whole

CERTIFICATE_FILE = "https-certificate.pem"
KEY_FILE = "https-key.pem"

# No browser's limit on a certificate of the owner's own is shorter than 398 days.
_LIFETIME = timedelta(days=397)
_RENEW_BEFORE = timedelta(days=30)
# A phone's clock may be a little behind the lamp's.
_BACKDATED = timedelta(days=1)
# A Pi has no battery for its clock. One that shows a time before this is surely wrong.
_EARLIEST = datetime(2026, 6, 1, tzinfo=UTC)
_MOST_NAMES = 64
_PEM = serialization.Encoding.PEM


class Damaged(Unavailable):
    """The stored certificate cannot be used, so a new one must be made."""


@dataclass(frozen=True)
class Certificate:
    public: x509.Certificate
    key: ec.EllipticCurvePrivateKey
    names: tuple[Name, ...]
    context: ssl.SSLContext

    @property
    def fingerprint(self) -> str:
        return self.public.fingerprint(hashes.SHA256()).hex(":").upper()

    @property
    def starts(self) -> datetime:
        return self.public.not_valid_before_utc

    @property
    def ends(self) -> datetime:
        return self.public.not_valid_after_utc

    def is_due(self, now: datetime) -> bool:
        return now >= self.ends - _RENEW_BEFORE

    def is_ahead_of(self, now: datetime) -> bool:
        """Returns whether it has yet to start, by a clock that may be right."""
        return _EARLIEST <= now < self.starts


def read_certificate(folder: Path) -> Certificate | None:
    """Returns the stored certificate, or None if there is none yet. Raises `Damaged`."""
    file, key_file = folder / CERTIFICATE_FILE, folder / KEY_FILE
    if not os.access(file, os.F_OK):
        return None
    try:
        public = x509.load_pem_x509_certificate(file.read_bytes())
        public.verify_directly_issued_by(public)
        key = serialization.load_pem_private_key(key_file.read_bytes(), None)
        if not isinstance(key, ec.EllipticCurvePrivateKey):
            raise TypeError("The key is not of the kind that lampd makes.")
        names = public.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.minimum_version = ssl.TLSVersion.TLSv1_2
        context.options |= ssl.OP_NO_RENEGOTIATION
        context.load_cert_chain(file, key_file)  # it checks that the two belong together
        return Certificate(public, key, tuple(name.value for name in names), context)
    except Exception as error:  # the faults that cryptography finds share no base class
        cause = f"The certificate {file} or its key is damaged."
        raise Damaged(cause, "lampd makes a new one when it starts.") from error


def make_certificate(
    folder: Path, names: Sequence[Name], now: datetime, last: Certificate | None
) -> Certificate:
    """Stores and returns a new certificate, which keeps the key and the names of the last one.

    A lamp that goes back to an earlier address then needs no new one, and no new warning.
    """
    key = last.key if last else ec.generate_private_key(ec.SECP256R1())
    all_names = list(dict.fromkeys([*names, *(last.names if last else ())]))[:_MOST_NAMES]
    public = _signed(key, all_names, max(now, _EARLIEST) - _BACKDATED)
    as_text = (_PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    mode = 0o660 if is_shared(folder) else 0o600  # for the same readers as the token has
    try:
        write_whole(folder / KEY_FILE, [key.private_bytes(*as_text).decode()], mode=mode)
        write_whole(folder / CERTIFICATE_FILE, [public.public_bytes(_PEM).decode()], mode=mode)
    except BadInput as error:
        raise Unavailable(
            f"Cannot store a certificate. {error}",
            "Make room there, and check that lampd may write to it.",
        ) from error
    if stored := read_certificate(folder):
        return stored
    raise Unavailable(f"The new certificate has gone from {folder}.", "lampd will try again.")


def _signed(
    key: ec.EllipticCurvePrivateKey, names: Sequence[Name], starts: datetime
) -> x509.Certificate:
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "lampd")])
    covered = [x509.DNSName(n) if isinstance(n, str) else x509.IPAddress(n) for n in names]
    usage = x509.KeyUsage(
        digital_signature=True,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        key_cert_sign=False,
        crl_sign=False,
        encipher_only=False,
        decipher_only=False,
    )
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(starts)
        .not_valid_after(starts + _LIFETIME)
        # It is no authority, so a device that trusts it trusts it for no other site.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(usage, critical=True)
        # iOS refuses a certificate that lacks either of these two.
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectAlternativeName(covered), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
