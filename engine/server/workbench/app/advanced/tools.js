// Runs any tool, from a form made out of its schema.

import { get, path, post, withQuery } from "../api.js";
import { fill, h } from "../dom.js";
import { duration } from "../format.js";
import { choice, empty, failureNotice, field, form, json, prose, quiet, section, stack } from "../parts.js";
import { argumentControls } from "./arguments.js";
import { frame } from "./frame.js";

/** @param {PageContext} context */
export async function draw({ dataset, query }) {
  /** @type {{tools: Tool[]}} */
  const { tools } = await get("/v1/tools");
  const [controls, result] = [stack(), stack()];

  /** @param {string | null} name */
  function open(name) {
    const tool = tools.find((candidate) => candidate.name === name) ?? tools[0];
    if (!tool) return fill(controls, empty("This token may use no tool."));
    history.replaceState(null, "", withQuery("/ui/advanced", { tool: tool.name }));
    const { elements, read } = argumentControls(tool.input_schema, { dataset });
    const run = async () => {
      /** @type {ToolRun} */
      const reply = await post(path`/v1/tools/${tool.name}`, read());
      const failure =
        reply.error && failureNotice({ code: "failed", message: reply.error, hint: reply.hint });
      fill(
        result,
        quiet(`Took ${duration(reply.execution_time * 1000)}`),
        failure || [reply.hint && quiet(reply.hint), json(reply.result)],
      );
    };
    fill(result, empty("Run the tool to see its result."));
    return fill(
      controls,
      h("p", { class: "quiet small description" }, prose(tool.description.replace(/(?<=.)\n(?=.)/g, " "))),
      form("Run tool", run, elements),
    );
  }

  open(query.get("tool"));
  const picker = field(
    "Tool",
    choice(
      tools.map((tool) => tool.name),
      query.get("tool"),
      open,
    ),
  );
  return [
    frame("The tools that agents see over MCP and HTTP."),
    h(
      "div",
      { class: "halves" },
      h("div", { class: "card stack" }, picker, controls),
      section("Result", result),
    ),
  ];
}
