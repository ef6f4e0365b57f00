import { defineConfig } from "vite";

export default defineConfig({
  // Relative, so that the site works from any sub-path.
  base: "./",
  server: { host: "localhost", watch: { ignored: ["**/target/**", "**/crates/**"] } },
  build: { target: "es2023" },
});
