"""Which files hold keys and passwords, and so are never shown or sent."""

import re

_KEY_FOLDERS = frozenset({".aws", ".azure", ".gnupg", ".kube", ".ssh", ".secrets"})
_KEY_FILE = re.compile(
    r"""(?:
        \.env(?:rc|[._-].*)? | .*\.env
      | id_(?:rsa|dsa|ecdsa|ed25519)(?:[._-](?:sk|pub|old|bak))*
      | .*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|asc|ovpn|secrets?|tfvars|tfstate)
      | [._](?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|s3cfg|vault-token)
      | (?:.*[._-])?(?:credentials?|secrets?|passwords?|api[_-]?keys?|service[_-]?account)
        (?:(?:[._-].*)?\.(?:json|ya?ml|toml|ini|cfg|conf|txt|xml|csv|properties))?
      | kubeconfig
    )(?:\.(?:bak|backup|old|orig)|~)?""",
    re.VERBOSE | re.DOTALL,
)
_SAMPLES = (".example", ".sample", ".template", ".dist")
# Code that only looks for the header closes its string right after it.
_PRIVATE_KEY = re.compile(rb"""PRIVATE KEY(?: BLOCK)?-----(?!["'`])|PRIVATE KEY-----\W{1,40}[\w+/]{40}""")


def is_key_name(name: str, is_folder: bool) -> bool:
    name = name.lower()
    if is_folder:
        return name in _KEY_FOLDERS
    return bool(_KEY_FILE.fullmatch(name)) and not name.endswith(_SAMPLES)


def holds_a_key(content: bytes) -> bool:
    return bool(_PRIVATE_KEY.search(content))
