/**
 * Our code inside QuickJS. It is given the host's functions, and answers with those that the host calls. A function may
 * replace any built-in, so what shapes the output is taken first. Text leaves as JSON, which has no NUL to cut it short.
 *
 * QuickJS's JSON knows no bigint, so one passes through it as a string: a random marker, then its digits.
 */
export const GUEST_SCRIPT = String.raw`(function (hostLog, hostRandom) {
  "use strict";
  const { parse, stringify } = JSON;
  const { keys, defineProperty } = Object;
  const MAX_LOGS = 100;
  const MAX_TEXT = 2000;
  let program, marker, marked, input, output;
  let logsLeft = 0;

  // Its own would start from the snapshot's seed in every call.
  Math.random = () => hostRandom();

  defineProperty(BigInt.prototype, "toJSON", { value() { return marker + this; }, writable: true, configurable: true });
  JSON.stringify = (value, replacer, space) => {
    function replace(key, member) {
      const replaced = replacer.call(this, key, typeof this[key] === "bigint" ? this[key] : member);
      return typeof replaced === "bigint" ? marker + replaced : replaced;
    }
    const json = stringify(value, typeof replacer === "function" ? replace : replacer, space);
    return json?.includes(marker) ? json.replace(marked, "$1") : json;
  };

  function show(value) {
    if (typeof value !== "object" || value instanceof Error) return String(value);
    try {
      return JSON.stringify(value);
    } catch {
      return String(value);
    }
  }
  const cut = (text) => (text.length > MAX_TEXT ? text.slice(0, MAX_TEXT) + "…" : text);
  function log(...values) {
    if (logsLeft === 0) return;
    logsLeft -= 1;
    hostLog(stringify(logsLeft === 0 ? "Further lines are left out." : cut(values.map(show).join(" ")) + ""));
  }
  globalThis.console = { log, info: log, debug: log, warn: log, error: log };

  const revive = (key, value) =>
    typeof value === "string" && value.startsWith(marker) ? BigInt(value.slice(marker.length)) : value;

  // So that copying a value by way of its text keeps the digits too.
  const markInteger = (token) => (/^-?[1-9]\d{15,}$/.test(token) && !Number.isSafeInteger(+token) ? '"' + marker + token + '"' : token);
  JSON.parse = (text, reviver) => {
    if (!/\d{16}/.test(text)) return parse(text, reviver);
    return parse(String(text).replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, markInteger), function (key, value) {
      return typeof reviver === "function" ? reviver.call(this, key, revive(key, value)) : revive(key, value);
    });
  };

  function typeOf(value) {
    if (value === null) return "null";
    if (value instanceof Promise) return "promise";
    return Array.isArray(value) ? "array" : typeof value;
  }

  return {
    load(compiled, newMarker, pattern) {
      program = compiled;
      marker = newMarker;
      marked = new RegExp(pattern, "g");
    },
    read(json, hasMarkers, keepsLogs) {
      input = parse(json, hasMarkers ? revive : undefined);
      if (keepsLogs) logsLeft = MAX_LOGS + 1;
    },
    run() {
      const transform = program.call(globalThis);
      if (typeof transform !== "function") throw "Declare a function named transform: function transform(event) { … }";
      output = transform(input);
    },
    print() {
      let lines = typeOf(output);
      const names = lines === "object" ? keys(output) : [];
      for (let index = 0; index < names.length; index++) {
        const json = stringify(output[names[index]]);
        if (json !== undefined) lines += "\n" + stringify(names[index]) + "\n" + json;
      }
      return lines;
    },
    describe: (thrown) => stringify(cut(show(thrown)) + "") + "\n" + stringify(thrown?.stack + ""),
  };
})`;
