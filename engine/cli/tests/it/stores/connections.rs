//! One URL, at each place where a user can give it.

use quern_testkit::{PgBouncer, ScratchPostgres, ScratchProject, certificates};
use serde_json::json;

use crate::harness::{command, finish};

#[test]
fn a_url_with_several_hosts_and_the_system_s_authorities_serves_a_source_and_the_state() {
    let database = ScratchPostgres::with("CREATE TABLE t AS SELECT 7 AS n");
    let authority = certificates();
    let pooler = PgBouncer::with_tls(&database.url, &authority, "server", "pool_mode = transaction");
    let port = reqwest::Url::parse(&pooler.url).unwrap().port().unwrap();
    // The certificate is not for the first name.
    let hosts = pooler.url.replace(&format!(":{port}/"), &format!(":{port},localhost:{port}/"));
    let url =
        format!("{hosts}?hostaddr=127.0.0.1,127.0.0.1&sslrootcert=system&target_session_attrs=read-write");
    let project = ScratchProject::with_config(&format!("store: {{ url: '{url}' }}\n"));
    let run = |roots: &str, arguments: &[&str]| {
        let mut quern = command(&project);
        finish(quern.env("SSL_CERT_FILE", authority.path(roots)).env_remove("SSL_CERT_DIR").args(arguments))
    };

    let refused = run("own.crt", &["add", &url]);
    assert!(refused.status != 0 && refused.stderr.contains("UnknownIssuer"), "{refused:?}");
    let added = run("ca.crt", &["add", &url]);
    assert_eq!(added.status, 0, "{added:?}");
    assert_eq!(run("ca.crt", &["sql", "SELECT n FROM t", "--json"]).json()["rows"], json!([[7]]));
    assert_eq!(database.count("SELECT count(*) FROM traces"), 1);
}
