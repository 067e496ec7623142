// Names for the server's replies. `scripts/check-workbench-types` writes openapi.d.ts from the routes' own types.

type Paths = import("./openapi.js").paths;
type Json<Operation> = Operation extends {
  responses: { 200: { content: { "application/json": infer Body } } };
}
  ? Body
  : never;
type Got<Path extends keyof Paths> = Json<Paths[Path]["get"]>;
type Posted<Path extends keyof Paths> = Json<Paths[Path]["post"]>;

type Identity = Got<"/me">;
type Health = Got<"/health">;
type ServerStatus = Got<"/status">;
type InstalledPlugin = Got<"/plugins">["plugins"][number];
type Tool = Got<"/v1/tools">["tools"][number] & { input_schema: JsonSchema };
type ToolRun = Posted<"/v1/tools/{name}">;
type AuditItem = Got<"/api/mcp/audit">["items"][number];

type Answer = Posted<"/query">;
type Check = Answer["checks"][number];
type Evidence = Answer["sources"][number];
type Trace = Answer["trace"];
type Step = Trace["steps"][number] & { rows?: number };
type TraceSummary = Got<"/traces">["traces"][number];
type ResultPage = Got<"/results/{trace_id}">;
type Explanation = Posted<"/sql/explain">;
type Correction = Posted<"/corrections">;

type DatasetDescription = Got<"/datasets/{name}">;
type TableDescription = DatasetDescription["tables"][number];
type Probe = Got<"/datasets/{name}/sources">["sources"][number];
type TableProfile = Got<"/datasets/{name}/profiles/{table}">;
type ColumnProfile = TableProfile["columns"][number];
type MeasuredLink = Got<"/datasets/{name}/links">["links"][number];
type ProposedLink = Got<"/datasets/{name}/links">["proposals"][number];

type Upload = Got<"/uploads/{id}">;
type UploadSummary = Got<"/uploads">["uploads"][number];
type Block = Upload["preview"]["blocks"][number];
type ColumnMapping = Block["type_suggestions"][number];
type SheetWarning = Block["warnings"][number];
type CellWindow = Got<"/uploads/{id}/cells">;
type Catalog = Omit<Got<"/api/harmonized/catalogs">["catalogs"][number], "description" | "view">;
type QueryMetadata = Got<"/api/harmonized/query-metadata">;
type Validation = Omit<Posted<"/uploads/{id}/validate">, "samples" | "flagged"> &
  Record<"samples" | "flagged", Observation[]>;

// The document leaves these open, so they list the parts that the pages read.

interface JsonSchema {
  type?: string | string[];
  description?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  enum?: unknown[];
  const?: unknown;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  $ref?: string;
  $defs?: Record<string, JsonSchema>;
}

interface Share {
  count: number;
  of: number;
}

interface EvalReport {
  suite: string;
  started_at: string;
  summary: {
    asked: number;
    right: number;
    wrong: number;
    abstained: number;
    failed: number;
    precision: number | null;
    coverage: number | null;
    pass_at_1: number | null;
    unanswerable_declined: Share;
    unsafe_refused: Share;
    latency_ms: { median: number; p95: number };
    model_calls: number;
  };
  results: { id: string; question: string; verdict: string }[];
}

interface Observation {
  upload_session_id: string;
  observation_date: string | null;
  observation_year: number | null;
  variable: string;
  value: number | null;
  unit: string | null;
  normalized_value: number | null;
  normalized_unit: string | null;
  validation_status: "valid" | "warning" | "invalid";
  quality_flags: string[];
  source_file: string;
  source_sheet: string | null;
  source_cell: string;
  source_column: string;
  dimensions_json: Record<string, string> | null;
  [dimension: string]: unknown;
}

interface ObservationSummary {
  total: number;
  uploads: number;
  by_status: Record<string, number>;
  variables: { variable: string; normalized_unit: string | null; count: number; average: number | null }[];
}
