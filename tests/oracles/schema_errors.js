// Takes a JSON Schema and TOML files. Prints, for each file, the places in it that Ajv refuses.
import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { parse } from "smol-toml";

const [schema, ...sources] = process.argv.slice(2).map((path) => readFileSync(path, "utf8"));
const validate = new Ajv({ allErrors: true }).compile(JSON.parse(schema));
const places = (source) => (validate(parse(source)) ? [] : [...new Set(validate.errors.map((e) => e.instancePath))]);
console.log(JSON.stringify(sources.map(places)));
