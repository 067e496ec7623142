//! A MongoDB database that lasts as long as one test.

use mongodb::bson::Document;

use crate::{block_on, mongo_url, scratch_name};

pub struct ScratchMongo {
    pub name: String,
    /// The server's URI, without the database.
    pub uri: String,
}

impl ScratchMongo {
    pub fn empty() -> Self {
        Self { name: scratch_name(), uri: mongo_url() }
    }

    /// Adds a JSON array of objects, making the collection even when there are none.
    pub fn insert_json(&self, collection: &str, documents: &serde_json::Value) {
        let documents = documents.as_array().expect("an array").iter();
        let as_bson = |document| serde_json::from_value::<Document>(document).expect("extended JSON");
        self.insert(collection, documents.cloned().map(as_bson).collect());
    }

    pub fn command(&self, command: serde_json::Value) {
        let command: Document = serde_json::from_value(command).expect("extended JSON");
        block_on(async {
            mongodb::Client::with_uri_str(&self.uri).await?.database(&self.name).run_command(command).await
        })
        .expect("the command runs");
    }

    pub fn insert(&self, collection: &str, documents: Vec<Document>) {
        block_on(async {
            let database = mongodb::Client::with_uri_str(&self.uri).await?.database(&self.name);
            if documents.is_empty() {
                return database.create_collection(collection).await;
            }
            database.collection(collection).insert_many(documents).await.map(drop)
        })
        .expect("the documents are stored");
    }
}

impl Drop for ScratchMongo {
    fn drop(&mut self) {
        // A failure here must not hide the test's own.
        let _ = block_on(async {
            mongodb::Client::with_uri_str(&self.uri).await?.database(&self.name).drop().await
        });
    }
}
