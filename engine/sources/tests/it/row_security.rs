//! PostgreSQL's row security, as each way of reaching a table meets it.

use std::path::Path;

use quern_core::{ErrorCode, Request, Result, TableRef};
use quern_sources::{Author, NativeQuery, Restriction};
use quern_testkit::ScratchPostgres;
use serde_json::json;

use crate::store::Store;

const SCHEMA: &str = "
    DO $$ DECLARE name text; BEGIN
        FOREACH name IN ARRAY '{open,shut,some_rows,for_others,for_group,only_restrictive,for_writes,by_setting,own,forced}'::text[]
        LOOP EXECUTE format('CREATE TABLE %I AS SELECT generate_series(1, 4) AS n; ALTER TABLE %1$I ENABLE ROW LEVEL SECURITY', name);
        END LOOP;
    END $$;
    ALTER TABLE open DISABLE ROW LEVEL SECURITY;
    CREATE POLICY p ON some_rows USING (n > 2 OR EXISTS (SELECT FROM shut));
    CREATE POLICY p ON for_others TO OTHER USING (true);
    CREATE POLICY p ON for_group TO TEAM USING (true);
    CREATE POLICY p ON only_restrictive AS RESTRICTIVE USING (true);
    CREATE POLICY p ON for_writes FOR UPDATE USING (true);
    CREATE POLICY p ON by_setting USING (n::text = current_setting('app.tenant', true));
    ALTER TABLE own OWNER TO READER;
    ALTER TABLE forced OWNER TO READER, FORCE ROW LEVEL SECURITY;
    CREATE TABLE empty (n int); ALTER TABLE empty ENABLE ROW LEVEL SECURITY; CREATE POLICY p ON empty USING (n > 0);

    CREATE TABLE whole (n int) PARTITION BY LIST (n); CREATE TABLE part PARTITION OF whole DEFAULT;
    INSERT INTO whole VALUES (1); ALTER TABLE whole ENABLE ROW LEVEL SECURITY; CREATE POLICY p ON whole USING (n > 1);
    CREATE TABLE open_whole (n int) PARTITION BY LIST (n); CREATE TABLE shut_part PARTITION OF open_whole DEFAULT;
    INSERT INTO open_whole VALUES (1); ALTER TABLE shut_part ENABLE ROW LEVEL SECURITY;

    CREATE VIEW as_superuser AS SELECT count(*) AS shut FROM shut;
    CREATE VIEW as_caller WITH (security_invoker) AS SELECT count(*) FROM shut;
    CREATE VIEW over_as_caller AS SELECT * FROM as_caller;
    CREATE VIEW as_other AS SELECT * FROM for_others; ALTER VIEW as_other OWNER TO OTHER;
    CREATE FUNCTION counted() RETURNS bigint LANGUAGE plpgsql AS 'BEGIN RETURN (SELECT count(*) FROM some_rows); END';
    CREATE FUNCTION counted_by_owner() RETURNS bigint LANGUAGE sql SECURITY DEFINER AS 'SELECT count(*) FROM shut';
    CREATE VIEW by_function AS SELECT counted();
    GRANT SELECT ON ALL TABLES IN SCHEMA public TO PUBLIC; GRANT TEAM TO READER";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Sight {
    All,
    Part,
    Nothing,
}

fn sight(notes: Result<Vec<String>>) -> Sight {
    match notes {
        Ok(notes) if notes.is_empty() => Sight::All,
        Ok(_) => Sight::Part,
        Err(error) if error.code == ErrorCode::Forbidden => Sight::Nothing,
        Err(error) => panic!("{error}"),
    }
}

async fn of_table(store: &Store, name: &str) -> Sight {
    let found = store.0.restrictions(&[TableRef::new("store", name)], &Request::local()).await;
    sight(Restriction::notes(&found.unwrap()))
}

async fn of_native(store: &Store, sql: &str) -> Sight {
    let query = NativeQuery::Sql { sql: sql.to_owned(), params: Vec::new() };
    sight(store.native(query, Author::Project).await.map(|found| found.notes))
}

#[tokio::test]
async fn what_a_role_cannot_see_is_said() {
    use Sight::{All, Nothing, Part};
    let database = ScratchPostgres::with("");
    let [reader, other, team] = ["reader", "other", "team"].map(|name| database.role(name, ""));
    database.execute(&SCHEMA.replace("READER", &reader).replace("OTHER", &other).replace("TEAM", &team));
    let open = |parameters| {
        Store::open(
            json!({"kind": "postgres", "url": database.url, "queryParams": parameters}),
            Path::new("."),
        )
    };
    let store = open(json!({"role": reader}));
    for (name, expected) in [
        ("open", All),
        ("shut", Nothing),
        ("some_rows", Part),
        ("for_others", Nothing),
        ("for_group", Part),
        ("only_restrictive", Nothing),
        ("for_writes", Nothing),
        ("by_setting", Nothing),
        ("own", All),
        ("forced", Nothing),
        ("empty", Part),
        ("whole", Nothing),
        ("part", All),
        ("open_whole", All),
        ("shut_part", Nothing),
        ("as_superuser", All),
        ("as_caller", Nothing),
        ("over_as_caller", Nothing),
        ("as_other", Part),
        ("by_function", Part),
    ] {
        assert_eq!(of_table(&store, name).await, expected, "{name}");
        assert_eq!(
            of_native(&store, &format!("SELECT count(*) FROM {name}")).await,
            expected,
            "{name}, natively"
        );
    }
    for (sql, expected) in [
        ("SELECT shut FROM as_superuser", All),
        ("SELECT count(*) FROM as_superuser, public.shut", Nothing),
        ("WITH shut AS (SELECT 1) SELECT * FROM shut", All),
        ("TABLE shut", Nothing),
        ("SELECT counted()", Part),
        ("SELECT counted_by_owner()", All),
    ] {
        assert_eq!(of_native(&store, sql).await, expected, "{sql}");
    }
    assert_eq!(
        of_table(&open(json!({"role": reader, "options": "-c app.tenant=2"})), "by_setting").await,
        Part
    );
    let exempt = database.role("exempt", "BYPASSRLS");
    for store in [open(json!({"role": exempt})), open(json!({}))] {
        assert_eq!(of_table(&store, "forced").await, All);
    }
}
