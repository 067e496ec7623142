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
use x509_cert::{Certificate, TbsCertificate};

#[derive(Debug)]
pub(crate) struct Trust {
    pub(crate) roots: Vec<CertificateDer<'static>>,
    pub(crate) revoked: Vec<CertificateRevocationListDer<'static>>,
    pub(crate) checks_name: bool,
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
            let [from, to] = [fields.validity.not_before, fields.validity.not_after];
            if !(from.to_unix_duration().as_secs()..=to.to_unix_duration().as_secs()).contains(&now.as_secs())
            {
                return Err(CertificateError::Expired.into());
            }
        } else {
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(trust.roots.iter().cloned());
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
        if trust.checks_name && !has_only_common_name(&fields, name) {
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

/// A certificate with no alternative names goes by its common name.
fn has_only_common_name(fields: &TbsCertificate, name: &ServerName<'_>) -> bool {
    let has_others =
        fields.extensions.iter().flatten().any(|it| it.extn_id == rfc5280::ID_CE_SUBJECT_ALT_NAME);
    let common = fields.subject.0.iter().flat_map(|part| part.0.iter()).find(|it| it.oid == rfc4519::CN);
    !has_others && common.is_some_and(|it| it.value.value().eq_ignore_ascii_case(name.to_str().as_bytes()))
}
