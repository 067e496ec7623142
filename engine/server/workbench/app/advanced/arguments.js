// Form controls made from a tool's JSON Schema.

import { ApiError } from "../api.js";
import { h } from "../dom.js";
import { choice, field, prose } from "../parts.js";

const LONG_TEXTS = ["sql", "statement", "query", "pipeline"];

/**
 * @param {JsonSchema} schema
 * @param {Record<string, string>} presets
 */
export function argumentControls(schema, presets) {
  const controls = Object.entries(schema.properties ?? {}).map(([name, declared]) => {
    const required = schema.required?.includes(name) ?? false;
    const { type, options } = resolve(declared, schema);
    const control = controlFor(name, type, options, required);
    control.value = presets[name] ?? "";
    const label = field(
      required ? name : `${name} (optional)`,
      control,
      h("span", { class: "quiet small" }, prose(declared.description ?? "")),
    );
    return { name, type, control, label };
  });
  const read = () =>
    Object.fromEntries(
      controls
        .filter(({ control }) => control.value !== "")
        .map(({ name, type, control }) => [name, parse(name, type, control.value)]),
    );
  return { elements: controls.map(({ label }) => label), read };
}

/**
 * Looks through references and nullable unions.
 * @param {JsonSchema} declared
 * @param {JsonSchema} root
 * @returns {{type: string, options: string[] | undefined}}
 */
function resolve(declared, root) {
  const inner = declared.$ref
    ? root.$defs?.[declared.$ref.replace("#/$defs/", "")]
    : declared.anyOf?.find((option) => option.type !== "null");
  if (inner) return resolve(inner, root);
  const values = (
    declared.enum ?? declared.oneOf?.flatMap((option) => option.enum ?? option.const ?? [])
  )?.filter((value) => value !== null);
  const type =
    [declared.type ?? []].flat().find((name) => name !== "null") ??
    (typeof values?.[0] === "string" ? "string" : "json");
  return {
    type,
    options: type === "boolean" ? ["true", "false"] : values?.length ? values.map(String) : undefined,
  };
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string[] | undefined} options
 * @param {boolean} required
 */
function controlFor(name, type, options, required) {
  if (options) return choice(["", ...options], "", () => {}, { required });
  if (type === "integer" || type === "number") {
    return h("input", { type: "number", step: type === "integer" ? 1 : "any", required });
  }
  if (type === "string" && !LONG_TEXTS.includes(name)) return h("input", { required });
  return h("textarea", { rows: 3, required, spellcheck: "false", placeholder: type !== "string" && "JSON" });
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string} text
 * @returns {unknown}
 */
function parse(name, type, text) {
  if (type === "string") return text;
  if (type === "integer" && !Number.isSafeInteger(Number(text))) return text;
  try {
    return type === "integer" || type === "number" ? Number(text) : JSON.parse(text);
  } catch (cause) {
    throw new ApiError({
      code: "invalid_request",
      message: `\`${name}\` is not valid JSON.`,
      hint: String(cause),
    });
  }
}
