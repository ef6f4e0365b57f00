import { defineConfig } from "vite";
import { entryPoints } from "./scripts/site/entry-points.mjs";
import { manual } from "./scripts/site/manual.mjs";

export default defineConfig({
  // Relative, so that the site works from any sub-path.
  base: "./",
  appType: "mpa",
  plugins: [entryPoints(), manual()],
  server: {
    host: "localhost",
    watch: { ignored: ["**/target/**", "**/crates/**", "**/dist/**", "**/lib/**", "**/pkg/**"] },
  },
  preview: { host: "localhost" },
  optimizeDeps: { entries: ["index.html"] },
  build: { target: "es2023", reportCompressedSize: false },
});
