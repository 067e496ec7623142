// Starts Swagger UI on /docs.

document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);

// The library's single-file build sets a global.
Reflect.get(
  globalThis,
  "SwaggerUIBundle",
)({ url: "/openapi.json", dom_id: "#routes", tryItOutEnabled: true });
