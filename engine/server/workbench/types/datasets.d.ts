// Replies about a dataset: its tables, profiles and links.

interface ColumnDescription {
  name: string;
  type: string;
  unit: string | null;
  derived_from: string | null;
}

interface TableDescription {
  name: string;
  source: string;
  description: string | null;
  estimated_rows: number | null;
  primary_key: string[];
  columns: ColumnDescription[];
}

interface DatasetDescription {
  description: string | null;
  tables: TableDescription[];
  metrics: Record<string, string>;
  terms: Record<string, string>;
  unavailable: Failure[];
}

interface Probe {
  name: string;
  kind: string;
  error: Failure | null;
  warnings: string[];
}

interface ColumnProfile {
  name: string;
  nulls: number;
  distinct: number;
  min: unknown;
  max: unknown;
  frequent: { value: unknown; count: number }[];
  histogram: number[];
  likely_key: boolean;
  looks_like: string | null;
}

interface TableProfile {
  rows: number | null;
  sampled_rows: number;
  complete: boolean;
  columns: ColumnProfile[];
}

interface MeasuredLink {
  from: string[];
  to: string[];
  from_table: string;
  to_table: string;
  normalize: string[];
  origin: "declared" | "foreign_key" | "discovered";
  overlap: { keys: number; matched: number; unmatched: string[] } | null;
  match_rate: number | null;
}

interface ProposedLink extends MeasuredLink {
  reason: string;
  yaml: string;
  rivals: MeasuredLink[];
}
