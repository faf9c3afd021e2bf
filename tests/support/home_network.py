"""Lets Chromium meet the lamp as it would on a home network, with nothing leaving loopback."""

import ssl

# To Chromium this name is another machine, so a plain HTTP page there gets no microphone.
LAMP_NAME = "lampd-test.local"
ON_LOOPBACK = [
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAMP_NAME} 127.0.0.1, MAP localhost 127.0.0.1, "
    "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def trusting(state_dir):
    """A strict TLS client that trusts this lamp's certificate, and no other."""
    context = ssl.create_default_context(cafile=state_dir / "https-certificate.pem")
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    return context
