//! Checks JWTs against the keys that an OpenID Connect issuer publishes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arc_swap::ArcSwapOption;
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::jwk::{Jwk, PublicKeyUse};
use jsonwebtoken::{AlgorithmFamily, DecodingKey, Header, Validation};
use quern_config::auth::OidcSettings;
use quern_core::{Caller, Error, ErrorCode, Result, Scope};
use serde_json::Value as Json;

use super::{caller, unauthorized};

/// A key that the issuer withdraws stops working within this time.
const KEYS_LIFETIME: Duration = Duration::from_secs(600);
/// Tokens that name unknown keys cannot make Quern call the issuer more often than this.
const REFETCH_PAUSE: Duration = Duration::from_secs(5);
const FETCH_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Issuer {
    known: ArcSwapOption<KeySet>,
    fetching: tokio::sync::Mutex<()>,
}

struct KeySet {
    settings: OidcSettings,
    fetched_at: Instant,
    keys: Vec<(Option<String>, DecodingKey)>,
    failure: Option<Error>,
}

impl KeySet {
    fn candidates(&self, header: &Header) -> impl Iterator<Item = &DecodingKey> {
        let fits = |id: &Option<String>| header.kid.is_none() || *id == header.kid;
        let keys = self.keys.iter().filter(move |(id, _)| fits(id)).map(|(_, key)| key);
        keys.filter(|key| key.family().algorithms().contains(&header.alg))
    }

    fn serves(&self, header: &Header, settings: &OidcSettings) -> bool {
        let has_key = self.candidates(header).next().is_some();
        self.settings == *settings
            && self.fetched_at.elapsed() < if has_key { KEYS_LIFETIME } else { REFETCH_PAUSE }
    }
}

impl Issuer {
    pub(super) async fn verify(&self, token: &str, settings: &OidcSettings) -> Result<Caller> {
        let header = jsonwebtoken::decode_header(token).map_err(|cause| refusal(cause.kind()))?;
        let keys = self.keys_for(&header, settings).await;
        let mut validation = Validation::new(header.alg);
        validation.set_issuer(&[&settings.issuer]);
        validation.set_audience(&[&settings.audience]);
        validation.set_required_spec_claims(&["exp", "iss", "aud"]);
        validation.validate_nbf = true;
        let mut failure = keys.failure.clone().unwrap_or_else(|| refusal(&ErrorKind::InvalidSignature));
        for key in keys.candidates(&header) {
            match jsonwebtoken::decode::<Json>(token, key, &validation) {
                Ok(verified) => return caller_of(&verified.claims, settings),
                Err(cause) => failure = refusal(cause.kind()),
            }
        }
        Err(failure)
    }

    async fn keys_for(&self, header: &Header, settings: &OidcSettings) -> Arc<KeySet> {
        let current = || self.known.load_full().filter(|keys| keys.serves(header, settings));
        if let Some(keys) = current() {
            return keys;
        }
        let _alone = self.fetching.lock().await;
        if let Some(keys) = current() {
            return keys;
        }
        let (keys, failure) = match fetch_keys(settings).await {
            Ok(keys) => (keys, None),
            Err(error) => {
                tracing::warn!("{error}");
                // An issuer that is down for a moment must not lock everyone out.
                let earlier = self.known.load_full().filter(|keys| keys.settings == *settings);
                (earlier.map(|keys| keys.keys.clone()).unwrap_or_default(), Some(error))
            }
        };
        let keys = Arc::new(KeySet { settings: settings.clone(), fetched_at: Instant::now(), keys, failure });
        self.known.store(Some(keys.clone()));
        keys
    }
}

async fn fetch_keys(settings: &OidcSettings) -> Result<Vec<(Option<String>, DecodingKey)>> {
    let url = match &settings.jwks_url {
        Some(url) => url.clone(),
        None => {
            let issuer = settings.issuer.trim_end_matches('/');
            let discovered = fetch(&format!("{issuer}/.well-known/openid-configuration")).await?;
            let url = discovered["jwks_uri"].as_str();
            url.ok_or_else(|| unreachable_issuer("it names no `jwks_uri`"))?.to_owned()
        }
    };
    let published = fetch(&url).await?;
    let keys = published["keys"].as_array().ok_or_else(|| unreachable_issuer("its key set has no `keys`"))?;
    Ok(keys
        .iter()
        .filter_map(|key| serde_json::from_value::<Jwk>(key.clone()).ok())
        .filter(|key| key.common.public_key_use != Some(PublicKeyUse::Encryption))
        .filter_map(|key| Some((key.common.key_id.clone(), DecodingKey::from_jwk(&key).ok()?)))
        // Anyone can read a published key, so a symmetric one would let anyone sign.
        .filter(|(_, key)| key.family() != AlgorithmFamily::Hmac)
        .collect())
}

async fn fetch(url: &str) -> Result<Json> {
    let fetched = async {
        let client = reqwest::Client::builder().timeout(FETCH_TIMEOUT).build()?;
        client.get(url).send().await?.error_for_status()?.json().await
    };
    fetched.await.map_err(|cause: reqwest::Error| unreachable_issuer(cause.without_url()))
}

fn unreachable_issuer(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::SourceUnavailable, format!("the token issuer's keys cannot be read: {cause}"))
        .with_hint("check `auth.oidc.issuer` and `auth.oidc.jwks_url`")
}

fn refusal(cause: &ErrorKind) -> Error {
    unauthorized(match cause {
        ErrorKind::ExpiredSignature => "the token has expired".to_owned(),
        ErrorKind::ImmatureSignature => "the token is not valid yet".to_owned(),
        ErrorKind::InvalidIssuer => "the token is from another issuer".to_owned(),
        ErrorKind::InvalidAudience => "the token is for another audience".to_owned(),
        ErrorKind::MissingRequiredClaim(claim) => format!("the token has no `{claim}` claim"),
        _ => "the token is not valid".to_owned(),
    })
}

fn caller_of(claims: &Json, settings: &OidcSettings) -> Result<Caller> {
    let name = claim(claims, &settings.name_claim)
        .and_then(Json::as_str)
        .ok_or_else(|| unauthorized(format!("the token has no `{}` claim", settings.name_claim)))?;
    let scope =
        |word: &String| serde_json::from_value(word.strip_prefix(&settings.scope_prefix)?.into()).ok();
    let scopes: Vec<Scope> = words(claim(claims, &settings.scopes_claim)).iter().filter_map(scope).collect();
    let datasets =
        claim(claims, &settings.datasets_claim).map_or(settings.datasets.clone(), |list| words(Some(list)));
    // The prefix keeps a subject from taking over the traces of a named token.
    Ok(caller(format!("oidc:{name}"), scopes, datasets))
}

/// A claim by its whole name, which may be a URL, or else by a dotted path such as `realm_access.roles`.
fn claim<'a>(claims: &'a Json, name: &str) -> Option<&'a Json> {
    claims.get(name).or_else(|| name.split('.').try_fold(claims, |within, part| within.get(part)))
}

fn words(claim: Option<&Json>) -> Vec<String> {
    match claim {
        Some(Json::String(text)) => text.split_whitespace().map(str::to_owned).collect(),
        Some(Json::Array(items)) => items.iter().filter_map(Json::as_str).map(str::to_owned).collect(),
        _ => Vec::new(),
    }
}
