//! What a URL asks of a connection is done, or refused by name.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use quern_core::{ErrorCode, Result};
use quern_sources::{Author, NativeQuery};
use quern_testkit::{PgBouncer, ScratchMongo, ScratchPostgres, ScratchProject, certificates, postgres_url};
use serde_json::json;
use url::Url;

use crate::store::Store;

async fn ping(url: &str, root: &Path) -> Result<Vec<String>> {
    Store::open(json!({"kind": "postgres", "url": url}), root).0.ping().await
}

/// Each case is a query string, and a part of the error or else nothing.
async fn assert_outcomes(url: &str, root: &Path, cases: &[(&str, &str)]) {
    for (query, cause) in cases {
        match ping(&format!("{url}?{query}"), root).await {
            Ok(_) => assert!(cause.is_empty(), "{query} connected"),
            Err(error) => assert!(!cause.is_empty() && error.message.contains(cause), "{query}: {error}"),
        }
    }
}

#[tokio::test]
async fn a_certificate_is_judged_as_libpq_judges_it() {
    let folder = certificates();
    let cases = [
        ("sslmode=require", ""),
        ("sslmode=require&sslrootcert=ca.crt", ""),
        ("sslmode=require&sslrootcert=own.crt", "UnknownIssuer"),
        ("sslrootcert=own.crt", "UnknownIssuer"),
        ("sslmode=require&sslrootcert=missing.crt", "`sslrootcert`"),
        ("sslmode=verify-ca&sslrootcert=ca.crt", ""),
        ("sslmode=verify-full&sslrootcert=ca.crt", "not valid for name"),
        ("sslmode=verify-full&sslrootcert=ca.crt&host=localhost&hostaddr=127.0.0.1", ""),
        ("sslrootcert=system", "UnknownIssuer"),
        ("sslrootcert=ca.crt&sslcrl=clean.crl", ""),
        ("sslrootcert=ca.crt&sslcrl=lists/revoked.crl", "Revoked"),
        ("sslrootcert=ca.crt&sslcrldir=lists", "Revoked"),
        ("sslmode=require&sslcrl=clean.crl", "`sslcrl`"),
        ("ssl_max_protocol_version=TLSv1.2", ""),
        ("ssl_min_protocol_version=TLSv1.3", "ProtocolVersion"),
        ("channel_binding=require", "`channel_binding`"),
    ];
    let issued = PgBouncer::with_tls(&postgres_url(), &folder, "server", "client_tls_protocols = tlsv1.2");
    assert_outcomes(&issued.url, folder.root(), &cases).await;

    let cases = [
        ("sslmode=verify-full&sslrootcert=own.crt&host=localhost&hostaddr=127.0.0.1", ""),
        ("sslmode=verify-full&sslrootcert=own.crt", "not valid for name"),
        ("sslmode=require&sslrootcert=ca.crt", "certificate"),
    ];
    assert_outcomes(&PgBouncer::with_tls(&postgres_url(), &folder, "own", "").url, folder.root(), &cases)
        .await;

    let forged = PgBouncer::with_tls(&postgres_url(), &folder, "forged", "");
    assert_outcomes(&forged.url, folder.root(), &[("sslrootcert=server.crt", "UnknownIssuer")]).await;

    let bare = PgBouncer::with_tls(&postgres_url(), &folder, "bare", "");
    assert_outcomes(&bare.url, folder.root(), &[("", ""), ("sslmode=verify-ca&sslrootcert=bare.crt", "")])
        .await;

    let cases = [
        ("sslcert=client.crt&sslkey=client.key", ""),
        ("sslcert=client.crt&sslkey=client.key&sslcertmode=disable", "unavailable"),
        ("sslcert=client.crt", "`sslkey`"),
        ("sslcert=client.crt&sslkey=flattened.key", "cannot be used: it is not PEM"),
    ];
    assert_outcomes(
        &PgBouncer::with_tls(&postgres_url(), &folder, "server", "client_tls_sslmode = verify-full").url,
        folder.root(),
        &cases,
    )
    .await;
}

#[tokio::test]
async fn a_weaker_login_than_was_asked_for_is_refused() {
    let here = Path::new(".");
    let cases = [
        ("channel_binding=require&require_auth=scram-sha-256", ""),
        ("channel_binding=require&sslmode=disable", "`channel_binding`"),
        ("require_auth=!scram-sha-256", "`require_auth`"),
        ("sslnegotiation=direct", ""),
    ];
    assert_outcomes(&postgres_url(), here, &cases).await;
    for (auth_type, method) in [("trust", "none"), ("plain", "password"), ("md5", "md5")] {
        let pooler = PgBouncer::with(&postgres_url(), &format!("auth_type = {auth_type}"));
        let cases = [
            (&*format!("require_auth={method}"), ""),
            ("require_auth=scram-sha-256", "`require_auth`"),
            ("channel_binding=require", "`channel_binding`"),
            ("ssl=true", "TLS is required"),
            ("requiressl=1", "TLS is required"),
        ];
        assert_outcomes(&pooler.url, here, &cases).await;
    }
}

#[tokio::test]
async fn no_parameter_is_dropped_in_silence() {
    for parameter in [
        "gssencmode=require",
        "sslcertmode=require",
        "sslpassword=hunter2",
        "requirepeer=postgres",
        "replication=database",
        "require_auth=md5,!none",
        "ssl_max_protocol_version=TLSv1.1",
        "sslmod=verify-full",
        "ssl=true&sslmode=disable",
        "options=-e",
        "service=undefined",
    ] {
        let error = ping(&format!("{}?{parameter}", postgres_url()), Path::new(".")).await.unwrap_err();
        let name = parameter.split('=').next().unwrap();
        assert!(
            error.code == ErrorCode::InvalidConfig && error.message.contains(&format!("`{name}")),
            "{error}"
        );
        assert!(!error.message.contains("hunter2"));
    }
    let usual = "connect_timeout=5&keepalives=1&keepalives_idle=30&keepalives_interval=5&keepalives_count=3\
        &gssencmode=disable&application_name=report&pgbouncer=true";
    let warnings = ping(&format!("{}?{usual}", postgres_url()), Path::new(".")).await.unwrap();
    assert_eq!(warnings[1..], ["the parameter `pgbouncer` has no effect in Quern"]);
}

#[tokio::test]
async fn hosts_are_tried_until_one_fits() {
    let database = ScratchPostgres::with("");
    database.execute(&format!("ALTER DATABASE {} SET default_transaction_read_only = on", database.name));
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = database.url.replacen('@', &format!("@{},", silent.local_addr().unwrap()), 1);
    let outcome = async |(target, cause): (&str, &str)| {
        let query = format!("connect_timeout=5&target_session_attrs={target}");
        assert_outcomes(&url, Path::new("."), &[(&query, cause)]).await;
    };
    let refused = "`target_session_attrs`";
    let cases = [
        ("any", ""),
        ("primary", ""),
        ("prefer-standby", ""),
        ("read-only", ""),
        ("read-write", refused),
        ("standby", refused),
    ];
    futures::future::join_all(cases.map(outcome)).await;
}

#[tokio::test]
async fn a_password_may_come_from_a_private_file() {
    let mut url = Url::parse(&postgres_url()).unwrap();
    let folder = ScratchProject::empty();
    folder.write(
        "passwords",
        format!("*:*:other:*:wrong\n*:*:*:{}:{}\n", url.username(), url.password().unwrap()),
    );
    url.set_password(None).unwrap();
    for (mode, cause) in [(0o644, "wants a password"), (0o600, "")] {
        std::fs::set_permissions(folder.path("passwords"), PermissionsExt::from_mode(mode)).unwrap();
        assert_outcomes(url.as_str(), folder.root(), &[("passfile=passwords", cause)]).await;
    }
}

#[tokio::test]
async fn mongodb_takes_the_options_of_its_other_drivers() {
    let database = ScratchMongo::empty();
    database.insert_json("t", &json!((0..2_000).map(|n| json!({"_id": n})).collect::<Vec<_>>()));
    let open = |options: &str| {
        let uri = format!("{}/{}?{options}", database.uri, database.name);
        Store::open(json!({"kind": "mongodb", "uri": uri}), Path::new("."))
    };
    let usual = "socketTimeoutMS=60000&timeoutMS=0&connectTimeoutMS=0&maxPoolSize=0&uuidRepresentation=standard\
        &authMechanism=DEFAULT&appName=a&appname=b&compressors=zstd,zlib&";
    assert_eq!(open(usual).0.ping().await.unwrap(), ["the option `compressors` has no effect in Quern"]);
    for option in
        ["tlsCRLFile=a.crl", "tlsCertificateKeyFilePassword=hunter2", "proxyHost=a", "retryReads=often"]
    {
        let error = open(&format!("w=1&{option}")).0.ping().await.unwrap_err();
        let name = option.split('=').next().unwrap();
        assert!(error.code == ErrorCode::InvalidConfig && error.message.contains(name), "{error}");
    }
    let all = json!({"$lookup": {"from": "t", "as": "all", "let": {"n": "$_id"}, "pipeline": [
        {"$match": {"$expr": {"$lt": [{"$add": ["$_id", "$$n"]}, 0]}}}]}});
    let pipeline = json!([all, {"$unwind": "$all"}]);
    let slow = NativeQuery::Pipeline { database: None, collection: "t".into(), pipeline };
    assert_eq!(
        open("socketTimeoutMS=1").native(slow, Author::Project).await.unwrap_err().code,
        ErrorCode::Timeout
    );
}
