"""Writes nats.conf and user.creds into the current folder.

They are for a new operator with one account and one user, as NATS's own tool
would make them. Debian does not have that tool.
"""

import base64
import binascii
import json
import os
import subprocess
from pathlib import Path

ED25519_KEY_HEADER = bytes.fromhex("302e020100300506032b657004220420")
NO_LIMITS = {"subs": -1, "data": -1, "payload": -1}


def as_nkey(data: bytes) -> str:
    checksum = binascii.crc_hqx(data, 0).to_bytes(2, "little")
    return base64.b32encode(data + checksum).decode().rstrip("=")


def as_part(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class Key:
    def __init__(self, letter: str) -> None:
        """The letter begins its public form, and says whose it is."""
        kind, secret = (ord(letter) - ord("A")) << 3, os.urandom(32)
        self.file = letter + ".der"
        Path(self.file).write_bytes(ED25519_KEY_HEADER + secret)
        public = subprocess.check_output(
            ["openssl", "pkey", "-inform", "DER", "-in", self.file,
             "-pubout", "-outform", "DER"])[-32:]
        self.public = as_nkey(bytes([kind]) + public)
        self.seed = as_nkey(bytes([144 | kind >> 5, kind << 3 & 255]) + secret)

    def issue(self, subject: "Key", **nats: object) -> str:
        head = {"typ": "JWT", "alg": "ed25519-nkey"}
        claims = {"iss": self.public, "sub": subject.public,
                  "nats": nats | {"version": 2}}
        text = ".".join(as_part(json.dumps(part).encode())
                        for part in (head, claims))
        Path("unsigned").write_text(text)
        return text + "." + as_part(subprocess.check_output(
            ["openssl", "pkeyutl", "-sign", "-rawin", "-keyform", "DER",
             "-inkey", self.file, "-in", "unsigned"]))


operator, account, user = Key("O"), Key("A"), Key("U")
limits = NO_LIMITS | {"conn": -1}
Path("nats.conf").write_text(f"""
operator: "{operator.issue(operator, type="operator")}"
resolver: MEMORY
resolver_preload: {{
  {account.public}: "{operator.issue(account, type="account", limits=limits)}"
}}
""")
Path("user.creds").write_text(f"""-----BEGIN NATS USER JWT-----
{account.issue(user, type="user", **NO_LIMITS)}
------END NATS USER JWT------

-----BEGIN USER NKEY SEED-----
{user.seed}
------END USER NKEY SEED------
""")
