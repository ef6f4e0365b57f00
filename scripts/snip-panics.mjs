// Makes every panic in a wasm file a bare trap, so that the optimiser can drop the messages and their formatting.
// Usage: node scripts/snip-panics.mjs FILE. The file must still have its functions' names.

import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

/** The standard library's functions that never return, once the hashes are out of their names. */
const PANICS =
  /^(core|alloc|std)::(panicking::(panic|assert_failed)|.*::\w*(_fail|_failed|_fail_rt|capacity_overflow|handle_error|handle_alloc_error|panic_already\w*)\b)/;

const [path] = process.argv.slice(2);
const module = binaryen.readBinary(readFileSync(path));
let snipped = 0;
for (let index = 0; index < module.getNumFunctions(); index++) {
  const found = module.getFunctionByIndex(index);
  const name = binaryen.Function.getName(found).replace(/\\5b\w+\\5d|\[\w+\]/g, "");
  if (!PANICS.test(name)) continue;
  binaryen.Function.setBody(found, module.unreachable());
  snipped++;
}
if (!snipped) throw new Error(`No panic was found in ${path}. Its names may have been stripped.`);

// Nothing reads the panics' places now. Each is a file name's address and length, then a line and a column.
const binary = Buffer.from(module.emitBinary());
const { offset, data } = module.getDataSegmentInfo(module.getDataSegment(".rodata"));
const start = binary.indexOf(Buffer.from(data));
const [before, after] = [Buffer.from(data), binary.subarray(start, start + data.byteLength)];
for (let at = 0; start >= 0 && at + 16 <= before.length; at += 4) {
  const name = before.readUInt32LE(at) - offset;
  const end = name + before.readUInt32LE(at + 4);
  if (name < 0 || end - name > 300 || !/^[^\0]+\.rs\0$/.test(before.toString("latin1", name, end + 1)))
    continue;
  after.fill(0, name, end).fill(0, at, at + 16);
}
writeFileSync(path, binary);
