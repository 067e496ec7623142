// Replies about spreadsheets and their observations.

interface SheetWarning {
  code: string;
  message: string;
  required_step?: string;
}

interface ColumnMapping {
  column: string;
  letter: string | null;
  semantic_role: "ignore" | "date" | "dimension" | "measure";
  suggested: string;
  type_override: string | null;
  canonical_measure: string | null;
  canonical_dimension: string | null;
  unit: string | null;
  target_unit: string | null;
  measure_from: string | null;
  unit_from: string | null;
  year: number | null;
  date: string | null;
  dimensions: Record<string, string>;
  fill_down: boolean;
  fill_basis?: "edit" | "reading" | "undecided";
  decimal: string | null;
  date_order: string | null;
  doubt: string | null;
  warnings: string[];
}

interface Block {
  block_id: string;
  sheet: string | null;
  sheet_index: number;
  title: string | null;
  range: string;
  row_start: number;
  row_end: number;
  col_start: number;
  col_end: number;
  header_rows: number[];
  summary_rows: number[];
  data_row_count: number;
  headers: string[];
  sample_rows: Record<string, unknown>[];
  type_suggestions: ColumnMapping[];
  commit_decision: "commit" | "skip" | "skip_summary_block";
  inferred_year: number | null;
  year: number | null;
  needs_year: boolean;
  dimensions: Record<string, string>;
  warnings: SheetWarning[];
}

interface Upload {
  id: string;
  status: string;
  catalog: string;
  already_uploaded: boolean;
  observation_count: number;
  saved_mappings: string[];
  preview: {
    file_name: string;
    blocks: Block[];
    year_override: number | null;
    sheets: { sheet_index: number; sheet_name: string | null; detected_block_count: number }[];
    warnings: SheetWarning[];
  };
}

interface UploadSummary {
  id: string;
  status: string;
  original_filename: string;
  file_size_bytes: number;
  uploaded_at: string;
  observation_count: number;
}

interface CellWindow {
  row_count: number;
  column_count: number;
  row: number;
  column: number;
  letters: string[];
  rows: ({ type: string; text: string } | null)[][];
  merges: string[];
}

interface Catalog {
  name: string;
  dataset: string;
  dimensions: { name: string }[];
  measures: { name: string; unit: string | null; units: string[] }[];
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

interface Validation {
  observation_count: number;
  by_status: Record<string, number>;
  by_flag: Record<string, number>;
  samples: Observation[];
  flagged: Observation[];
  warnings: SheetWarning[];
  overlaps: { file_name: string; observations: number; is_earlier_copy: boolean }[];
}

interface ObservationSummary {
  total: number;
  uploads: number;
  by_status: Record<string, number>;
  variables: { variable: string; normalized_unit: string | null; count: number; average: number | null }[];
}

interface QueryMetadata {
  available_variables: string[];
  available_validation_statuses: string[];
  available_quality_flags: string[];
  dimensions: Record<string, string[]>;
}
