// The classic script's entry point. It exports nothing, so that it leaves no global behind.

import "./noise-box.ts";
