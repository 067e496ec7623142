//! Certificates for a test of TLS.

use crate::ScratchProject;

/// An authority, its certificates for `localhost` and for a client, its lists before and after revoking the
/// first, and two self-signed certificates: one such as PostgreSQL's manual makes, and one with no extensions.
/// Also one that the server's own signed, and a key that has lost its line breaks.
const CERTIFICATES: &str = "set -e
    new() { name=$1; shift; openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 \
        -keyout $name.key -out $name.crt \"$@\"; }
    new ca -subj /CN=authority
    new own -subj /CN=localhost
    issued='-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE'
    new server -subj /CN=server $issued -addext subjectAltName=DNS:localhost
    new client -subj /CN=client $issued
    new forged -subj /CN=forged -CA server.crt -CAkey server.key -addext basicConstraints=CA:FALSE
    tr '\n' ' ' < client.key > flattened.key
    cp own.key bare.key; openssl req -new -key bare.key -subj /CN=localhost | openssl x509 -req -key bare.key -out bare.crt
    printf '[ca]\ndefault_ca=c\n[c]\ndatabase=index\ncrlnumber=number\ndefault_md=sha256\ndefault_crl_days=2\n' > ca.cnf
    touch index; echo 01 > number; mkdir lists
    ca() { openssl ca -config ca.cnf -cert ca.crt -keyfile ca.key \"$@\"; }
    ca -gencrl -out clean.crl; ca -revoke server.crt; ca -gencrl -out lists/revoked.crl
    chmod -R a+rX .";

pub fn certificates() -> ScratchProject {
    let folder = ScratchProject::empty();
    let made =
        std::process::Command::new("sh").args(["-c", CERTIFICATES]).current_dir(folder.root()).output();
    assert!(made.as_ref().is_ok_and(|it| it.status.success()), "the tests need OpenSSL 3: {made:?}");
    folder
}
