//! Reads a stored file, and works on it with a catalog's vocabulary, off the async threads.

use std::time::Duration;

use arrow::array::Float64Array;
use parking_lot::Mutex;
use quern_config::files::ReadSettings;
use quern_core::{Error, ErrorCode, Result};
use quern_harmonize::{Converter, Vocabulary};
use quern_host::Plugins;
use quern_sheets::{ReadLimits, Workbook};
use quern_store::uploads::StoredUpload;
use sha2::{Digest, Sha256};

use super::catalogs::CatalogInUse;
use crate::harmonize::Harmonizer;

const MOST_LEARNED_COMBINATIONS: usize = 20_000;
const KEPT_FOR: Duration = Duration::from_secs(120);

/// The file's hash and name, and how it was read.
type Reading = (String, String, ReadSettings, ReadLimits);

/// Paging through a sheet and editing its mapping would otherwise parse the file at every step.
static LAST_READ: Mutex<Option<(Reading, Workbook)>> = Mutex::new(None);

struct Units(Plugins);

impl Converter for Units {
    fn convert(&self, values: &[f64], from: &str, to: &str) -> Result<Vec<f64>> {
        Ok(self.0.convert(&Float64Array::from(values.to_vec()), from, to)?.values().to_vec())
    }
}

pub(super) fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

pub(super) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)?
}

impl Harmonizer {
    pub(super) fn read_limits(&self) -> ReadLimits {
        ReadLimits::from(&self.service.settings.limits)
    }

    pub(super) async fn original_bytes(&self, upload: &StoredUpload) -> Result<Vec<u8>> {
        let (bytes, upload) = (self.service.store.upload_bytes(&upload.id).await?, upload.clone());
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
        let reading = (upload.sha256.clone(), upload.file_name.clone(), settings.clone(), self.read_limits());
        if let Some((_, workbook)) = LAST_READ.lock().as_ref().filter(|(last, _)| *last == reading) {
            return Ok(workbook.clone());
        }
        let workbook = self.parse(&upload.file_name, self.original_bytes(upload).await?, settings).await?;
        *LAST_READ.lock() = Some((reading.clone(), workbook.clone()));
        tokio::spawn(async move {
            tokio::time::sleep(KEPT_FOR).await;
            LAST_READ.lock().take_if(|(last, _)| *last == reading);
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
            true => self.service.store.observed_dimensions(catalog.name, MOST_LEARNED_COMBINATIONS).await?,
            false => Vec::new(),
        };
        let (settings, units) = (catalog.settings.clone(), Units(self.service.plugins.clone()));
        blocking(move || {
            let mut vocabulary = Vocabulary::new(&settings, &units);
            for (dimension, value) in earlier.iter().filter_map(|dimensions| dimensions.as_object()).flatten()
            {
                vocabulary.learn(dimension, value.as_str().unwrap_or_default());
            }
            work(&vocabulary)
        })
        .await
    }
}
