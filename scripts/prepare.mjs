// npm's `prepare`: builds the package when it is packed or installed from git.
// npm also runs this at every install inside a clone, where nobody wants to wait for it.

import { existsSync, realpathSync } from "node:fs";
import { sep } from "node:path";
import { root, runNode } from "./programs.mjs";

const { npm_command, npm_config_ignore_scripts, INIT_CWD = root } = process.env;
const inClone = existsSync(INIT_CWD) && (realpathSync(INIT_CWD) + sep).startsWith(realpathSync(root) + sep);
const packing = npm_command === "pack" || npm_command === "publish";

// npm 10 runs `prepare` for `npm pack --ignore-scripts` too. What the build prints must stay out of `npm pack`'s answer.
if (npm_config_ignore_scripts !== "true" && (packing || !inClone))
  await runNode("scripts/build.mjs", [], { stdio: [0, 2, 2] });
