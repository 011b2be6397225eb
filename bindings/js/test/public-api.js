// Lists what the built package exports, with its types. `node test/public-api.js` adds what is new
// to the checked-in listing, which must never lose a line.

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { PACKAGE } from "./common.js";

const LISTING = new URL("../public-api/js.txt", PACKAGE);
const { exports } = JSON.parse(readFileSync(new URL("package.json", PACKAGE), "utf8"));
const SCRIPTS = Object.entries(exports).filter(([, file]) => file.endsWith(".js"));

export function listed() {
  return readFileSync(LISTING, "utf8").split("\n").filter(Boolean);
}

export function exported() {
  const typesOf = (file) => fileURLToPath(new URL(file.replace(/js$/, "d.ts"), PACKAGE));
  const options = { module: ts.ModuleKind.NodeNext, noLib: true, types: [] };
  const roots = SCRIPTS.map(([, file]) => typesOf(file));
  const program = ts.createProgram(roots, options);
  const checker = program.getTypeChecker();
  const lines = new Set(Object.keys(exports).map((name) => `import ${name}`));
  for (const [entryPoint, file] of SCRIPTS) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(typesOf(file)));
    for (const symbol of checker.getExportsOfModule(module)) {
      const isAlias = symbol.flags & ts.SymbolFlags.Alias;
      const { declarations } = isAlias ? checker.getAliasedSymbol(symbol) : symbol;
      lines.add(`import ${entryPoint}: ${symbol.name}`);
      for (const part of declarations.flatMap(partsOf)) lines.add(`${symbol.name}: ${part}`);
    }
  }
  return [...lines].sort();
}

/** A declaration in parts, so that a new member or a new variant adds a line and changes none. */
function partsOf(node) {
  let parts = [node];
  if (ts.isTypeAliasDeclaration(node)) parts = node.type.types ?? [node.type];
  if (node.members) parts = [...(node.heritageClauses ?? []), ...node.members];
  const printer = ts.createPrinter({ removeComments: true });
  const print = (part) => printer.printNode(ts.EmitHint.Unspecified, part, node.getSourceFile());
  const texts = parts.map((part) => print(part).replace(/\s+/g, " ").trim());
  return texts.filter((text) => text !== "#private;");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const lines = new Set([...listed(), ...exported()]);
  writeFileSync(LISTING, [...lines].sort().join("\n") + "\n");
}
