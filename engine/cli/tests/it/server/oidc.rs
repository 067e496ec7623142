//! JWTs, against an issuer that the test runs on loopback.

use std::sync::{Arc, Mutex};

use axum::routing::get;
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use serde_json::{Value as Json, json};

use super::client::Client;
use super::shop;
use crate::harness::{Server, eventually};

/// What comes before an Ed25519 seed in PKCS #8.
const KEY_PREFIX: [u8; 16] = [48, 46, 2, 1, 0, 48, 5, 6, 3, 43, 101, 112, 4, 34, 4, 32];

fn key(seed: u8) -> EncodingKey {
    EncodingKey::from_ed_der(&[&KEY_PREFIX[..], &[seed; 32]].concat())
}

fn published(seed: u8) -> Json {
    let mut jwk = Jwk::from_encoding_key(&key(seed), Algorithm::EdDSA).unwrap();
    jwk.common.key_id = Some(seed.to_string());
    json!({ "keys": [jwk] })
}

async fn start_issuer(keys: Arc<Mutex<Json>>) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let discovery = json!({ "issuer": url, "jwks_uri": format!("{url}/keys") }).to_string();
    let routes = axum::Router::new()
        .route("/.well-known/openid-configuration", get(discovery))
        .route("/keys", get(move || std::future::ready(keys.lock().unwrap().to_string())));
    tokio::spawn(axum::serve(listener, routes).into_future());
    url
}

#[tokio::test]
async fn a_token_needs_the_issuers_current_key_and_the_right_claims() {
    let keys = Arc::new(Mutex::new(published(1)));
    let issuer = start_issuer(keys.clone()).await;
    let project =
        shop(&format!("auth: {{ oidc: {{ issuer: '{issuer}', audience: quern, scope_prefix: 'quern:' }} }}"));
    let server = Server::start(&project).await;
    assert_eq!(
        server.get("/.well-known/oauth-protected-resource").await.1["authorization_servers"],
        json!([issuer])
    );
    let now = jsonwebtoken::get_current_timestamp();
    let signed = |algorithm, key: &EncodingKey, id: &str, changes: Json| {
        let mut claims = json!({
            "iss": issuer, "aud": "quern", "sub": "ada", "exp": now + 600,
            "scope": "openid admin quern:query", "datasets": ["default"],
        });
        claims.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        jsonwebtoken::encode(&Header { kid: Some(id.to_owned()), ..Header::new(algorithm) }, &claims, key)
            .unwrap()
    };
    let with = |changes| signed(Algorithm::EdDSA, &key(1), "1", changes);
    let me = async |token: String| Client::new(&server, token.as_str()).get("/me").await;

    assert_eq!(
        me(with(json!({}))).await,
        (200, json!({ "name": "oidc:ada", "scopes": ["query"], "datasets": ["default"] }))
    );
    assert_eq!(me(with(json!({ "datasets": null }))).await.1["datasets"], json!([]));
    let wrong = [
        with(json!({ "exp": now - 600 })),
        with(json!({ "exp": null })),
        with(json!({ "nbf": now + 600 })),
        with(json!({ "aud": "another" })),
        with(json!({ "iss": "another" })),
        signed(Algorithm::EdDSA, &key(2), "1", json!({})),
        signed(Algorithm::HS256, &EncodingKey::from_secret(b"secret").unwrap(), "1", json!({})),
    ];
    for (index, token) in wrong.into_iter().enumerate() {
        assert_eq!(me(token).await.0, 401, "token {index}");
    }

    *keys.lock().unwrap() = published(2);
    let rotated = signed(Algorithm::EdDSA, &key(2), "2", json!({}));
    eventually("the new key to be fetched", async || (me(rotated.clone()).await.0 == 200).then_some(()))
        .await;
    assert_eq!(me(with(json!({}))).await.0, 401);
}
