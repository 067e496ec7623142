//! A PostgreSQL database that lasts as long as one test.

use sqlx::{AssertSqlSafe, Connection, PgConnection, Row};

use crate::{block_on, postgres_url, scratch_name};

pub struct ScratchPostgres {
    pub name: String,
    pub url: String,
}

impl ScratchPostgres {
    /// A new database in which `script` has been run.
    pub fn with(script: &str) -> Self {
        let name = scratch_name();
        run(&postgres_url(), &format!("CREATE DATABASE {name}")).expect("a scratch database");
        let mut url = url::Url::parse(&postgres_url()).expect("a PostgreSQL URL");
        url.set_path(&name);
        let database = Self { name, url: url.into() };
        database.execute(script);
        database
    }

    pub fn execute(&self, script: &str) {
        run(&self.url, script).expect("the script runs");
    }

    /// A role that ends with the database, and whose name starts with that of the database.
    pub fn role(&self, suffix: &str, attributes: &str) -> String {
        let role = format!("{}_{suffix}", self.name);
        self.execute(&format!("CREATE ROLE {role} {attributes}"));
        role
    }

    /// The one `bigint` that a query returns.
    pub fn count(&self, query: &str) -> i64 {
        run(&self.url, query).expect("the query runs")[0].get(0)
    }
}

impl Drop for ScratchPostgres {
    fn drop(&mut self) {
        // A failure here must not hide the test's own.
        let _ = run(&postgres_url(), &format!("DROP DATABASE {} WITH (FORCE)", self.name));
        let roles = format!(
            "DO $$ DECLARE name text; BEGIN FOR name IN SELECT rolname FROM pg_roles WHERE starts_with(rolname, '{}') \
             LOOP EXECUTE 'DROP ROLE ' || name; END LOOP; END $$",
            self.name
        );
        let _ = run(&postgres_url(), &roles);
    }
}

fn run(url: &str, script: &str) -> sqlx::Result<Vec<sqlx::postgres::PgRow>> {
    block_on(async {
        let mut connection = PgConnection::connect(url).await?;
        let rows = sqlx::raw_sql(AssertSqlSafe(script)).fetch_all(&mut connection).await?;
        connection.close().await?;
        Ok(rows)
    })
}
