//! Servers that die or stall, played by a proxy in front of the real one.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};
use std::time::Duration;

use mongodb::bson::doc;
use quern_core::{ErrorCode, Request};
use quern_sources::{Author, NativeCall, NativeQuery, Scan};
use quern_testkit::{ScratchMongo, ScratchPostgres};
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use url::Url;

use crate::store::Store;

const ROWS: usize = 40_000;

/// Fails once, when it has passed on `bytes_left` more bytes from the server.
struct Proxy {
    bytes_left: AtomicI64,
    stalls: AtomicBool,
}

impl Proxy {
    async fn before(server: &str) -> (Arc<Self>, Url) {
        let mut url = Url::parse(server).unwrap();
        let target = format!("{}:{}", url.host_str().unwrap(), url.port().unwrap());
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        let proxy = Arc::new(Self { bytes_left: i64::MAX.into(), stalls: false.into() });
        let shared = proxy.clone();
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(shared.clone().relay(client, TcpStream::connect(&target).await.unwrap()));
            }
        });
        (proxy, url)
    }

    async fn relay(self: Arc<Self>, mut client: TcpStream, mut server: TcpStream) {
        let ((mut from_client, mut to_client), (mut from_server, mut to_server)) =
            (client.split(), server.split());
        let replies = async {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = from_server.read(&mut buffer).await {
                if self.bytes_left.fetch_sub(length as i64, Ordering::SeqCst) < 0 {
                    self.bytes_left.store(i64::MAX, Ordering::SeqCst);
                    if self.stalls.load(Ordering::SeqCst) {
                        std::future::pending::<()>().await;
                    }
                    return;
                }
                let _ = to_client.write_all(&buffer[..length]).await;
            }
        };
        tokio::select! { _ = tokio::io::copy(&mut from_client, &mut to_server) => {}, () = replies => {} }
    }

    async fn assert_survived_by(&self, store: &Store, fail_after: i64) {
        let scan = Scan::all(store.table("t").await);
        for (stalls, code) in [(false, ErrorCode::SourceUnavailable), (true, ErrorCode::Cancelled)] {
            self.stalls.store(stalls, Ordering::SeqCst);
            self.bytes_left.store(fail_after, Ordering::SeqCst);
            let request = Request::local();
            let batches = store.0.begin(&request).await.unwrap().scan(scan.clone()).await.unwrap();
            let give_up = async {
                crate::store::eventually("the proxy fails", async || {
                    self.bytes_left.load(Ordering::SeqCst) > fail_after
                })
                .await;
                if stalls {
                    request.cancel.cancel();
                }
            };
            let error = tokio::join!(batches.all(), give_up).0.unwrap_err();
            assert!(error.code == code && error.message.contains("`store`"), "{error:?}");
            assert_eq!(store.rows(scan.clone()).await.unwrap().len(), ROWS);
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn postgres_failing_in_mid_scan_is_named_and_then_reconnected() {
    let database = ScratchPostgres::with(&format!(
        "CREATE TABLE t AS SELECT n::bigint FROM generate_series(1, {ROWS}) n"
    ));
    let (proxy, url) = Proxy::before(&database.url).await;
    let store = Store::open(json!({"kind": "postgres", "url": url.as_str()}), Path::new("."));
    proxy.assert_survived_by(&store, 400_000).await;

    database.execute(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'quern' AND datname = current_database()",
    );
    assert_eq!(store.names().await, ["t"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn mongo_failing_in_mid_scan_is_named_and_then_reconnected() {
    let database = ScratchMongo::empty();
    database.insert("t", (0..ROWS as i64).map(|n| doc! { "_id": n }).collect());
    let (proxy, url) = Proxy::before(&database.uri).await;
    let store = Store::open(
        json!({"kind": "mongodb", "uri": url.as_str(), "database": database.name}),
        Path::new("."),
    );
    proxy.assert_survived_by(&store, 550_000).await;
}

#[tokio::test]
async fn a_server_that_never_answers_is_given_up() {
    let silent = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = silent.local_addr().unwrap();
    for settings in [
        json!({"kind": "postgres", "url": format!("postgres://me:hunter2@{address}/db"), "connectTimeout": "200ms"}),
        json!({"kind": "mongodb", "uri": format!("mongodb://me:hunter2@{address}/db?serverSelectionTimeoutMS=200")}),
    ] {
        let error = Store::open(settings, Path::new(".")).0.tables().await.unwrap_err();
        assert_eq!(error.code, ErrorCode::SourceUnavailable);
        assert!(
            error.message.contains(&address.to_string()) && !error.message.contains("hunter2"),
            "{error}"
        );
    }
}

/// `endless` is SQL that would run for hours.
pub(crate) async fn assert_stops(store: &Store, endless: String) {
    let call = NativeCall {
        query: NativeQuery::Sql { sql: endless, params: Vec::new() },
        author: Author::Caller,
        max_rows: 1,
    };
    let request = Request::local();
    let cancel = async {
        tokio::time::sleep(Duration::from_millis(300)).await;
        request.cancel.cancel();
    };
    assert_eq!(
        tokio::join!(store.0.native(&call, &request), cancel).0.unwrap_err().code,
        ErrorCode::Cancelled
    );
}
