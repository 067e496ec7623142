// Replies about the server itself: its health, tools, audit log, plugins and eval runs.

interface Health {
  generation: number;
  reload_error: string | null;
}

interface ServerStatus extends Health {
  version: string;
  warnings: { file: string; line: number; message: string }[];
}

interface InstalledPlugin {
  name: string;
  kinds: string[];
  origin: string;
  hash: string;
  grants: string[];
}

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

interface Tool {
  name: string;
  description: string;
  input_schema: JsonSchema;
}

interface ToolRun {
  result: unknown;
  execution_time: number;
  error: string | null;
  hint?: string;
}

interface AuditItem {
  created_at: string;
  correlation_id: string;
  caller: string;
  name: string;
  success: boolean;
  duration_ms: number;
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
