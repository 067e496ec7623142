//! `quern serve` and `quern mcp`, as applications and agents use them.

mod access;
mod client;
mod declared_tools;
mod harmonizer;
mod hiding;
mod mcp;
mod oidc;
mod operations;

use quern_testkit::ScratchProject;

/// Never ends within a test, unless it is cancelled.
const ENDLESS_SQL: &str = "SELECT sum(hash(a.range + b.range)) FROM range(1000000) a, range(1000000) b";

const SHOP: &str = "
sources:
  shop: { kind: sqlite, database: shop.db }
tools:
  item_by_id:
    kind: sqlite-sql
    source: shop
    description: One item.
    statement: SELECT id, name FROM item WHERE id = ?
    parameters: [{ name: id, type: integer, description: Its number. }]
";

/// 3,000 items, and a tool that finds one. `more` goes at the end of `tools.yaml`.
fn shop(more: &str) -> ScratchProject {
    let project = ScratchProject::with_config(&format!("{SHOP}{more}"));
    project.sqlite(
        "shop.db",
        "CREATE TABLE item (id INTEGER PRIMARY KEY, name TEXT, price REAL);
         WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
         INSERT INTO item SELECT i, 'item ' || i, i / 2.0 FROM n;",
    );
    project
}
