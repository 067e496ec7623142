//! Judges a server's certificate by libpq's rules, where those differ from the web's.

use std::sync::Arc;

use tokio_rustls::rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use tokio_rustls::rustls::client::{WebPkiServerVerifier, verify_server_name};
use tokio_rustls::rustls::crypto::{
    CryptoProvider, verify_tls12_signature, verify_tls13_signature_with_raw_key,
};
use tokio_rustls::rustls::pki_types::{CertificateDer, CertificateRevocationListDer, ServerName, UnixTime};
use tokio_rustls::rustls::server::ParsedCertificate;
use tokio_rustls::rustls::{CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use x509_cert::der::oid::db::{rfc4519, rfc5280};
use x509_cert::der::{Decode, Encode};
use x509_cert::ext::pkix::BasicConstraints;
use x509_cert::{Certificate, TbsCertificate};

#[derive(Debug)]
pub(crate) struct Trust {
    pub(crate) roots: Vec<CertificateDer<'static>>,
    pub(crate) revoked: Vec<CertificateRevocationListDer<'static>>,
    pub(crate) checks_name: bool,
}

impl Trust {
    fn may_anchor(&self, certificate: &[u8], now: UnixTime) -> bool {
        fields(certificate).is_ok_and(|fields| {
            let is_no_authority = matches!(fields.get::<BasicConstraints>(), Ok(Some((_, it))) if !it.ca);
            let could_be_revoked = !self.revoked.is_empty() && fields.issuer != fields.subject;
            is_in_date(&fields, now) && !is_no_authority && !could_be_revoked
        })
    }
}

#[derive(Debug)]
pub(crate) struct Verifier {
    pub(crate) trust: Option<Trust>,
    pub(crate) provider: Arc<CryptoProvider>,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Some(trust) = &self.trust else { return Ok(ServerCertVerified::assertion()) };
        let fields = fields(certificate)?;
        // A self-signed certificate is its own authority, which the web's rules do not allow.
        if trust.revoked.is_empty() && trust.roots.contains(certificate) {
            if !is_in_date(&fields, now) {
                return Err(CertificateError::Expired.into());
            }
        } else {
            // Nothing about an anchor is checked later, so the rest of the file has to chain to one.
            let (anchors, others): (Vec<_>, Vec<_>) =
                trust.roots.iter().cloned().partition(|it| trust.may_anchor(it, now));
            let intermediates = &[intermediates, &others].concat();
            let mut roots = RootCertStore::empty();
            if roots.add_parsable_certificates(anchors).0 == 0 {
                return Err(CertificateError::UnknownIssuer.into());
            }
            let chain = WebPkiServerVerifier::builder_with_provider(roots.into(), self.provider.clone())
                .with_crls(trust.revoked.iter().cloned())
                .enforce_revocation_expiration()
                .build()
                .map_err(|cause| Error::General(cause.to_string()))?;
            match chain.verify_server_cert(certificate, intermediates, name, ocsp, now) {
                // The name is judged last, so the chain is sound.
                Ok(_)
                | Err(Error::InvalidCertificate(
                    CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. },
                )) => {}
                Err(error) => return Err(error),
            }
        }
        // An authority's limits on names are held against alternative names alone.
        let is_limited = || trust.roots.iter().chain(intermediates).any(|it| limits_names(it));
        if trust.checks_name && (!has_only_common_name(&fields, name) || is_limited()) {
            verify_server_name(&ParsedCertificate::try_from(certificate)?, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signed, &self.provider.signature_verification_algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        // The web's rules would refuse the version 1 certificate that `openssl x509 -req` makes.
        let key = fields(certificate)?
            .subject_public_key_info
            .to_der()
            .map_err(|_| CertificateError::BadEncoding)?;
        let algorithms = &self.provider.signature_verification_algorithms;
        verify_tls13_signature_with_raw_key(message, &key.into(), signed, algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.provider.signature_verification_algorithms.supported_schemes()
    }
}

fn fields(certificate: &[u8]) -> Result<TbsCertificate, CertificateError> {
    Ok(Certificate::from_der(certificate).map_err(|_| CertificateError::BadEncoding)?.tbs_certificate)
}

fn is_in_date(fields: &TbsCertificate, now: UnixTime) -> bool {
    let [from, to] = [fields.validity.not_before, fields.validity.not_after].map(|it| it.to_unix_duration());
    (from.as_secs()..=to.as_secs()).contains(&now.as_secs())
}

fn limits_names(certificate: &[u8]) -> bool {
    let extensions = fields(certificate).ok().and_then(|fields| fields.extensions);
    extensions.iter().flatten().any(|it| it.extn_id == rfc5280::ID_CE_NAME_CONSTRAINTS)
}

/// A certificate with no alternative names goes by its common name.
fn has_only_common_name(fields: &TbsCertificate, name: &ServerName<'_>) -> bool {
    let has_others =
        fields.extensions.iter().flatten().any(|it| it.extn_id == rfc5280::ID_CE_SUBJECT_ALT_NAME);
    let common = fields.subject.0.iter().flat_map(|part| part.0.iter()).find(|it| it.oid == rfc4519::CN);
    !has_others && common.is_some_and(|it| it.value.value().eq_ignore_ascii_case(name.to_str().as_bytes()))
}
