// Draws the OpenAPI document as a list of routes that can be read and tried.

/**
 * @typedef {{ $ref?: string, type?: string | string[], description?: string, enum?: unknown[], const?: unknown,
 *   items?: Schema, oneOf?: Schema[], anyOf?: Schema[], properties?: Record<string, Schema>, required?: string[] }} Schema
 * @typedef {{ content: Record<string, { schema?: Schema }> }} Content
 * @typedef {{ name: string, in: string, required: boolean, description?: string, schema: Schema }} Parameter
 * @typedef {{ summary: string, tags: [string], parameters: Parameter[], security: { bearer?: string[] }[],
 *   requestBody?: Content, responses: { 200: Content } }} Operation
 * @typedef {Node | string | undefined} Child
 */

const SHOWN_CHARACTERS = 200_000;
const JSON_TYPE = "application/json";

/** @type {{ paths: Record<string, Record<string, Operation>>, components: { schemas: Record<string, Schema> } }} */
const api = await (await fetch("/openapi.json")).json();
const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const present = (/** @type {Child[]} */ children) => children.filter((child) => child !== undefined);

/** @type {(tag: string, properties: object, ...children: Child[]) => HTMLElement} */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...present(children));
  return node;
}

const faint = (/** @type {string | undefined} */ text) =>
  text && element("span", { className: "faint" }, text);

/**
 * A disclosure whose content is made when it first opens, since schemas may hold themselves.
 * @type {(properties: object, summary: Child[], content: () => Child[]) => HTMLElement}
 */
function disclosure(properties, summary, content) {
  const node = element("details", properties, element("summary", {}, ...summary));
  node.addEventListener("toggle", () => node.append(...present(content())), { once: true });
  return node;
}

/** @type {(schema: Schema | undefined) => Schema} */
function resolve(schema) {
  if (schema?.$ref) return resolve(api.components.schemas[schema.$ref.replace(/.*\//, "")]);
  const choices = (schema?.anyOf ?? []).filter((choice) => choice.type !== "null");
  return choices.length === 1 ? resolve(choices[0]) : (schema ?? {});
}

/** @type {(schema: Schema) => string} */
function typeName(schema) {
  const { type, items, oneOf, anyOf, enum: words, const: word } = resolve(schema);
  const choices = oneOf ?? anyOf;
  if (words || word) return (words ?? [word]).join(" | ");
  if (choices) return [...new Set(choices.map(typeName))].join(" | ");
  return items ? `list of ${typeName(items)}` : [type ?? "any"].flat().join(" | ");
}

/** @type {(schema: Schema) => { name: string, field: Schema, required: boolean }[]} */
function fieldsOf(schema) {
  const { properties, items, required = [] } = resolve(schema);
  if (items && !properties) return fieldsOf(items);
  return Object.entries(properties ?? {}).map(([name, field]) => ({
    name,
    field,
    required: required.includes(name),
  }));
}

/** @type {(schema: Schema) => HTMLElement} */
function tree(schema) {
  const rows = fieldsOf(schema).map(({ name, field, required }) => {
    const line = [
      element("code", {}, required ? name : `${name}?`),
      faint(typeName(field)),
      faint(field.description),
    ];
    return element(
      "li",
      {},
      ...(fieldsOf(field).length ? [disclosure({}, line, () => [tree(field)])] : line),
    );
  });
  return element("ul", {}, ...(rows.length ? rows : [element("li", {}, typeName(schema))]));
}

/** @param {Schema} schema */
function example(schema) {
  /** @type {Record<string, unknown>} */
  const blank = { string: "", integer: 1, number: 0, boolean: false, array: [] };
  const needed = fieldsOf(schema).filter(({ required }) => required);
  return Object.fromEntries(
    needed.map(({ name, field }) => [name, blank[String(resolve(field).type)] ?? {}]),
  );
}

/** @type {(method: string, path: string, parameters: Parameter[], values: FormData) => Promise<string>} */
async function send(method, path, parameters, values) {
  const query = new URLSearchParams();
  for (const { name, in: place } of parameters) {
    const value = String(values.get(`${place}:${name}`));
    if (place === "path") path = path.replace(`{${name}}`, encodeURIComponent(value));
    else if (value) query.set(name, value);
  }
  const token = input("token").value.trim();
  const headers = new Headers(token ? { authorization: `Bearer ${token}` } : {});
  const given = values.get("body");
  const upload = new FormData();
  if (given instanceof File) upload.set("file", given);
  else if (given) headers.set("content-type", JSON_TYPE);
  const body = given instanceof File ? upload : given;
  const reply = await fetch(query.size ? `${path}?${query}` : path, { method, headers, body });
  const isJson = reply.headers.get("content-type") === JSON_TYPE;
  const text = isJson ? JSON.stringify(await reply.json(), null, 2) : await reply.text();
  const cut = text.length > SHOWN_CHARACTERS ? `\n… ${text.length - SHOWN_CHARACTERS} more characters` : "";
  return `${reply.status} ${reply.statusText}\n${text.slice(0, SHOWN_CHARACTERS)}${cut}`;
}

/** @type {(method: string, path: string, operation: Operation) => HTMLElement} */
function trial(method, path, { parameters, requestBody }) {
  const schema = requestBody?.content[JSON_TYPE]?.schema;
  const inputs = parameters.map(({ name, in: place, required, schema, description }) => {
    const properties = {
      name: `${place}:${name}`,
      required,
      placeholder: typeName(schema),
      title: description ?? "",
    };
    return element("label", {}, name, element("input", properties));
  });
  const body = schema
    ? element("textarea", { name: "body", rows: 5, value: JSON.stringify(example(schema), null, 2) })
    : requestBody && element("input", { name: "body", type: "file", required: true });
  const output = element("pre", { role: "status", tabIndex: 0 });
  const fields = element("div", { className: "fields" }, ...inputs);
  const form = document.createElement("form");
  form.append(
    ...present([fields, body && element("label", {}, "Body", body), element("button", {}, "Send"), output]),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    output.textContent = "Waiting…";
    output.textContent = await send(method, path, parameters, new FormData(form)).catch(String);
  });
  return form;
}

/** @type {(method: string, path: string, operation: Operation) => HTMLElement} */
function route(method, path, operation) {
  const summary = [
    element("span", { className: "method" }, method),
    element("code", {}, path),
    faint(operation.summary),
  ];
  const section = (/** @type {string} */ title, /** @type {Content | undefined} */ body) => {
    const schema = body?.content[JSON_TYPE]?.schema;
    return schema ? [element("h3", {}, title), tree(schema)] : [];
  };
  const scopes = operation.security[0]?.bearer;
  return disclosure({ className: "route" }, summary, () => [
    element(
      "p",
      {},
      scopes ? `Needs ${scopes.length ? `the ${scopes} scope` : "a token"}.` : "Needs no token.",
    ),
    ...section("Request", operation.requestBody),
    ...section("Reply", operation.responses[200]),
    element("h3", {}, "Try it"),
    trial(method, path, operation),
  ]);
}

const everyRoute = Object.entries(api.paths).flatMap(([path, operations]) =>
  Object.entries(operations).map(([method, operation]) => ({
    tag: operation.tags[0],
    words: `${method} ${path} ${operation.summary}`.toLowerCase(),
    node: route(method.toUpperCase(), path, operation),
  })),
);

function showMatching() {
  const wanted = everyRoute.filter(({ words }) => words.includes(input("filter").value.toLowerCase()));
  const sections = [...Map.groupBy(wanted, ({ tag }) => tag)].map(([tag, routes]) =>
    element("section", {}, element("h2", {}, tag), ...routes.map(({ node }) => node)),
  );
  document.getElementById("routes")?.replaceChildren(...sections);
}

input("filter").addEventListener("input", showMatching);
showMatching();

export {};
