// What the pages are given, and what they pass between them.

/** An error of the server's, or one that the page met on the way to it. */
interface Failure {
  code: string;
  message: string;
  hint?: string | null;
}

interface PageContext {
  me: Identity;
  dataset: string;
  /** The upload or answer that the address names. */
  id: string;
  query: URLSearchParams;
}

interface Mistake {
  from: number;
  to: number;
  message: string;
}

interface EditorOptions {
  text: string;
  example: string;
  tables: TableDescription[];
  onChange(text: string): void;
  onRun(): void;
}

interface Editor {
  element: HTMLElement;
  text(): string;
  replace(text: string): void;
  mark(mistakes: Mistake[]): void;
}

/** A rectangle of cells, counted from 1. */
interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}
