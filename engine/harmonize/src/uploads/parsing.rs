//! Reads a stored file, and works on it with a catalog's vocabulary, off the async threads.

use std::time::Duration;

use arrow::array::Float64Array;

use quern_config::files::ReadSettings;
use quern_core::{Error, ErrorCode, Result, blocking};
use quern_sheets::{ReadLimits, Workbook};
use quern_state::uploads::StoredUpload;
use sha2::{Digest, Sha256};

use crate::catalogs::{CatalogInUse, Vocabulary};
use crate::harmonizer::Harmonizer;

const MOST_LEARNED_COMBINATIONS: usize = 20_000;
const KEPT_FOR: Duration = Duration::from_secs(120);

pub(super) fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

impl Harmonizer {
    pub(super) fn read_limits(&self) -> ReadLimits {
        ReadLimits::from(&self.service.settings.limits)
    }

    pub(super) async fn original_bytes(&self, upload: &StoredUpload) -> Result<Vec<u8>> {
        let (bytes, upload) = (self.service.state_db.upload_bytes(&upload.id).await?, upload.clone());
        blocking(move || match sha256(&bytes) == upload.sha256 {
            true => Ok(bytes),
            false => Err(Error::new(
                ErrorCode::StateUnavailable,
                format!("the stored bytes of {} are damaged", upload.file_name),
            )
            .with_hint("delete the upload, and upload the file again")),
        })
        .await
    }

    pub(super) async fn parse(
        &self,
        file_name: &str,
        bytes: Vec<u8>,
        settings: &ReadSettings,
    ) -> Result<Workbook> {
        let (file_name, settings, limits) = (file_name.to_owned(), settings.clone(), self.read_limits());
        blocking(move || Workbook::read(&file_name, bytes, &settings, limits)).await
    }

    pub(super) async fn workbook(&self, upload: &StoredUpload, settings: &ReadSettings) -> Result<Workbook> {
        let (key, last_parsed) = ((upload.id.clone(), settings.clone()), self.last_parsed.clone());
        if let Some((_, workbook)) = last_parsed.lock().as_ref().filter(|(last, _)| *last == key) {
            return Ok(workbook.clone());
        }
        let workbook = self.parse(&upload.file_name, self.original_bytes(upload).await?, settings).await?;
        *last_parsed.lock() = Some((key.clone(), workbook.clone()));
        tokio::spawn(async move {
            tokio::time::sleep(KEPT_FOR).await;
            last_parsed.lock().take_if(|(last, _)| *last == key);
        });
        Ok(workbook)
    }

    /// With `knows_earlier`, the vocabulary has the values of stored observations too.
    pub(super) async fn with_vocabulary<T: Send + 'static>(
        &self,
        catalog: &CatalogInUse<'_>,
        knows_earlier: bool,
        work: impl FnOnce(&Vocabulary<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let earlier = match knows_earlier {
            true => {
                self.service.state_db.observed_dimensions(catalog.name, MOST_LEARNED_COMBINATIONS).await?
            }
            false => Vec::new(),
        };
        let (settings, plugins) = (catalog.settings.clone(), self.service.plugins.clone());
        blocking(move || {
            let convert = |values: &[f64], from: &str, to: &str| {
                Ok(plugins.convert(&Float64Array::from(values.to_vec()), from, to)?.values().to_vec())
            };
            let mut vocabulary = Vocabulary::new(&settings, &convert);
            for (dimension, value) in earlier.iter().filter_map(|dimensions| dimensions.as_object()).flatten()
            {
                vocabulary.learn(dimension, value.as_str().unwrap_or_default());
            }
            work(&vocabulary)
        })
        .await
    }
}
