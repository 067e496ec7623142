// The parts of the server's replies that the pages read. /openapi.json has the whole of each.

interface Failure {
  code: string;
  message: string;
  hint?: string | null;
}

interface Check {
  name: string;
  outcome: "pass" | "warn" | "fail";
  detail: string;
  hint?: string;
}

interface Evidence {
  file: string;
  sheet: string | null;
  upload_id: string | null;
  cells: string[];
  cell_count: number;
}

interface Step {
  kind: string;
  summary: string;
  started_at: string;
  duration_ms: number;
  plan?: unknown;
  source?: string;
  query?: unknown;
  rows?: number;
}

interface Trace {
  question: string | null;
  sql: string | null;
  params: unknown[];
  duration_ms: number;
  steps: Step[];
}

interface Answer {
  status: "answered" | "needs_clarification" | "refused" | "failed";
  answer: string;
  confidence: number;
  dataset: string | null;
  session_id: string | null;
  columns: { name: string; type: string }[];
  rows: unknown[][];
  truncated: boolean;
  checks: Check[];
  assumptions: string[];
  sources: Evidence[];
  options?: string[];
  error?: Failure;
  trace_id: string;
  trace: Trace;
}

interface ResultPage {
  rows: unknown[][];
  offset: number;
  row_count: number;
  next_cursor: string | null;
}

interface TraceSummary {
  created_at: string;
  status: string;
  question: string | null;
  sql: string | null;
}

interface Explanation {
  reads: { name: string; tables: string[]; query: string; pushed: string[]; local: string[] }[];
  local_sql: string;
  assumptions: string[];
}

interface Correction {
  id: string;
  created_at: string;
  caller: string;
  dataset: string;
  status: "pending" | "approved" | "revoked";
  question: string;
  wrong: string;
  approach: string;
  sql: string | null;
}
